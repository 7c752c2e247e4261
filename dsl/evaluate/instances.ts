/**
 * The anonymous records that `Class<arguments>` makes; the same arguments give the same record.
 * Classes serve as recursive functions, deeper than the JavaScript stack allows. So every few levels the stack is
 * unwound, the innermost record is made on its own, and the outer ones are begun again and find it ready.
 */
import { Failure } from "../diagnostics/failure.js";
import type { Span } from "../diagnostics/index.js";
import { limitExceeded, LIMITS } from "../diagnostics/limits.js";
import type { TdClass } from "../values/class.js";
import { TdRecord } from "../values/record.js";
import { hashValues, sameValues } from "../values/identity.js";
import type { DefValue, Value } from "../values/value.js";
import { bindArguments, substituted, traceInheritance } from "./body.js";
import type { Evaluation } from "./evaluation.js";
import { resolveFields, runCheck } from "./finish.js";
import { Bindings } from "./resolve.js";

/** How the arguments were passed; `A<1>` and `A<x = 1>` are different records. */
export interface InstanceForm {
  readonly template: TdClass;
  readonly slots: readonly number[];
  /** How many arguments, from the first, have no name. */
  readonly positional: number;
}

interface Instance {
  readonly form: InstanceForm;
  readonly args: readonly Value[];
  readonly span: Span;
  readonly name: string;
  /** Its record, once that is finished. */
  reference: DefValue | undefined;
}

function sameForm(a: InstanceForm, b: InstanceForm): boolean {
  return (
    a === b ||
    (a.template === b.template &&
      a.positional === b.positional &&
      a.slots.every((slot, index) => slot === b.slots[index]))
  );
}

class Unwind extends Error {
  constructor(readonly instance: Instance) {
    super();
  }
}

const LEVELS_ON_STACK = 25;
const STEPS = 10;

export class Instances {
  /** By the hash of their arguments. */
  private readonly known = new Map<number, Instance[]>();
  private readonly active: Instance[] = [];
  /** What went wrong with a record that was made on its own, for the attempt that asked for it. */
  private failed: { instance: Instance; failure: Failure } | undefined;

  constructor(private readonly evaluation: Evaluation) {}

  /** `undefined` for a recursive use in an arm that may not be chosen, as that arm may be where the recursion ends. */
  get(form: InstanceForm, args: readonly Value[], span: Span): Value | undefined {
    const hash = hashValues(args) ^ form.template.span.start;
    const alike = this.known.get(hash) ?? [];
    let instance = alike.find((each) => sameForm(each.form, form) && sameValues(each.args, args));
    if (instance?.reference) return instance.reference;
    const { template } = form;
    if (this.evaluation.doubts > 0 && this.active.some((each) => each.form.template === template)) return undefined;
    if (instance === undefined) {
      instance = { form, args, span, name: this.evaluation.freshName(), reference: undefined };
      this.known.set(hash, [...alike, instance]);
    } else if (this.failed?.instance === instance) throw this.failed.failure;
    else if (this.active.includes(instance)) {
      throw new Failure(
        "self-reference",
        `this instance of '${template.name}' needs itself, with the same arguments`,
        span,
      );
    }
    if (this.active.length >= LEVELS_ON_STACK) throw new Unwind(instance);
    return (this.active.length === 0 ? this.makeOutermost(instance, span) : this.make(instance, span)).reference;
  }

  private makeOutermost(outermost: Instance, span: Span): TdRecord {
    const waiting: Instance[] = [];
    try {
      for (;;) {
        const instance = waiting.at(-1);
        try {
          if (instance === undefined) return this.make(outermost, span);
          this.make(instance, instance.span);
          waiting.pop();
        } catch (error) {
          if (error instanceof Unwind) {
            if ((waiting.length + 1) * LEVELS_ON_STACK < LIMITS.recursion.most) waiting.push(error.instance);
            else throw limitExceeded(LIMITS.recursion, error.instance.span).within("the recursion begins here", span);
          } else if (error instanceof Failure && instance !== undefined) {
            this.failed = { instance, failure: error };
            waiting.pop();
          } else throw error;
        }
      }
    } finally {
      this.failed = undefined;
    }
  }

  private make(instance: Instance, span: Span): TdRecord {
    const { evaluation } = this;
    const { template, slots } = instance.form;
    const { doubts } = evaluation;
    // The record is made in earnest, or not at all: a failure postpones the whole of it.
    evaluation.doubts = 0;
    this.active.push(instance);
    try {
      if (template.body.faulty) throw Failure.followOn();
      evaluation.charge(STEPS);
      const args = bindArguments(evaluation, template, { values: instance.args, slots }, undefined);
      const body = substituted(template.body, args, span);
      body.lineage = evaluation.noParents.extend(template);
      const record = new TdRecord(instance.name, true, span, [], body, instance.args);
      const bindings = Bindings.fields(evaluation, record);
      resolveFields(body, record, bindings);
      for (const check of body.checks) runCheck(check, bindings);
      evaluation.define(record);
      instance.reference = record.reference;
      return record;
    } catch (error) {
      if (error instanceof Failure)
        traceInheritance(error, [template]).within(`in this use of the class '${template.name}'`, span);
      throw error;
    } finally {
      this.active.pop();
      evaluation.doubts = doubts;
    }
  }
}
