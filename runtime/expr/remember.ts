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

/** A function of an expression's value. If that depends on one constant alone, its results are kept by that. */
export class Remembered<Result> {
  private readonly slot: number = 0;
  private readonly index: number = -1;
  private readonly known = new Map<number, Result>();
  private lastKey = NOT_SMALL;
  private last: Result | undefined = undefined;

  constructor(
    expr: Expr,
    private readonly compute: (state: MatchState) => Result,
  ) {
    const refs = new Set<number>();
    if (!readsOnlyValues(expr, refs) || refs.size !== 1) return;
    const [ref] = refs;
    this.slot = slotOfRef(ref);
    this.index = indexOfRef(ref);
  }

  get(state: MatchState): Result {
    const key = this.index < 0 ? NOT_SMALL : (literalOf(state.operands[this.slot][this.index])?.small ?? NOT_SMALL);
    return key !== NOT_SMALL && key === this.lastKey ? (this.last as Result) : this.lookUp(state, key);
  }

  private lookUp(state: MatchState, key: number): Result {
    if (key === NOT_SMALL) return this.compute(state);
    let result = this.known.get(key);
    if (result === undefined) {
      result = this.compute(state);
      if (this.known.size < MAX_REMEMBERED) this.known.set(key, result);
    }
    this.lastKey = key;
    return (this.last = result);
  }
}
