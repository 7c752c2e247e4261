/** `!cast`, and the casts that are implied where a value meets a declared type. */
import { Failure } from "../../diagnostics/failure.js";
import type { Span } from "../../diagnostics/index.js";
import type { ListSyntax } from "../../syntax/ast.js";
import { asBigint, convert, spreadBits } from "../../values/convert.js";
import { describeValue, quoteValue } from "../../values/print.js";
import { isConvertible, isSubtype, STRING, type Type } from "../../values/types.js";
import { LATE, operation, stringValue, type Value } from "../../values/value.js";
import type { Bindings } from "../resolve.js";
import { bang, type Site } from "./operator.js";

export const CAST = bang({
  name: "cast",
  arity: [1, 1],
  typeArgument: "required",
  flags: LATE,
  elaborate: (call) => call.apply(call.typeArgument ?? STRING, [call.operand(0)]),
  fold([value], site, bindings) {
    if (value.kind === "string" && site.type.kind === "record") return recordNamed(value.value, site, bindings);
    if (site.type === STRING) {
      if (value.kind === "def") return stringValue(value.record.name);
      const number = asBigint(value);
      if (number !== undefined) return stringValue(number.toString());
    }
    return convert(value, site.type);
  },
  explain([value], { type, span }) {
    if (value.kind === "int" && isConvertible(value.type, type)) {
      return new Failure("out-of-range", `${value.value} does not fit in ${type.toString()}`, span);
    }
    return new Failure("type-mismatch", `cannot convert ${describeValue(value)} to ${type.toString()}`, span);
  },
  print: ([value], { type }) => `!cast<${type.toString()}>(${value})`,
});

function recordNamed(name: string, { type, span }: Site, { evaluation, final, self }: Bindings): Value | undefined {
  const record = evaluation.defs.get(name) ?? (final && self?.name === name ? self : undefined);
  if (record === undefined) {
    if (!final) return undefined;
    throw evaluation.unknown("unknown-record", "there is no record", name, span, evaluation.defs.keys());
  }
  if (isSubtype(record.reference.type, type)) return record.reference;
  throw new Failure("type-mismatch", `cannot convert ${describeValue(record.reference)} to ${type.toString()}`, span);
}

/** The value converted, or a cast that will convert it once it is known; `undefined` if it can never be. */
export function castTo(value: Value, type: Type, span: Span): Value | undefined {
  if (value.type === type) return value;
  const converted = convert(value, type);
  if (converted !== undefined || !isConvertible(value.type, type)) return converted;
  return operation({ operator: CAST, type, span, detail: undefined }, [value]);
}

/** As a field holds it: a field of a `bits` type always holds separate bits. */
export function fitField(value: Value, type: Type, span: Span): Value | undefined {
  const cast = castTo(value, type, span);
  return cast !== undefined && type.kind === "bits" && cast.kind !== "bits" ? spreadBits(cast, type.width) : cast;
}

/** `subject` is what has the type. In a list, the item at fault is blamed. */
export function typeMismatch(subject: string, type: Type, value: Value, span: Span): Failure {
  const lead = `${subject} has type ${type.toString()}`;
  const element = type.element;
  if (value.kind === "list" && element) {
    const index = value.items.findIndex((item) => castTo(item, element, span) === undefined);
    const literal = span as Partial<ListSyntax>;
    if (literal.kind === "list") span = literal.items?.[index] ?? span;
    if (index >= 0)
      return new Failure("type-mismatch", `${lead}, which cannot hold ${describeValue(value.items[index])}`, span);
  }
  return new Failure("type-mismatch", `${lead}, but ${quoteValue(value)} has type ${value.type.toString()}`, span);
}
