/** Most expressions of a selector are about one immediate, and programs use the same few again and again. */
import type { MatchState } from "../match/state.js";
import { indexOfRef, slotOfRef, type Ref } from "../match/tables.js";
import { literalOf } from "../mir/constants.js";
import { NOT_SMALL, type ImmOperand } from "../mir/operands.js";
import type { Expr } from "./expr.js";
import { OPERATORS } from "./operators/index.js";

const PLACE_BITS = 7;
const GOLDEN_RATIO = 0x9e3779b1 | 0;
const PLACE_SIZE = 3;
const NO_PLACES: unknown[] = new Array<unknown>(PLACE_SIZE << PLACE_BITS).fill(null);

/** Adds the operands whose values an expression reads. False if it reads anything else of the match. */
function readsOnlyValues(expr: Expr, refs: Set<number>): boolean {
  if (typeof expr !== "object") return true;
  const name = expr[0] as string;
  const first = expr[1];
  if (name === "valueOf" && typeof first === "object" && first[0] === "ref")
    return Boolean(refs.add(first[1] as number));
  const isContextual =
    name === "hook" || name === "ref" || name === "instr" || OPERATORS.get(name)?.context === "state";
  return !isContextual && expr.every((arg) => readsOnlyValues(arg, refs));
}

/** The operand whose constant value is all that an expression reads of a match, or -1. */
export function soleConstantOf(expr: Expr): Ref {
  const refs = new Set<Ref>();
  return readsOnlyValues(expr, refs) && refs.size === 1 ? [...refs][0] : -1;
}

/** A function of a match that depends on one constant alone, with its results kept by that. */
export class Remembered<Result> {
  private readonly slot: number;
  private readonly index: number;
  /** A constant's `small`, its value and its result. It has one place here, which others may take from it. */
  private readonly places = NO_PLACES.slice();

  constructor(
    ref: Ref,
    private readonly compute: (state: MatchState) => Result,
  ) {
    this.slot = slotOfRef(ref);
    this.index = indexOfRef(ref);
  }

  get(state: MatchState): Result {
    const literal = literalOf(state.operands[this.slot][this.index]);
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
