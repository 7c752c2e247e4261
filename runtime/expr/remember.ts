/** Most expressions of a selector are about one immediate, and programs use the same few again and again. */
import type { MatchState } from "../match/state.js";
import { indexOfRef, slotOfRef, type Ref } from "../match/tables.js";
import { literalOf } from "../mir/constants.js";
import { NOT_SMALL } from "../mir/operands.js";
import type { Expr } from "./expr.js";
import { OPERATORS } from "./operators/index.js";

const enum Places {
  /** A constant's `small`, its value and its result. */
  Size = 3,
  FewestBits = 4,
  MostBits = 12,
  GoldenRatio = 0x9e3779b1 | 0,
}

function emptyPlaces(bits: number): unknown[] {
  return new Array<unknown>(Places.Size << bits).fill(null);
}

/** The operand whose constant value an expression is, or -1. */
export function literalRefOf(expr: Expr): Ref {
  const operand = typeof expr === "object" && expr[0] === "valueOf" ? expr[1] : 0;
  return typeof operand === "object" && operand[0] === "ref" ? (operand[1] as Ref) : -1;
}

/** Adds the operands whose values an expression reads. False if it reads anything else of the match. */
function readsOnlyValues(expr: Expr, refs: Set<number>): boolean {
  if (typeof expr !== "object") return true;
  const name = expr[0] as string;
  if (literalRefOf(expr) >= 0) return Boolean(refs.add(literalRefOf(expr)));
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
  private bits: number = Places.FewestBits;
  /** A constant has one place here, which others may take from it. A `Map` would miss the processor's cache more. */
  private places = emptyPlaces(Places.FewestBits);
  private misses = 0;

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
    const at = this.placeOf(key);
    const isHeld = places[at] === key && (key > NOT_SMALL || places[at + 1] === literal.value);
    return isHeld ? (places[at + 2] as Result) : this.keep(literal.small, literal.value, this.compute(state));
  }

  private placeOf(key: number): number {
    return Places.Size * (Math.imul(key | 0, Places.GoldenRatio) >>> (32 - this.bits));
  }

  private keep(key: number, value: bigint, result: Result): Result {
    if (++this.misses > 1 << (this.bits - 1) && this.bits < Places.MostBits) this.grow();
    const { places } = this;
    const at = this.placeOf(key);
    places[at] = key;
    places[at + 1] = value;
    return (places[at + 2] = result);
  }

  private grow(): void {
    const former = this.places;
    this.places = emptyPlaces((this.bits += 2));
    for (let from = 0; from < former.length; from += Places.Size) {
      if (former[from] === null) continue;
      const at = this.placeOf(former[from] as number);
      for (let i = 0; i < Places.Size; i++) this.places[at + i] = former[from + i];
    }
  }
}
