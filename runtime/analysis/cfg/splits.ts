import type { Instr, MachineFunction } from "../../mir/index.js";

const MOST_IN_A_BLOCK = 32;

/**
 * Splitting a block moves all that follows, so many splits from the top down would cost their square. Takes, in layout
 * order, the instructions before which a pass may split, and cuts a block that has many into ones that fall through.
 */
export function prepareSplits(fn: MachineFunction, places: readonly Instr[]): void {
  let count = 0;
  for (let i = places.length - 1; i > 0; i--) {
    const { block } = places[i];
    count = block === places[i - 1].block ? count + 1 : 0;
    if (block === null || count < MOST_IN_A_BLOCK) continue;
    const tail = fn.splitBlock(block, places[i]);
    block.addSuccessor(tail);
    count = 0;
  }
}
