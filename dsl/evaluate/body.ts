/** The ways in which the body of a class or a record changes: inheriting, declaring, assigning, substituting. */
import { Failure } from "../diagnostics/failure.js";
import type { Span } from "../diagnostics/index.js";
import { checkLimit, LIMITS } from "../diagnostics/limits.js";
import { castTo, fitField, typeMismatch } from "./operators/cast.js";
import type { Body, Check, TdClass, Template } from "../values/class.js";
import type { Field } from "../values/shape.js";
import { bitOf } from "../values/convert.js";
import { bitsType, derivesFrom, STRING } from "../values/types.js";
import { bitsValue, UNSET, type Value, variable } from "../values/value.js";
import type { Evaluation } from "./evaluation.js";
import { type Bindings, resolve, resolveTentatively } from "./resolve.js";

/** The arguments of a reference to a template, in the order written. */
export interface Arguments {
  readonly values: readonly Value[];
  /** The parameter that each is for. */
  readonly slots: readonly number[];
}

/** `name` is what the template's `NAME` stands for. */
export function bindArguments(
  evaluation: Evaluation,
  template: Template,
  { values, slots }: Arguments,
  name: Value | undefined,
): Bindings {
  const { parameters, variables } = template;
  const bound = [name ?? variable(variables[0], STRING), ...parameters.map(({ fallback }) => fallback)];
  values.forEach((value, index) => (bound[1 + slots[index]] = value));
  return evaluation.unbound.only(variables, bound);
}

export function fitted(value: Value, field: Field, span: Span): Value {
  const result = fitField(value, field.type, span);
  if (result === undefined) throw typeMismatch(`the field '${field.name}'`, field.type, value, span);
  return result;
}

export function resolveCheck(check: Check, bindings: Bindings): Check {
  const condition = check.condition && resolve(check.condition, bindings);
  // The message of an assertion that holds is never needed.
  const message = resolveTentatively(check.message, bindings);
  return condition === check.condition && message === check.message ? check : { ...check, condition, message };
}

/** A copy with the bindings applied. `span` is blamed for a value that no longer suits its field. */
export function substituted(body: Body, bindings: Bindings, span: Span): Body {
  const { shape, lineage, faulty } = body;
  const values = body.values.map((value, slot) => {
    const resolved = resolve(value, bindings);
    return resolved === value ? value : fitted(resolved, shape.field(slot), span);
  });
  return { shape, lineage, values, checks: body.checks.map((check) => resolveCheck(check, bindings)), faulty };
}

export function inherit(body: Body, parent: TdClass, bindings: Bindings, span: Span): void {
  if (derivesFrom(body.lineage.type, parent)) {
    throw new Failure("duplicate-superclass", `'${parent.name}' is a superclass already`, span);
  }
  let inherited: Body;
  try {
    inherited = substituted(parent.body, bindings, span);
  } catch (error) {
    if (error instanceof Failure)
      traceInheritance(error, [parent]).within(`in this use of the class '${parent.name}'`, span);
    throw error;
  }
  const known = body.shape.size;
  const { shape, slots } = body.shape.merge(inherited.shape);
  inherited.values.forEach((value, index) => {
    const slot = slots[index];
    body.values[slot] = slot < known ? fitted(value, shape.field(slot), span) : value;
  });
  body.shape = shape;
  for (const check of inherited.checks) body.checks.push(check);
  body.lineage = body.lineage.extend(parent);
  body.faulty ||= inherited.faulty;
}

/** Records that the class `child` has just inherited from `parent`. */
export function adopt(child: TdClass, parent: TdClass, span: Span): void {
  checkLimit((child.superclassCount += parent.superclassCount + 1), LIMITS.superclasses, span);
  for (const ancestor of parent.ancestors) child.ancestors.add(ancestor);
  child.parentSpans.push(span);
}

/** Notes each step of inheritance from the class in which the failure lies down to one of `classes`. */
export function traceInheritance(failure: Failure, classes: readonly TdClass[]): Failure {
  const owner = classes.flatMap((each) => [...each.ancestors]).find((each) => failure.isInside(each.extent));
  const steps: [string, Span][] = [];
  for (let child = owner && classes.find((each) => each.ancestors.has(owner)); owner && child && child !== owner;) {
    const { parents } = child.body.lineage;
    const index = parents.findIndex((each) => each.ancestors.has(owner));
    if (index < 0) break;
    steps.unshift([`'${child.name}' inherits from '${parents[index].name}' here`, child.parentSpans[index]]);
    child = parents[index];
  }
  for (const [message, span] of steps) failure.note(message, span);
  return failure;
}

/** Declaring a field again keeps its first type and unsets it. */
export function declareField(body: Body, field: Field): number {
  if (body.shape.slotOf(field.name) < 0) body.shape = body.shape.extend(field);
  const slot = body.shape.slotOf(field.name);
  body.values[slot] = fitted(fitted(UNSET, field, field.span), body.shape.field(slot), field.span);
  return slot;
}

/** `let name{bits} = value`, evaluated. */
export interface Override {
  readonly name: string;
  readonly nameSpan: Span;
  /** Least significant first. */
  readonly bits: readonly number[] | undefined;
  readonly value: Value;
  readonly span: Span;
}

export function assign(body: Body, slot: number, { name, nameSpan, bits, value, span }: Override): void {
  const field = body.shape.field(slot);
  if (bits === undefined) {
    if (value.kind === "variable" && value.name === field.variable.name) {
      throw new Failure("self-reference", `the field '${name}' cannot be set to itself`, span);
    }
    body.values[slot] = fitted(value, field, span);
    return;
  }
  const before = body.values[slot];
  if (before.kind !== "bits") {
    throw new Failure(
      "type-mismatch",
      `the field '${name}' has type ${field.type.toString()}, so it has no bits to set`,
      nameSpan,
    );
  }
  const source = castTo(value, bitsType(bits.length), span);
  if (source === undefined) throw typeMismatch(`this range of '${name}'`, bitsType(bits.length), value, span);
  const after = before.bits.slice();
  const done = new Uint8Array(after.length);
  for (let index = 0; index < bits.length; index++) {
    const bit = bits[index];
    if (bit >= after.length)
      throw new Failure("out-of-range", `'${name}' has ${after.length} bits, so there is no bit ${bit}`, nameSpan);
    if (done[bit]++ > 0) throw new Failure("duplicate-bit", `bit ${bit} of '${name}' is set twice`, nameSpan);
    after[bit] = bitOf(source, index);
  }
  body.values[slot] = bitsValue(after);
}
