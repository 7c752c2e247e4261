/** What a part of a Meaning evaluates to, and the conversions between those kinds. */
import { errorAt } from "../../../../dsl/diagnostics/diagnostic.js";
import type { Span, TdRecord } from "../../../../dsl/index.js";
import { scalar, vector, type LLT } from "../../../../runtime/mir/index.js";
import { readValueType } from "../../../model/index.js";
import { sext } from "../terms/build.js";
import type { Term } from "../terms/term.js";
import { bitsIn, regroup, valueFrom, type Contents } from "../semantics/contents.js";
import type { World } from "../semantics/world.js";

export type Datum =
  /** An operation's results, of which the first stands for it. `isFloat` says how `setult` and the like compare it. */
  | { readonly kind: "values"; readonly values: readonly Contents[]; readonly isFloat?: boolean }
  /** Results whose type is that of their neighbour, or else `natural`. `integer` is set for an immediate. */
  | {
      readonly kind: "open";
      readonly natural: LLT | null;
      readonly at: (type: LLT) => readonly Contents[];
      readonly integer?: Term;
    }
  | { readonly kind: "test"; readonly holds: Term }
  | { readonly kind: "type"; readonly type: LLT }
  | { readonly kind: "text"; readonly text: string; readonly record?: TdRecord }
  /** `results`, or the operands that `variable_ops` stands for. */
  | { readonly kind: "list"; readonly items: readonly Datum[] };

export const NOTHING: Datum = { kind: "list", items: [] };

class MeaningFault extends Error {}

/** Gives a fault in a Meaning the innermost place that is known. */
export function located<Result>(span: Span | undefined, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof MeaningFault && span ? errorAt("bad-meaning", error.message, span) : error;
  }
}

export function fault(message: string): never {
  throw new MeaningFault(message);
}

export function fixed(value: Contents, isFloat = false): Datum {
  return { kind: "values", values: [value], isFloat };
}

export function open(natural: LLT | null, make: (type: LLT) => readonly Contents[], integer?: Term): Datum {
  const made = new Map<LLT, readonly Contents[]>();
  const at = (type: LLT): readonly Contents[] => {
    const values = made.get(type) ?? make(type);
    made.set(type, values);
    return values;
  };
  return { kind: "open", natural, at, integer };
}

export function immediate(integer: Term, natural: LLT | null = null): Datum {
  const splat = (type: LLT): Contents[] => [
    regroup(new Array<Contents>(type.lanes).fill(valueFrom(sext(integer, type.bits))), type),
  ];
  return open(natural, splat, integer);
}

export function typeOfDatum(datum: Datum): LLT | null {
  if (datum.kind === "values") return datum.values[0]?.type ?? null;
  return datum.kind === "open" ? datum.natural : datum.kind === "type" ? datum.type : null;
}

export function typeIn(datum: Datum): LLT {
  return typeOfDatum(datum) ?? fault("this has no type");
}

/** `wanted` is the type for what has none of its own. */
export function asValues(datum: Datum, wanted: LLT | null): readonly Contents[] {
  if (datum.kind === "values") return datum.values;
  if (datum.kind === "test") return [valueFrom(datum.holds)];
  if (datum.kind !== "open") return fault(`a value is needed here, not a ${datum.kind}`);
  const type = wanted ?? datum.natural ?? (datum.integer && scalar(Math.max(64, datum.integer.width)));
  return datum.at(type ?? fault("nothing gives this value a type; write a cast such as (i32 ...)"));
}

export function asValue(datum: Datum, wanted: LLT | null = null): Contents {
  return asValues(datum, wanted)[0] ?? fault("a value is needed here, but this has no result");
}

/** The first value's low bits as a `type`, with undefined ones above it. */
export function retyped(datum: Datum, type: LLT, world: World): Datum & { kind: "values" } {
  const [value, ...others] = asValues(datum, type);
  const first =
    value.type.size >= type.size ? regroup([value], type) : valueFrom(world.resize(bitsIn(value), type.size), type);
  return { kind: "values", values: [first, ...others] };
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
export function resultOf(effect: Datum, index: number, type: LLT): Contents | undefined {
  if (effect.kind === "list" && index < effect.items.length) return asValue(effect.items[index], type);
  if (index === 0) return effect.kind === "list" ? fault("the effect has no value") : asValue(effect, type);
  return effect.kind === "values" || effect.kind === "open"
    ? asValues(effect, typeOfDatum(effect) ?? type)[index]
    : undefined;
}
