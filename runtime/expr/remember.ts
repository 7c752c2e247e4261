/** Most expressions of a selector are about one immediate, and programs use the same few again and again. */
import type { MatchState } from "../match/state.js";
import { indexOfRef, slotOfRef, type Ref } from "../match/tables.js";
import { literalOf } from "../mir/constants.js";
import { NOT_SMALL, type ImmOperand } from "../mir/operands.js";
import type { Expr } from "./expr.js";
import { OPERATORS } from "./operators/index.js";

const MAX_REMEMBERED = 4096;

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

interface Entry<Result> {
  readonly literal: ImmOperand;
  readonly result: Result;
}

/** A function of a match that depends on one constant alone, with its results kept by that. */
export class Remembered<Result> {
  private readonly slot: number;
  private readonly index: number;
  /** By the constant's `small`. */
  private readonly entries = new Map<number, Entry<Result>>();
  private latest: Entry<Result> | null = null;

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
    const { latest, entries } = this;
    if (latest !== null && latest.literal === literal) return latest.result;
    let entry = entries.get(literal.small);
    if (entry === undefined || (literal.small <= NOT_SMALL && entry.literal.value !== literal.value)) {
      if (entries.size === MAX_REMEMBERED) entries.clear();
      entries.set(literal.small, (entry = { literal, result: this.compute(state) }));
    }
    return (this.latest = entry).result;
  }
}
