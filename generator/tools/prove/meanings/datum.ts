/** What a part of a Meaning evaluates to, and the conversions between those kinds. */
import { DiagnosticError, type Span, type TdRecord } from "../../../../dsl/index.js";
import { scalar, vector, type LLT } from "../../../../runtime/mir/types.js";
import { readValueType } from "../../../model/value-types.js";
import { sext } from "../terms/build.js";
import type { Term } from "../terms/term.js";
import { bitsIn, regroup, valueFrom, type Value } from "../semantics/value.js";

export type Datum =
  /** An operation's results, of which the first stands for it. `isFloat` says how `setult` and the like compare it. */
  | { readonly kind: "values"; readonly values: readonly Value[]; readonly isFloat?: boolean }
  /** Results whose type is that of their neighbour, or else `natural`. `integer` is set for an immediate. */
  | {
      readonly kind: "open";
      readonly natural: LLT | null;
      readonly at: (type: LLT) => readonly Value[];
      readonly integer?: Term;
    }
  | { readonly kind: "test"; readonly holds: Term }
  | { readonly kind: "type"; readonly type: LLT }
  | { readonly kind: "text"; readonly text: string; readonly record?: TdRecord }
  /** `results`, or the operands that `variable_ops` stands for. */
  | { readonly kind: "list"; readonly items: readonly Datum[] };

export const NOTHING: Datum = { kind: "list", items: [] };

/** A fault in a Meaning. The evaluator gives it the place of the innermost dag. */
export class MeaningFault extends Error {
  at(span: Span): DiagnosticError {
    return new DiagnosticError([{ severity: "error", code: "bad-meaning", message: this.message, span }]);
  }
}

export function fault(message: string): never {
  throw new MeaningFault(message);
}

export function fixed(value: Value, isFloat = false): Datum {
  return { kind: "values", values: [value], isFloat };
}

export function open(natural: LLT | null, make: (type: LLT) => readonly Value[], integer?: Term): Datum {
  const made = new Map<LLT, readonly Value[]>();
  const at = (type: LLT): readonly Value[] => {
    const values = made.get(type) ?? make(type);
    made.set(type, values);
    return values;
  };
  return { kind: "open", natural, at, integer };
}

export function immediate(integer: Term, natural: LLT | null = null): Datum {
  const splat = (type: LLT): Value[] => [
    regroup(new Array<Value>(type.lanes).fill(valueFrom(sext(integer, type.bits))), type),
  ];
  return open(natural, splat, integer);
}

export function typeOfDatum(datum: Datum): LLT | null {
  if (datum.kind === "values") return datum.values[0]?.type ?? null;
  return datum.kind === "open" ? datum.natural : datum.kind === "type" ? datum.type : null;
}

/** `wanted` is the type for what has none of its own. */
export function asValues(datum: Datum, wanted: LLT | null): readonly Value[] {
  if (datum.kind === "values") return datum.values;
  if (datum.kind === "test") return [valueFrom(datum.holds)];
  if (datum.kind !== "open") return fault(`a value is needed here, not a ${datum.kind}`);
  const type = wanted ?? datum.natural ?? (datum.integer && scalar(Math.max(64, datum.integer.width)));
  return datum.at(type ?? fault("nothing gives this value a type; write a cast such as (i32 ...)"));
}

export function asValue(datum: Datum, wanted: LLT | null = null): Value {
  return asValues(datum, wanted)[0] ?? fault("a value is needed here, but this has no result");
}

export function asInteger(datum: Datum): Term {
  return (datum.kind === "open" && datum.integer) || bitsIn(asValue(datum));
}

export function asTest(datum: Datum): Term {
  if (datum.kind === "test") return datum.holds;
  const bits = datum.kind === "text" ? null : bitsIn(asValue(datum));
  return bits?.width === 1 ? bits : fault("a condition is needed here");
}

/** The shape of a `ValueType`; null for one of no fixed size. */
export function shapeOf(record: TdRecord): LLT | null {
  const { size, lanes } = readValueType(record);
  return size > 0 ? vector(lanes, scalar(size / lanes)) : null;
}

export function isFloatType(record: TdRecord | undefined): boolean {
  return record?.bit("isFP") ?? false;
}

/** Undefined for a further result of which the effect says nothing, such as a scratch register. */
export function resultOf(effect: Datum, index: number, type: LLT): Value | undefined {
  if (effect.kind === "list" && index < effect.items.length) return asValue(effect.items[index], type);
  if (index === 0) return effect.kind === "list" ? fault("the effect has no value") : asValue(effect, type);
  return effect.kind === "values" || effect.kind === "open"
    ? asValues(effect, typeOfDatum(effect) ?? type)[index]
    : undefined;
}
