/** What an operator is. Each is defined in one place: how it is typed, how it is computed and how it is printed. */
import type { Failure } from "../../diagnostics/failure.js";
import type { Span } from "../../diagnostics/index.js";
import type { Bindings } from "../resolve.js";
import type { Type } from "../../values/types.js";
import type { OperationValue, Value, VariableValue } from "../../values/value.js";

/** One use of an operator in the source; every term made from that use shares it. */
export interface Site<Detail = unknown> {
  readonly operator: Operator<Detail>;
  readonly type: Type;
  readonly span: Span;
  readonly detail: Detail;
}

export type Term<Detail = unknown> = OperationValue<Site<Detail>>;

export interface Operator<Detail = unknown> {
  readonly name: string;
  /** What its terms add to their `open` mask. */
  readonly flags: number;
  /** The result, or `undefined` if the operands do not allow one yet. */
  fold(args: readonly Value[], site: Site<Detail>, bindings: Bindings): Value | undefined;
  /** For an operator that does not simply resolve all its operands and then fold. */
  resolve?(term: Term<Detail>, bindings: Bindings): Value;
  /** Why finished operands gave no result. That is an error only where the result is needed. */
  explain?(args: readonly Value[], site: Site<Detail>): Failure | undefined;
  /** The only operand that has to be known for the operation to go ahead. */
  awaited?(args: readonly Value[]): Value | undefined;
  print?(args: readonly string[], site: Site<Detail>): string;
}

/** An operator that is written `!name(operands)`. */
export interface BangOperator<Detail = unknown> extends Operator<Detail> {
  readonly arity: readonly [least: number, most: number];
  readonly typeArgument?: "required" | "optional";
  /** Evaluates the operands, checks their types and applies the operator. */
  elaborate(call: Call): Value;
}

/** The operands of one `!name(...)`, not yet evaluated. A `hint` is the type that an empty list takes. */
export interface Call {
  readonly count: number;
  readonly expected: Type | undefined;
  readonly typeArgument: Type | undefined;
  /** See `Evaluation.tentatively`. */
  tentatively<T>(work: () => T): T;
  span(index: number): Span;
  /** Any value, `?` included. */
  operand(index: number, hint?: Type): Value;
  /** A value whose type passes the test; `wanted` says what would. */
  checked(index: number, wanted: string, accepts: (type: Type) => boolean, hint?: Type): Value;
  /** A value that can be converted to the type, or `?`. */
  of(index: number, type: Type, hint?: Type): Value;
  /** Takes the operand as the name of a variable, which the operands evaluated after this can use. */
  bind(index: number, type: Type): VariableValue;
  mismatch(index: number, wanted: string, found: Value): Failure;
  /** Applies the operator that was called, or `other`. */
  apply(type: Type, args: readonly Value[], detail?: unknown, other?: Operator): Value;
}

type Definition<T> = Omit<T, "flags"> & { flags?: number };

export function operator<Detail = undefined>(definition: Definition<Operator<Detail>>): Operator<Detail> {
  return { flags: 0, ...definition };
}

export function bang<Detail = undefined>(definition: Definition<BangOperator<Detail>>): BangOperator<Detail> {
  return { flags: 0, ...definition };
}

/** `!op(a, b, c)` is `!op(a, !op(b, c))`. */
export function applyToAll(call: Call, type: Type, operands: readonly Value[]): Value {
  return operands.reduceRight((result, operand) => call.apply(type, [operand, result]));
}

export function allOf(call: Call, type: Type): Value[] {
  return Array.from({ length: call.count }, (_, index) => call.of(index, type, type));
}
