/** Many conditions ask first about the opcode and the types, by which their callers keep answers anyway. */
import type { LLT } from "../../mir/types.js";
import type { Subtarget } from "../../mir/target/subtarget.js";
import { ROOT_SLOT } from "../match/tables.js";
import { compileCondition, type Evaluator } from "./compile.js";
import type { Expr } from "./expr.js";

/** What is left of a condition for a root with this opcode and these first types, or its truth if they decide it. */
export function specialiseCondition(
  condition: Expr,
  subtarget: Subtarget,
  opcode: string,
  types: readonly LLT[],
): boolean | Evaluator<"bool"> {
  const substitute = (expr: Expr): Expr => {
    if (typeof expr !== "object") return expr;
    const [name, first] = expr;
    if (name === "typeAt" && typeof first === "number" && first < types.length) {
      return subtarget.type(types[first].text) === types[first] ? ["type", types[first].text] : expr;
    }
    const isOfRoot = typeof first === "object" && first[0] === "instr" && first[1] === ROOT_SLOT;
    return name === "opcodeOf" && isOfRoot ? opcode : expr.map(substitute);
  };
  return compileCondition(substitute(condition), subtarget);
}
