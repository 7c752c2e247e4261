/**
 * A class that is used often, with its fields compiled. A field that needs only the arguments is computed where they
 * would be substituted. In an anonymous record, whose fields no `let` can change, one that also needs other fields is
 * left alone until those are resolved, and is then computed in one go.
 */
import { Failure } from "../diagnostics/failure.js";
import type { Span } from "../diagnostics/index.js";
import { fitted, withValues } from "../evaluate/body.js";
import type { Evaluation } from "../evaluate/evaluation.js";
import { type Bindings, resolve } from "../evaluate/resolve.js";
import { operator } from "../evaluate/operators/operator.js";
import type { Body, TdClass } from "../records/class.js";
import type { Field } from "../records/shape.js";
import { isSubtype } from "../values/types.js";
import { operation, type Value, VARIABLES } from "../values/value.js";
import { Compiler } from "./compiler.js";
import { keepsRecordOrder, type Stage } from "./record-order.js";
import { Frame, GAVE_UP, type Step } from "./step.js";

/** Compiling a class costs about as much as a few uses of it. */
const USES_BEFORE_COMPILING = 8;
const MOST_GIVE_UPS = 8;

class CompiledField {
  private giveUps = 0;

  constructor(
    private readonly step: Step,
    readonly term: Value,
    readonly field: Field,
  ) {}

  /** `undefined` leaves the term to substitution, which is also what reports an error in it. */
  compute(frame: Frame): Value | undefined {
    if (this.giveUps >= MOST_GIVE_UPS) return undefined;
    try {
      return this.step(frame);
    } catch (error) {
      if (error === GAVE_UP) this.giveUps++;
      // Trying once more at each level of a recursion would take exponential time.
      else if (error instanceof Failure) this.giveUps = MOST_GIVE_UPS;
      else throw error;
      return undefined;
    }
  }
}

/** Stands in an anonymous record for a field that waits for other fields. */
const DEFERRED = operator<CompiledField>({
  name: "deferred",
  flags: VARIABLES,
  fold: () => undefined,
  resolve({ site }, fields) {
    const compiled = site.detail as CompiledField;
    const frame = fields.frame as Frame;
    return (
      compiled.compute(frame) ?? resolve(fitted(resolve(compiled.term, frame.args), compiled.field, site.span), fields)
    );
  },
});

export class Program {
  /** By slot: the fields that need only the arguments. */
  private readonly early: (CompiledField | undefined)[] = [];
  /** By slot: what stands for each field that needs others. */
  private readonly deferred: (Value | undefined)[] = [];
  /** By slot: which argument a field is, if it is just that and of the same type; otherwise -1. */
  private readonly positions: number[] = [];
  private readonly blankSlots: undefined[];

  /** `undefined` while the class is little used. */
  static of(template: TdClass, evaluation: Evaluation): Program | undefined {
    if (template.program !== undefined || !template.isComplete) return template.program;
    if (++template.uses > (evaluation.usesBeforeCompiling ?? USES_BEFORE_COMPILING))
      template.program = new Program(template, evaluation);
    return template.program;
  }

  private constructor(
    private readonly template: TdClass,
    evaluation: Evaluation,
  ) {
    const compiler = new Compiler(evaluation, template);
    const { shape, values } = template.body;
    const fieldStage: Stage = (name) => shape.slotOf(name.text) >= 0;
    values.forEach((term, slot) => {
      const field = shape.field(slot);
      compiler.readsFields = false;
      const step = term.open & VARIABLES && term.kind !== "variable" ? compile(term, compiler) : undefined;
      const isLate = compiler.readsFields;
      const compiled =
        step && keepsRecordOrder(term, isLate ? [fieldStage] : []) ? new CompiledField(step, term, field) : undefined;
      const site = { operator: DEFERRED, type: field.type, span: field.span, detail: compiled };
      const isArgument = term.kind === "variable" && term.type === field.type && field.type.kind !== "bits";
      this.positions.push(isArgument ? template.variables.indexOf(term.name) : -1);
      this.early.push(isLate ? undefined : compiled);
      this.deferred.push(isLate && compiled ? operation(site, []) : undefined);
    });
    this.blankSlots = Array.from({ length: compiler.slotCount }, () => undefined);
  }

  frame(args: Bindings): Frame {
    const { blankSlots } = this;
    return new Frame(args, blankSlots.length === 0 ? blankSlots : blankSlots.slice());
  }

  /** The class's body with the arguments applied. With `defers`, its fields must be resolved with this frame. */
  body(frame: Frame, span: Span, defers: boolean): Body {
    const { body } = this.template;
    const { early, deferred, positions } = this;
    const { args } = frame;
    const values = body.values.slice();
    for (let slot = 0; slot < values.length; slot++) {
      const value = values[slot];
      if (value.open === 0) continue;
      const standIn = defers ? deferred[slot] : undefined;
      if (standIn !== undefined) values[slot] = standIn;
      else if ((value.open & args.mask) !== 0) {
        const position = positions[slot];
        if (position >= 0) {
          const given = args.values[position];
          if (given.open === 0 && (given.type === value.type || isSubtype(given.type, value.type))) {
            values[slot] = given;
            continue;
          }
        }
        const resolved = early[slot]?.compute(frame) ?? resolve(value, args);
        if (resolved !== value) values[slot] = fitted(resolved, body.shape.field(slot), span);
      }
    }
    return withValues(body, values, args);
  }
}

function compile(term: Value, compiler: Compiler): Step | undefined {
  try {
    return compiler.step(term);
  } catch (error) {
    if (error !== GAVE_UP) throw error;
    return undefined;
  }
}
