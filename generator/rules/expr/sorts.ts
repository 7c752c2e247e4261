/** Expressions with their sorts, and the conversions between sorts. */
import { conjunctsOf, type Expr, type Sort } from "../../../runtime/engine/expr/expr.js";

export interface Typed {
  readonly sort: Sort;
  readonly expr: Expr;
  /** For an operand: the matched instruction that defines it. */
  readonly instr?: Expr;
  /** For an operand: its type, if that is known without looking at it. */
  readonly type?: Expr;
}

export function integerExpr(value: bigint): Expr {
  return Number.isSafeInteger(Number(value)) ? Number(value) : ["big", value.toString()];
}

export function allOf(conditions: readonly Expr[]): Expr {
  const conjuncts = conditions.flatMap(conjunctsOf);
  return conjuncts.length === 1 ? conjuncts[0] : ["all_of", ...conjuncts];
}

/** Undefined if there is no such conversion. */
export function convert({ sort, expr, instr, type }: Typed, to: Sort): Expr | undefined {
  if (sort === to) return expr;
  switch (`${sort} ${to}`) {
    case "operand int":
      return ["valueOf", expr];
    case "operand bool":
      return ["isNe", ["valueOf", expr], 0];
    case "operand type":
      return type ?? ["typeOf", expr];
    case "operand instr":
      return instr ?? ["defOf", expr];
    case "operand text":
      return ["keyOf", expr];
    case "instr operand":
      return ["operandOf", expr, 0];
    case "instr type":
      return ["typeOf", ["operandOf", expr, 0]];
    case "int bool":
      return typeof expr === "number" ? [expr ? "all_of" : "any_of"] : ["isNe", expr, 0];
    case "bool int":
      return ["ifElse", expr, 1, 0];
    case "text bool":
      return ["isText", expr, "true"];
    default:
      return undefined;
  }
}
