/** Questions about what is inside and what leaves a loop, whose cost does not grow with the depth of nesting. */
import type { Block } from "../mir/block.js";
import type { Loop, Loops } from "./loops.js";

const NONE: readonly Loop[] = [];

export class LoopNest {
  /** Each comes after the one that holds it. */
  readonly all: Loop[] = [];
  /** By the header's id: a loop and those inside it are the interval from `start` of length `size`. */
  private readonly start: Int32Array;
  private readonly size: Int32Array;

  /** `order` is a reverse post-order. */
  constructor(
    private readonly loops: Loops,
    order: readonly Block[],
    numBlocks: number,
  ) {
    for (const block of order) {
      const loop = loops.loopOf(block);
      if (loop?.header === block) this.all.push(loop);
    }
    const size = (this.size = new Int32Array(numBlocks).fill(1));
    for (const { header, parent } of this.all.toReversed()) if (parent) size[parent.header.id] += size[header.id];
    const start = (this.start = new Int32Array(numBlocks));
    const taken = new Int32Array(numBlocks).fill(1);
    let outermost = 0;
    for (const { header, parent } of this.all) {
      start[header.id] = parent ? start[parent.header.id] + taken[parent.header.id] : outermost;
      if (parent) taken[parent.header.id] += size[header.id];
      else outermost += size[header.id];
    }
  }

  contains({ header }: Loop, block: Block): boolean {
    const inner = this.loops.loopOf(block);
    const offset = inner === null ? -1 : this.start[inner.header.id] - this.start[header.id];
    return offset >= 0 && offset < this.size[header.id];
  }

  /** The loops that hold `from` and not `to`, innermost first. */
  left(from: Block, to: Block): readonly Loop[] {
    let loop = this.loops.loopOf(from);
    if (loop === null || this.contains(loop, to)) return NONE;
    const left: Loop[] = [];
    for (; loop !== null && !this.contains(loop, to); loop = loop.parent) left.push(loop);
    return left;
  }
}
