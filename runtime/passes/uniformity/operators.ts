import { ofMatch, type Operator } from "../../engine/expr/expr.js";
import type { MatchState } from "../../engine/match/state.js";
import { regOf, type Operand } from "../../mir/operands.js";
import { uniformityOf } from "./uniformity.js";

function isDivergent({ fn }: MatchState, operand: Operand): boolean {
  const reg = regOf(operand);
  return reg !== null && uniformityOf(fn).isDivergent(reg);
}

export const UNIFORMITY: Record<string, Operator> = {
  isDivergent: ofMatch(["operand"], "bool", isDivergent),
  isUniform: ofMatch(["operand"], "bool", (state, operand) => !isDivergent(state, operand)),
};
