/** Many conditions ask first about the opcode and the types, by which their callers keep answers anyway. */
import type { LLT, Subtarget } from "../../mir/index.js";
import { ROOT_SLOT } from "./tables.js";
import { compileCondition, type Evaluator } from "../expr/compile.js";
import { substitute, textExpr, typeExpr, typeIndexOf, type Expr } from "../expr/expr.js";

/** What is left of a condition for a root with this opcode and these first types, or its truth if they decide it. */
export function specialiseCondition(
  condition: Expr,
  subtarget: Subtarget,
  opcode: string,
  types: readonly LLT[],
): boolean | Evaluator<"bool"> {
  const known = (expr: Expr): Expr | undefined => {
    const type: LLT | undefined = types[typeIndexOf(expr) ?? types.length];
    if (type) return subtarget.type(type.text) === type ? typeExpr(type.text) : expr;
    const isOfRoot = expr.kind === "opcodeOf" && expr.args[0].kind === "instr" && expr.args[0].slot === ROOT_SLOT;
    return isOfRoot ? textExpr(opcode) : undefined;
  };
  return compileCondition(substitute(condition, known), subtarget);
}
