/** Most expressions of a selector are about one immediate, and programs use the same few again and again. */
import type { MatchState } from "../match/state.js";
import { indexOfRef, slotOfRef } from "../match/tables.js";
import { literalOf } from "../mir/constants.js";
import { NOT_SMALL } from "../mir/operands.js";
import type { Expr } from "./expr.js";
import { OPERATORS } from "./operators/index.js";

const MAX_REMEMBERED = 4096;

/** Adds the operands whose values an expression reads. False if it reads anything else of the match. */
function readsOnlyValues(expr: Expr, refs: Set<number>): boolean {
  if (typeof expr !== "object") return true;
  const [name, ...args] = expr as readonly [string, ...Expr[]];
  const [first] = args;
  if (name === "valueOf" && typeof first === "object" && first[0] === "ref")
    return Boolean(refs.add(first[1] as number));
  const isContextual =
    name === "hook" || name === "ref" || name === "instr" || OPERATORS.get(name)?.context === "state";
  return !isContextual && args.every((arg) => readsOnlyValues(arg, refs));
}

/** `compute` is a function of `expr`'s value. If that depends on one constant alone, its results are kept by that. */
export function remembering<Result>(expr: Expr, compute: (state: MatchState) => Result): (state: MatchState) => Result {
  const refs = new Set<number>();
  if (!readsOnlyValues(expr, refs) || refs.size !== 1) return compute;
  const [ref] = refs;
  const [slot, index] = [slotOfRef(ref), indexOfRef(ref)];
  const known = new Map<number, Result>();
  return (state) => {
    const literal = literalOf(state.operands[slot][index]);
    if (literal === null || literal.small === NOT_SMALL) return compute(state);
    let result = known.get(literal.small);
    if (result === undefined) {
      result = compute(state);
      if (known.size < MAX_REMEMBERED) known.set(literal.small, result);
    }
    return result;
  };
}
