/** The numbers with which a description steers the combiner and the localizer. */
import { compileCondition, compileExpr, type MatchState } from "../../engine/index.js";
import type { Subtarget } from "../../mir/index.js";

function readTunings(subtarget: Subtarget): Map<string, number> {
  const values = new Map<string, number>();
  for (const { name, value, when } of subtarget.target.tables.legalizer.tunings) {
    if (compileCondition(when, subtarget) !== true) continue;
    // The generator has checked that the subtarget alone decides a value, so it needs no match.
    values.set(name, Number(compileExpr<"int">(value, subtarget)(undefined as unknown as MatchState)));
  }
  return values;
}

export function tuningOf(subtarget: Subtarget, name: string): number {
  return subtarget.state(readTunings).get(name) ?? 0;
}
