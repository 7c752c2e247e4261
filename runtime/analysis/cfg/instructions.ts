import type { Block } from "../../mir/block.js";
import type { Instr } from "../../mir/instr.js";

/** The instructions as they are now; the blocks may change while the caller walks them. */
export function instructionsOf(blocks: readonly Block[]): Instr[] {
  const all: Instr[] = [];
  for (const block of blocks) for (let instr = block.first; instr; instr = instr.next) all.push(instr);
  return all;
}
