import { Property } from "./target/instr-desc.js";
import type { Instr } from "./instr.js";

export interface Edge {
  readonly block: Block;
  /** As MIR writes it, such as `0x40000000`; empty if not given. */
  readonly probability: string;
}

let walks = 0;

export class Block {
  first: Instr | null = null;
  last: Instr | null = null;
  successors: Edge[] = [];
  /** The input stated none, and ends the block with an instruction that the description lacks. */
  hasUnknownSuccessors = false;
  predecessors: Block[] = [];
  /** Physical registers as MIR writes them, with `$`. */
  liveIns: string[] = [];
  /** What follows `bb.N` in the label: the IR block's name, and attributes. */
  label = "";
  line = 0;
  /** `reversePostOrder` keeps its marks and its stack in the blocks, and so allocates nothing else. */
  walk = 0;
  edgesWalked = 0;
  walkedFrom: Block | null = null;
  /** Where the phis were last seen to end, so that many of them cost no more each. */
  private lastPhi: Instr | null = null;

  constructor(
    /** Dense within a function, so it can index an array. */
    readonly id: number,
    /** The N of `bb.N`. */
    readonly number: number,
  ) {}

  addSuccessor(block: Block, probability = ""): void {
    this.successors.push({ block, probability });
    block.predecessors.push(this);
  }

  /** The instructions as they are now; the block may change while the caller walks them. */
  instructions(): Instr[] {
    const all: Instr[] = [];
    for (let instr = this.first; instr; instr = instr.next) all.push(instr);
    return all;
  }

  firstNonPhi(): Instr | null {
    let known = this.lastPhi;
    while (known !== null && known.block === null) known = known.prev;
    let instr = known?.block === this && known.isPhi ? known : this.first;
    for (; instr?.isPhi; instr = instr.next) this.lastPhi = instr;
    return instr;
  }

  firstTerminator(): Instr | null {
    let found: Instr | null = null;
    for (let instr = this.last; instr?.has(Property.Terminator | Property.Debug); instr = instr.prev) {
      if (instr.has(Property.Terminator)) found = instr;
    }
    return found;
  }
}

/** Every block, each before its successors but for back edges. Unreachable blocks come last. */
export function reversePostOrder(blocks: readonly Block[]): Block[] {
  const walk = ++walks;
  const order = blocks.slice();
  let count = 0;
  for (let i = 0; i < blocks.length; i++) {
    const start = count;
    let block: Block | null = blocks[i];
    if (block.walk === walk) continue;
    block.walk = walk;
    block.edgesWalked = 0;
    block.walkedFrom = null;
    while (block !== null) {
      if (block.edgesWalked === block.successors.length) {
        order[count++] = block;
        block = block.walkedFrom;
        continue;
      }
      const next: Block = block.successors[block.edgesWalked++].block;
      if (next.walk === walk) continue;
      next.walk = walk;
      next.edgesWalked = 0;
      next.walkedFrom = block;
      block = next;
    }
    for (let low = start, high = count - 1; low < high; low++, high--) {
      const swapped = order[low];
      order[low] = order[high];
      order[high] = swapped;
    }
  }
  return order;
}

/** The instructions as they are now; the blocks may change while the caller walks them. */
export function instructionsOf(blocks: readonly Block[]): Instr[] {
  const all: Instr[] = [];
  for (const block of blocks) for (let instr = block.first; instr; instr = instr.next) all.push(instr);
  return all;
}
