/** The last step in a record's life: fields that mention other fields get their values, and assertions are checked. */
import { Failure } from "../diagnostics/failure.js";
import type { Body, Check } from "../values/class.js";
import type { TdRecord } from "../values/record.js";
import { asTruth } from "../values/convert.js";
import { describeValue, printValue } from "../values/print.js";
import type { Value } from "../values/value.js";
import { fitted } from "./body.js";
import { type Bindings, resolve } from "./resolve.js";
import { whyUnresolved } from "./unresolved.js";

/** Resolves `body.values`, which `record` shares, in place. Gives whether any is still open. */
export function resolveFields(body: Body, record: TdRecord, bindings: Bindings): boolean {
  const { values } = body;
  let open = 0;
  for (let slot = 0; slot < values.length; slot++) {
    if (values[slot].open === 0) continue;
    const resolved = resolve(values[slot], bindings);
    if (resolved !== values[slot]) values[slot] = fitted(resolved, body.shape.field(slot), record.span);
    open |= values[slot].open;
  }
  return open !== 0;
}

/** Every field of a `def` must be known, unless it was declared with `field`, or is bits that name other fields. */
export function requireResolved(record: TdRecord): void {
  const namesField = (bit: Value): boolean =>
    bit.kind === "variable" ||
    (bit.kind === "bit-of" && bit.source.kind === "variable" && record.has(bit.source.name.text));
  for (let slot = 0; slot < record.values.length; slot++) {
    const value = record.values[slot];
    if (value.open === 0) continue;
    const { name, hasFieldKeyword } = record.shape.field(slot);
    const culprit = value.kind === "bits" ? value.bits.find((bit) => bit.open !== 0 && !namesField(bit)) : value;
    if (culprit && !hasFieldKeyword)
      throw whyUnresolved(culprit, `the field '${name}' of '${record.name}'`, record.span, record);
  }
}

/** Prints a `dump`; throws if an `assert` does not hold. */
export function runCheck({ span, condition, message }: Check, bindings: Bindings): void {
  if (condition !== undefined) {
    const test = resolve(condition, bindings);
    const truth = asTruth(test);
    if (truth) return;
    if (test.open !== 0) throw whyUnresolved(test, "the condition of this assertion", span, bindings.self);
    if (truth === undefined) {
      throw new Failure("type-mismatch", `a condition must be a known bit or number, not ${describeValue(test)}`, span);
    }
  }
  const text = resolve(message, bindings);
  if (condition !== undefined) {
    throw new Failure(
      "assertion-failed",
      `assertion failed: ${text.kind === "string" ? text.value : printValue(text)}`,
      span,
    );
  }
  if (text.open !== 0) throw whyUnresolved(text, "this message", span, bindings.self);
  if (text.kind !== "string")
    throw new Failure("type-mismatch", `'dump' needs a string, not ${describeValue(text)}`, span);
  bindings.evaluation.reporter.note("dump", text.value, span);
}
