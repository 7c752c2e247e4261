/** The operators that ask a pass. The engine knows no pass, and finds these in `Target.operators`. */
import { dependencesOf, ENGINE_OPERATORS, ofMatch, ofSubtarget, withArity } from "../engine/index.js";
import type { Expr, MatchState, Operator } from "../engine/index.js";
import { regOf, type LLT, type Operand } from "../mir/index.js";
import { tuningOf } from "./combine/tuning.js";
import { hasIntegerAccess, legalityOf } from "./legalize/legality.js";
import { uniformityOf } from "./uniformity/uniformity.js";

function isLegalOp({ fn }: MatchState, opcode: string, ...types: LLT[]): boolean {
  const action = legalityOf(fn.subtarget).actionFor(fn, opcode, types);
  return action === "legal" || action === "custom";
}

function isDivergent({ fn }: MatchState, operand: Operand): boolean {
  const reg = regOf(operand);
  return reg !== null && uniformityOf(fn).isDivergent(reg);
}

const DECLARED = {
  ...ENGINE_OPERATORS,
  isLegalOp: withArity("rest", ofMatch(["text", "type"], "bool", isLegalOp, "subtarget")),
  isLegalAccess: ofMatch(["instr", "int"], "bool", ({ fn }, instr, bits) => hasIntegerAccess(fn, instr, Number(bits))),
  tuning: ofSubtarget(["text"], "int", (subtarget, name) => BigInt(tuningOf(subtarget, name))),
  isDivergent: ofMatch(["operand"], "bool", isDivergent),
  isUniform: ofMatch(["operand"], "bool", (state, operand) => !isDivergent(state, operand)),
};

export type Operators = typeof DECLARED;
export type OperatorName = keyof Operators;

/** Every operator, declared once: the generator checks expressions against this table, and the runtime runs it. */
export const OPERATORS: ReadonlyMap<string, Operator> = new Map(Object.entries(DECLARED));

/** Whether the subtarget alone decides an expression. */
export function isFixedBySubtarget(expr: Expr): boolean {
  return [...dependencesOf(expr, OPERATORS)].every((on) => on === "nothing" || on === "subtarget");
}

/** Whether an expression looks at more than the subtarget, and the types and accesses of instructions. */
export function readsOperands(expr: Expr): boolean {
  return dependencesOf(expr, OPERATORS).has("instruction");
}
