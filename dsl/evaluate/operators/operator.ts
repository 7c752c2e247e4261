/** What an operator is. Each is defined in one place: how it is typed, how it is computed and how it is printed. */
import type { Failure } from "../../diagnostics/failure.js";
import type { Span } from "../../diagnostics/index.js";
import type { Compiler } from "../../direct/compiler.js";
import type { Step } from "../../direct/step.js";
import type { Bindings } from "../resolve.js";
import type { Type } from "../../values/types.js";
import type { OperationValue, Value, VariableValue } from "../../values/value.js";

/** The circumstances in which an operation is tried. */
export type Context = Bindings;

/** One use of an operator in the source; every term made from that use shares it. */
export interface Site<Detail = unknown> {
  readonly operator: Operator<Detail>;
  readonly type: Type;
  readonly span: Span;
  readonly detail: Detail;
}

export interface Operator<Detail = unknown> {
  readonly name: string;
  /** What its terms add to their `open` mask. */
  readonly flags: number;
  /** The result, or `undefined` if the operands do not allow one yet. */
  fold(args: readonly Value[], site: Site<Detail>, context: Context): Value | undefined;
  /** For an operator that does not simply resolve all its operands and then fold. */
  resolve?(term: OperationValue, bindings: Bindings): Value;
  /** The same for direct evaluation, or a quicker way than to gather the operands and fold. */
  compile?(term: OperationValue, compiler: Compiler): Step;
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

/** Fills in the defaults, which also gives all operators one layout in memory. */
export function operator<Detail = undefined>(
  definition: Omit<Operator<Detail>, "flags"> & { flags?: number },
): Operator<Detail> {
  return bang({ ...definition, arity: [0, 0], elaborate: (call) => call.operand(0) });
}

export function bang<Detail = undefined>(
  definition: Omit<BangOperator<Detail>, "flags"> & { flags?: number },
): BangOperator<Detail> {
  const {
    name,
    flags = 0,
    fold,
    resolve,
    compile,
    explain,
    awaited,
    print,
    arity,
    typeArgument,
    elaborate,
  } = definition;
  return { name, flags, fold, resolve, compile, explain, awaited, print, arity, typeArgument, elaborate };
}

/** `!op(a, b, c)` is `!op(a, !op(b, c))`. */
export function applyToAll(call: Call, type: Type, operands: readonly Value[]): Value {
  let result = operands[operands.length - 1];
  for (let index = operands.length - 2; index >= 0; index--) result = call.apply(type, [operands[index], result]);
  return result;
}

export function allOf(call: Call, type: Type): Value[] {
  const operands: Value[] = [];
  for (let index = 0; index < call.count; index++) operands.push(call.of(index, type, type));
  return operands;
}
