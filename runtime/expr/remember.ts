/** Most expressions of a selector are about one immediate, and programs use the same few again and again. */
import type { MatchState } from "../match/state.js";
import { indexOfRef, slotOfRef } from "../match/tables.js";
import { literalOf } from "../mir/constants.js";
import { NOT_SMALL, type ImmOperand } from "../mir/operands.js";
import type { Expr } from "./expr.js";
import { OPERATORS } from "./operators/index.js";

const PLACE_BITS = 8;
const GOLDEN_RATIO = 0x9e3779b1 | 0;
const PLACE_SIZE = 3;
const NO_PLACES: unknown[] = new Array<unknown>(PLACE_SIZE << PLACE_BITS).fill(null);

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
  /** A constant's `small`, its value and its result. It has one place here, which others may take from it. */
  private readonly places: unknown[] = NO_PLACES;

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
    const { places } = this;
    const key = literal.small;
    const at = PLACE_SIZE * (Math.imul(key, GOLDEN_RATIO) >>> (32 - PLACE_BITS));
    const isHeld = places[at] === key && (key > NOT_SMALL || places[at + 1] === literal.value);
    return isHeld ? (places[at + 2] as Result) : this.learn(state, literal, at);
  }

  private learn(state: MatchState, { small, value }: ImmOperand, at: number): Result {
    const result = this.compute(state);
    this.places[at] = small;
    this.places[at + 1] = value;
    return (this.places[at + 2] = result);
  }
}
