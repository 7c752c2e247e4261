/** Questions about what is inside and what leaves a loop, whose cost does not grow with the depth of nesting. */
import type { Block } from "../../mir/index.js";
import type { Loop, Loops } from "./loops.js";
import { Subtrees } from "./subtrees.js";

const NONE: readonly Loop[] = [];

export class LoopNest {
  /** Each comes after the one that holds it. */
  readonly all: Loop[] = [];
  /** By the header's id: 1 more than a loop's place in `all`. Node 0 stands for the function. */
  private readonly nodes: Int32Array;
  private readonly subtrees: Subtrees;

  /** `order` is a reverse post-order. */
  constructor(
    private readonly loops: Loops,
    order: readonly Block[],
    numBlocks: number,
  ) {
    this.nodes = new Int32Array(numBlocks);
    for (const block of order) {
      const loop = loops.loopOf(block);
      if (loop?.header === block) this.nodes[block.id] = this.all.push(loop);
    }
    this.subtrees = new Subtrees(Int32Array.from([0, ...this.all.map(({ parent }) => this.nodeOf(parent))]));
  }

  contains(loop: Loop, block: Block): boolean {
    return this.subtrees.holds(this.nodeOf(loop), this.nodeOf(this.loops.loopOf(block)));
  }

  /** The loops that hold `from` and not `to`, innermost first. */
  left(from: Block, to: Block): readonly Loop[] {
    let loop = this.loops.loopOf(from);
    if (loop === null || this.contains(loop, to)) return NONE;
    const left: Loop[] = [];
    for (; loop !== null && !this.contains(loop, to); loop = loop.parent) left.push(loop);
    return left;
  }

  private nodeOf(loop: Loop | null): number {
    return loop === null ? 0 : this.nodes[loop.header.id];
  }
}
