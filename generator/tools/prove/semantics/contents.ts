/** What a register holds: bits, and for each lane whether it is poison. */
import { scalar, type LLT } from "../../../../runtime/mir/index.js";
import { concat, extract, ite, or } from "../terms/build.js";
import { split } from "../terms/counts.js";
import { FALSE, type Term } from "../terms/term.js";

export interface Contents {
  readonly type: LLT;
  readonly lanes: readonly Term[];
  readonly poison: readonly Term[];
  /** The result of float arithmetic, where one NaN is as good as another. */
  readonly isFloat?: boolean;
  /** But only a quiet one. */
  readonly isQuiet?: boolean;
}

export function valueFrom(bits: Term, type: LLT = scalar(bits.width)): Contents {
  const lanes = split(bits, type.bits);
  return { type, lanes, poison: lanes.map(() => FALSE) };
}

export function bitsIn({ lanes }: Contents): Term {
  return concat(lanes);
}

/** Values side by side, the first lowest, read as a `type` from the bit `low` up. Poison spreads to whole lanes. */
export function regroup(parts: readonly Contents[], type: LLT, low = 0): Contents {
  if (parts.length === 1 && low === 0 && parts[0].type.shape === type.shape) return { ...parts[0], type };
  const lanes = parts.flatMap((part) => part.lanes);
  const poisonOfBit = parts.flatMap((part) => part.poison.flatMap((bit) => new Array<Term>(part.type.bits).fill(bit)));
  const poison = Array.from({ length: type.lanes }, (_, lane) => {
    const from = low + lane * type.bits;
    return or(...new Set(poisonOfBit.slice(from, from + type.bits)));
  });
  return { type, lanes: split(extract(concat(lanes), low, type.size), type.bits), poison };
}

export function laneOf({ type, lanes, poison }: Contents, index: number): Contents {
  return { type: type.element, lanes: [lanes[index]], poison: [poison[index]] };
}

/** `a` where the condition holds, else `b`. */
export function choose(condition: Term, a: Contents, b: Contents): Contents {
  const pick = (left: readonly Term[], right: readonly Term[]): Term[] =>
    left.map((x, i) => ite(condition, x, right[i]));
  return { type: a.type, lanes: pick(a.lanes, b.lanes), poison: pick(a.poison, b.poison) };
}

export function isAnyPoison(...values: Contents[]): Term {
  return or(...values.flatMap(({ poison }) => poison));
}

export function poisonedIf(condition: Term, value: Contents): Contents {
  return { ...value, poison: value.poison.map((own) => or(own, condition)) };
}
