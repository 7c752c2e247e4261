/** Most expressions of a selector are about one immediate, and programs use the same few again and again. */
import type { MatchState } from "../match/state.js";
import { indexOfRef, slotOfRef, type Ref } from "../match/tables.js";
import { literalOf } from "../../mir/constants.js";
import { NOT_SMALL } from "../../mir/operands.js";
import type { Expr } from "./expr.js";
import { OPERATORS } from "./operators/index.js";
import { keyOf } from "./operators/instructions.js";

const enum Places {
  /** A constant's `small`, its value, its type and its result. */
  Size = 4,
  FewestBits = 5,
  MostBits = 12,
  TypeShift = 16,
  GoldenRatio = 0x9e3779b1 | 0,
}

function emptyPlaces(bits: number): unknown[] {
  return new Array<unknown>(Places.Size << bits).fill(null);
}

/** How an expression can read an operand and yet be remembered. */
type Reader = "valueOf" | "keyOf" | "typeOf";

/** The operand that an expression just reads, or -1. */
export function operandRead(expr: Expr, reader: Reader): Ref {
  const operand = typeof expr === "object" && expr[0] === reader ? expr[1] : 0;
  return typeof operand === "object" && operand[0] === "ref" ? (operand[1] as Ref) : -1;
}

/** Adds the operands that an expression reads in that way. False if it reads anything else of the match. */
function readsOnly(expr: Expr, reader: Reader, refs: Set<Ref>): boolean {
  if (typeof expr !== "object") return true;
  const ref = Math.max(operandRead(expr, reader), reader === "valueOf" ? operandRead(expr, "typeOf") : -1);
  if (ref >= 0) return Boolean(refs.add(ref));
  const name = expr[0] as string;
  if (name === "hook" || name === "ref" || name === "instr" || OPERATORS.get(name)?.context === "state") return false;
  for (let i = 1; i < expr.length; i++) if (!readsOnly(expr[i], reader, refs)) return false;
  return true;
}

/** The operand whose constant value and type, or whose key, is all that an expression reads of a match; or -1. */
export function soleOperandOf(expr: Expr, reader: Reader): Ref {
  const refs = new Set<Ref>();
  return readsOnly(expr, reader, refs) && refs.size === 1 ? [...refs][0] : -1;
}

/** Most do not, and their results then serve a constant in every type. */
export function readsType(expr: Expr): boolean {
  return typeof expr === "object" && (expr[0] === "typeOf" || expr.some(readsType));
}

/** The same function of a match, for one that depends on an operand's key alone, such as a comparison's predicate. */
export function rememberedByKey<Result>(ref: Ref, compute: (state: MatchState) => Result): typeof compute {
  const [slot, index] = [slotOfRef(ref), indexOfRef(ref)];
  const results = new Map<string, Result>();
  return (state) => {
    const key = keyOf(state.operands[slot][index]);
    let result = results.get(key);
    if (result === undefined) results.set(key, (result = compute(state)));
    return result;
  };
}

/** `compute`, which evaluates `expr`; with its results kept if that depends on one constant alone. */
export function rememberedIfPossible<Result>(expr: Expr, compute: (state: MatchState) => Result): typeof compute {
  const ref = soleOperandOf(expr, "valueOf");
  if (ref < 0) return compute;
  const remembered = new Remembered(ref, readsType(expr), compute);
  return (state) => remembered.get(state);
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
    private readonly isByType: boolean,
    private readonly compute: (state: MatchState) => Result,
  ) {
    this.slot = slotOfRef(ref);
    this.index = indexOfRef(ref);
  }

  get(state: MatchState): Result {
    const operand = state.operands[this.slot][this.index];
    const literal = literalOf(operand);
    if (literal === null) return this.compute(state);
    const { places } = this;
    const type = this.isByType && operand.isVReg === true ? operand.type.id : -1;
    const key = literal.small;
    const at = this.placeOf(key, type);
    const isHeld =
      places[at] === key && places[at + 2] === type && (key > NOT_SMALL || places[at + 1] === literal.value);
    return isHeld ? (places[at + 3] as Result) : this.keep(key, literal.value, type, this.compute(state));
  }

  private placeOf(key: number, type: number): number {
    return Places.Size * (Math.imul(key ^ (type << Places.TypeShift), Places.GoldenRatio) >>> (32 - this.bits));
  }

  private keep(key: number, value: bigint, type: number, result: Result): Result {
    if (++this.misses > 1 << (this.bits - 1) && this.bits < Places.MostBits) this.grow();
    const { places } = this;
    const at = this.placeOf(key, type);
    places[at] = key;
    places[at + 1] = value;
    places[at + 2] = type;
    return (places[at + 3] = result);
  }

  private grow(): void {
    const former = this.places;
    this.places = emptyPlaces((this.bits += 2));
    for (let from = 0; from < former.length; from += Places.Size) {
      if (former[from] === null) continue;
      const at = this.placeOf(former[from] as number, former[from + 2] as number);
      for (let i = 0; i < Places.Size; i++) this.places[at + i] = former[from + i];
    }
  }
}
