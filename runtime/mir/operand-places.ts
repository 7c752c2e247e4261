/** Where registers stand among very many operands, such as a phi's after a large switch, so that none is searched for. */
import { regOf, type Operand, type VReg } from "./operands.js";

export const enum Places {
  /** Up to so many operands are searched. */
  Searched = 32,
}

type Index = Map<VReg, number[]>;

const indexes = new WeakMap<readonly Operand[], Index>();

/** Every place of `reg`, and perhaps some former ones. */
export function placesOf(ops: readonly Operand[], reg: VReg): readonly number[] {
  let index = indexes.get(ops);
  if (index === undefined) {
    indexes.set(ops, (index = new Map()));
    for (let place = 0; place < ops.length; place++) add(index, ops, place);
  }
  return index.get(reg) ?? [];
}

/** To be called when the operand in a place has changed. */
export function notePlace(ops: readonly Operand[], place: number): void {
  const index = indexes.get(ops);
  if (index !== undefined) add(index, ops, place);
}

function add(index: Index, ops: readonly Operand[], place: number): void {
  const reg = regOf(ops[place]);
  if (reg !== null && !index.get(reg)?.push(place)) index.set(reg, [place]);
}
