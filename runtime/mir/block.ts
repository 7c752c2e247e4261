import { Property } from "../target/instr-desc.js";
import type { Instr } from "./instr.js";

export interface Edge {
  readonly block: Block;
  /** As MIR writes it, such as `0x40000000`; empty if not given. */
  readonly probability: string;
}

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
    let instr = this.first;
    while (instr?.isPhi) instr = instr.next;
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
  const seen = new Uint8Array(blocks.reduce((count, { id }) => Math.max(count, id + 1), 0));
  const order: Block[] = [];
  for (const root of blocks) {
    if (seen[root.id]) continue;
    seen[root.id] = 1;
    const finished: Block[] = [];
    const stack = [root];
    const nextEdge = [0];
    while (stack.length > 0) {
      const top = stack.length - 1;
      const { successors } = stack[top];
      if (nextEdge[top] === successors.length) {
        finished.push(stack[top]);
        stack.pop();
        nextEdge.pop();
        continue;
      }
      const { block } = successors[nextEdge[top]++];
      if (seen[block.id]) continue;
      seen[block.id] = 1;
      stack.push(block);
      nextEdge.push(0);
    }
    for (let i = finished.length - 1; i >= 0; i--) order.push(finished[i]);
  }
  return order;
}
