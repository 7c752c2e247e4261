/** Expressions whose sorts tsc checks. The operators' signatures come from their one declaration. */
import { instrRef, intExpr, op, ROOT_SLOT, textExpr, typeExpr } from "../engine/index.js";
import type { Expr, InstrRef, OperandRef, Operation, Operator, Sort, TypeLiteral } from "../engine/index.js";
import { OPERATORS, type Operators } from "../passes/operators.js";

/** No expression has the field `sort`; it only tells them apart for tsc. */
export type Sorted<Of extends Sort, Form extends Expr = Expr> = Form & { readonly sort?: Of };
export type MatchedOperand = Sorted<"operand", OperandRef>;
export type NamedType = Sorted<"type", TypeLiteral>;

/** An expression, or the number or the text that stands for one. */
export type Given<Of> = Of extends Sort
  ? Sorted<Of> | (Of extends "int" ? number | bigint : Of extends "text" ? string : never)
  : never;

type Arguments<Params extends readonly Sort[]> = { -readonly [I in keyof Params]: Given<Params[I]> };

type FunctionOf<Declared extends Operator> = Declared extends { readonly arity: "rest" }
  ? (first: Given<Declared["params"][0]>, ...rest: Given<Declared["params"][1]>[]) => Sorted<Declared["result"]>
  : (...args: Arguments<Declared["params"]>) => Sorted<Declared["result"]>;

interface Connectives {
  all_of(...tests: Sorted<"bool">[]): Sorted<"bool">;
  any_of(...tests: Sorted<"bool">[]): Sorted<"bool">;
  ifElse(test: Sorted<"bool">, ifTrue: Given<"int">, ifFalse: Given<"int">): Sorted<"int">;
  ifElse(test: Sorted<"bool">, ifTrue: Given<"text">, ifFalse: Given<"text">): Sorted<"text">;
  ifElse<Of extends Sort>(test: Sorted<"bool">, ifTrue: Sorted<Of>, ifFalse: Sorted<Of>): Sorted<Of>;
}

/** By the names that descriptions use. */
export const operators = Object.fromEntries(
  [...OPERATORS.keys(), "all_of", "any_of", "ifElse"].map((name) => [name, op.bind(null, name as Operation["kind"])]),
) as unknown as Connectives & { readonly [Name in keyof Operators]: FunctionOf<Operators[Name]> };

export const thisInstr: Sorted<"instr", InstrRef> = instrRef(ROOT_SLOT);
export const int: (value: number | bigint) => Sorted<"int"> = intExpr;
export const typeNamed: (text: string) => NamedType = typeExpr;
export const text = textExpr;

export function asInt(value: Given<"int">): Expr {
  return typeof value === "object" ? value : intExpr(value);
}

/** A test, an integer or an operand, as the hook is declared. */
export function hook<Operand extends Sorted<"operand">>(
  name: string,
  ...args: Operand[]
): { kind: "hook"; name: string; args: Operand[] } {
  return { kind: "hook", name, args };
}
