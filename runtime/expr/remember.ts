/** Most expressions of a selector are about one immediate, and programs use the same few again and again. */
import type { MatchState } from "../match/state.js";
import { indexOfRef, slotOfRef } from "../match/tables.js";
import { literalOf } from "../mir/constants.js";
import { NOT_SMALL } from "../mir/operands.js";
import type { Expr } from "./expr.js";
import { OPERATORS } from "./operators/index.js";

const PLACE_BITS = 8;
const GOLDEN_RATIO = 0x9e3779b1 | 0;
const MAX_LARGE = 1024;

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
  /** A small constant has one place here, which others may take from it. */
  private keys: number[] = [];
  private results: (Result | undefined)[] = [];
  private readonly large = new Map<bigint, Result>();

  constructor(
    expr: Expr,
    private readonly compute: (state: MatchState) => Result,
  ) {
    const refs = new Set<number>();
    if (!readsOnlyValues(expr, refs) || refs.size !== 1) return;
    const [ref] = refs;
    this.slot = slotOfRef(ref);
    this.index = indexOfRef(ref);
    this.keys = new Array<number>(1 << PLACE_BITS).fill(NOT_SMALL);
    this.results = new Array<Result | undefined>(1 << PLACE_BITS).fill(undefined);
  }

  get(state: MatchState): Result {
    const literal = this.index < 0 ? null : literalOf(state.operands[this.slot][this.index]);
    if (literal === null) return this.compute(state);
    const key = literal.small;
    if (key === NOT_SMALL) return this.getLarge(state, literal.value);
    const place = Math.imul(key, GOLDEN_RATIO) >>> (32 - PLACE_BITS);
    if (this.keys[place] !== key) {
      this.results[place] = this.compute(state);
      this.keys[place] = key;
    }
    return this.results[place] as Result;
  }

  private getLarge(state: MatchState, value: bigint): Result {
    let result = this.large.get(value);
    if (result === undefined) {
      if (this.large.size >= MAX_LARGE) this.large.clear();
      this.large.set(value, (result = this.compute(state)));
    }
    return result;
  }
}
