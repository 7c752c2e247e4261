/**
 * The expression language in which a description states conditions, immediates and types. Integers are unbounded.
 * The generator has checked every expression's sorts against the operator table, so evaluation checks none.
 * Expressions are plain data, as JSON holds it: compare them by their contents.
 */
import type { OperatorName } from "../../passes/operators.js";

export type Expr = IntLiteral | TextLiteral | TypeLiteral | OperandRef | InstrRef | HookCall | Operation;

interface IntLiteral {
  readonly kind: "int";
  /** In decimal digits if it needs more than 53 bits. */
  readonly value: number | string;
}

interface TextLiteral {
  readonly kind: "text";
  readonly value: string;
}

export interface TypeLiteral {
  readonly kind: "type";
  /** As MIR writes it. */
  readonly value: string;
}

/** An operand in one of the slots that a match fills. */
export interface OperandRef {
  readonly kind: "operand";
  readonly slot: number;
  readonly index: number;
}

export interface InstrRef {
  readonly kind: "instr";
  readonly slot: number;
}

export interface HookCall {
  readonly kind: "hook";
  readonly name: string;
  readonly args: readonly Expr[];
}

export interface Operation {
  /** The last three evaluate no more of their arguments than they need. */
  readonly kind: OperatorName | "all_of" | "any_of" | "ifElse";
  readonly args: readonly Expr[];
}

export const ALWAYS = op("all_of");
export const NEVER = op("any_of");

/** A number among the arguments stands for that integer, and a string for that text. */
export function op(kind: Operation["kind"], ...args: (Expr | number | bigint | string)[]): Operation {
  return {
    kind,
    args: args.map((arg) => (typeof arg === "object" ? arg : typeof arg === "string" ? textExpr(arg) : intExpr(arg))),
  };
}

export function intExpr(value: number | bigint): IntLiteral {
  return { kind: "int", value: Number.isSafeInteger(Number(value)) ? Number(value) : String(value) };
}

export function textExpr(value: string): TextLiteral {
  return { kind: "text", value };
}

export function typeExpr(value: string): TypeLiteral {
  return { kind: "type", value };
}

export function operandRef(slot: number, index: number): OperandRef {
  return { kind: "operand", slot, index };
}

export function instrRef(slot: number): InstrRef {
  return { kind: "instr", slot };
}

export function isSameRef(a: OperandRef, b: OperandRef): boolean {
  return a.slot === b.slot && a.index === b.index;
}

/** The expression and all its parts at any depth, the outer ones first. */
export function subexpressions(expr: Expr, into: Expr[] = []): Expr[] {
  into.push(expr);
  if ("args" in expr) for (const arg of expr.args) subexpressions(arg, into);
  return into;
}

/** A copy in which each outermost part for which `replacement` gives an expression is that one. */
export function substitute(expr: Expr, replacement: (part: Expr) => Expr | undefined): Expr {
  return (
    replacement(expr) ??
    ("args" in expr ? { ...expr, args: expr.args.map((arg) => substitute(arg, replacement)) } : expr)
  );
}

/** The conditions that a condition joins with `all_of`. */
export function conjunctsOf(test: Expr): Expr[] {
  return test.kind === "all_of" ? test.args.flatMap(conjunctsOf) : [test];
}

export function allOf(conditions: readonly Expr[]): Expr {
  const args = conditions.flatMap(conjunctsOf);
  return args.length === 1 ? args[0] : { kind: "all_of", args };
}

/** The `n` of `(typeAt n)`; undefined for any other expression. */
export function typeIndexOf(expr: Expr): number | undefined {
  return expr.kind === "typeAt" && expr.args[0].kind === "int" ? Number(expr.args[0].value) : undefined;
}
