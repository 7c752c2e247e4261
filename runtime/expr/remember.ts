/** Most expressions of a selector are about one immediate, and programs use the same few again and again. */
import type { MatchState } from "../match/state.js";
import { indexOfRef, slotOfRef } from "../match/tables.js";
import { literalOf } from "../mir/constants.js";
import { NOT_SMALL, type ImmOperand } from "../mir/operands.js";
import type { Expr } from "./expr.js";
import { OPERATORS } from "./operators/index.js";

const PLACE_BITS = 8;
const GOLDEN_RATIO = 0x9e3779b1 | 0;
const MAX_LARGE = 1024;
const NO_PLACES = Array.from({ length: 2 << PLACE_BITS }, (_, i) => (i % 2 === 0 ? NOT_SMALL : null)) as number[];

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
  /** A small constant, then its result. It has one place here, which others may take from it. */
  private readonly places: (number | Result)[] = NO_PLACES;
  private readonly large = new Map<bigint, Result>();
  private lastLarge: ImmOperand | null = null;
  private lastResult: Result | undefined = undefined;

  constructor(
    expr: Expr,
    private readonly compute: (state: MatchState) => Result,
  ) {
    const refs = new Set<number>();
    if (!readsOnlyValues(expr, refs) || refs.size !== 1) return;
    const [ref] = refs;
    this.slot = slotOfRef(ref);
    this.index = indexOfRef(ref);
    this.places = NO_PLACES.slice();
  }

  get(state: MatchState): Result {
    const literal = this.index < 0 ? null : literalOf(state.operands[this.slot][this.index]);
    if (literal === null) return this.compute(state);
    const key = literal.small;
    if (key === NOT_SMALL)
      return literal === this.lastLarge ? (this.lastResult as Result) : this.getLarge(state, literal);
    const { places } = this;
    const place = 2 * (Math.imul(key, GOLDEN_RATIO) >>> (32 - PLACE_BITS));
    if (places[place] !== key) {
      places[place + 1] = this.compute(state);
      places[place] = key;
    }
    return places[place + 1] as Result;
  }

  private getLarge(state: MatchState, literal: ImmOperand): Result {
    let result = this.large.get(literal.value);
    if (result === undefined) {
      if (this.large.size >= MAX_LARGE) this.large.clear();
      this.large.set(literal.value, (result = this.compute(state)));
    }
    this.lastLarge = literal;
    return (this.lastResult = result);
  }
}
