/**
 * Finds where lanes that part at a branch meet again, and which loops they leave at different times. Each edge out of the
 * branch starts a label, labels flow forward one loop at a time, and a block that two labels reach is a join.
 */
import { Dominators } from "../../analysis/cfg/dominators.js";
import { LoopNest } from "../../analysis/cfg/loop-nest.js";
import { Loops, type Loop } from "../../analysis/cfg/loops.js";
import { reversePostOrder, type Block, type MachineFunction } from "../../mir/index.js";

/** A block, and the label of the lanes that are about to enter it. */
type Arrival = readonly [block: Block, label: object];

const MAX_EXITS = 16;

export class Joins {
  readonly joins = new Set<Block>();
  readonly divergentLoops = new Set<Loop>();
  readonly nest: LoopNest;
  private readonly loops: Loops;
  private readonly order: Block[];
  private readonly rank: Int32Array;
  /** Where each edge that leaves a loop goes. */
  private readonly loopExits = new Map<Loop, Block[]>();
  /** By block id: where a label goes once it has passed all that the block dominates in its loop. Null if to many. */
  private readonly exits: (Block[] | null)[];
  private readonly isIrreducible: boolean;

  constructor(
    fn: MachineFunction,
    private readonly onJoin: (block: Block) => void,
    private readonly onDivergentLoop: (loop: Loop) => void,
  ) {
    const dominators = new Dominators(fn);
    this.loops = new Loops(fn, dominators);
    this.order = reversePostOrder(fn.blocks);
    this.nest = new LoopNest(this.loops, this.order, fn.numBlocks);
    this.rank = new Int32Array(fn.numBlocks);
    this.order.forEach((block, index) => {
      this.rank[block.id] = index;
      for (const { block: to } of block.successors) {
        for (const loop of this.nest.left(block, to))
          if (!this.loopExits.get(loop)?.push(to)) this.loopExits.set(loop, [to]);
      }
    });
    this.isIrreducible = this.order.some((from) =>
      from.successors.some(({ block }) => this.rank[block.id] <= this.rank[from.id] && !this.isBackEdge(from, block)),
    );
    this.exits = new Array<Block[] | null>(fn.numBlocks).fill(null);
    for (const block of this.order.toReversed())
      if (dominators.isReachable(block)) this.exits[block.id] = this.exitsOf(block, dominators);
  }

  /** Whether the way from `from` to `to` leaves a loop that lanes leave at different times. */
  leavesDivergentLoop(from: Block, to: Block): boolean {
    for (let loop = this.loops.loopOf(from); loop && !this.nest.contains(loop, to); loop = loop.parent) {
      if (this.divergentLoops.has(loop)) return true;
    }
    return false;
  }

  addDivergentBranch(branch: Block): void {
    if (this.isIrreducible) {
      // A cycle with two entries has no iteration to count by, so nothing that merges can be trusted.
      if (this.joins.size > 0) return;
      for (const block of this.order) this.addJoin(block);
      for (const loop of this.nest.all) this.addLoop(loop);
      return;
    }
    let arrivals = [...new Set(branch.successors.map(({ block }) => block))].map((block): Arrival => [block, {}]);
    for (let loop = this.loops.loopOf(branch); arrivals.length > 1; loop = loop?.parent ?? null) {
      arrivals = this.flow(arrivals, loop);
    }
  }

  /** Carries labels through one iteration of `loop`, or through the rest of the function. Returns those that leave. */
  private flow(arrivals: readonly Arrival[], loop: Loop | null): Arrival[] {
    const frontier = new Map<Block, object>();
    const repeating = new Set<object>();
    const leaving: Arrival[] = [];
    const arrive = (block: Block, label: object): void => {
      if (block === loop?.header) repeating.add(label);
      else if (loop && !this.nest.contains(loop, block)) leaving.push([block, label]);
      else if ((frontier.get(block) ?? label) === label) frontier.set(block, label);
      else frontier.set(this.addJoin(block), block);
    };
    for (const [block, label] of arrivals) arrive(block, label);
    while (frontier.size > (repeating.size + leaving.length > 0 ? 0 : 1)) {
      const [block, label] = [...frontier].reduce((a, b) => (this.rank[a[0].id] < this.rank[b[0].id] ? a : b));
      frontier.delete(block);
      for (const next of this.exits[block.id] ?? block.successors.map((edge) => edge.block)) {
        const repeatsInnerLoop = this.isBackEdge(block, next) && this.loops.depthOf(next) > (loop?.depth ?? 0);
        if (!repeatsInnerLoop) arrive(next, label);
      }
    }
    if (!loop) return [];
    if (repeating.size > 1) this.addJoin(loop.header);
    const someStayBehind = leaving.some(([, label]) => repeating.size > (repeating.has(label) ? 1 : 0));
    if (!someStayBehind) return leaving;
    if (!this.addLoop(loop)) return [];
    return (this.loopExits.get(loop) ?? []).map((block): Arrival => [block, {}]);
  }

  /** No other label can enter what a block dominates. Passing over that keeps nested branches from costing their square. */
  private exitsOf(start: Block, dominators: Dominators): Block[] | null {
    const own = this.loops.loopOf(start);
    const loop = own?.header === start ? own.parent : own;
    const reached = new Set(start.successors.map(({ block }) => block));
    const exits: Block[] = [];
    for (const block of reached) {
      if (block === start) continue;
      const isInside = dominators.dominates(start, block) && (!loop || this.nest.contains(loop, block));
      const further = isInside ? this.exits[block.id] : [];
      if (!further || (!isInside && exits.push(block) > MAX_EXITS)) return null;
      for (const next of further) reached.add(next);
    }
    return exits;
  }

  private isBackEdge(from: Block, to: Block): boolean {
    const loop = this.loops.loopOf(to);
    return loop?.header === to && this.nest.contains(loop, from);
  }

  private addJoin(block: Block): Block {
    if (!this.joins.has(block)) {
      this.joins.add(block);
      this.onJoin(block);
    }
    return block;
  }

  private addLoop(loop: Loop): boolean {
    if (this.divergentLoops.has(loop)) return false;
    this.divergentLoops.add(loop);
    this.onDivergentLoop(loop);
    return true;
  }
}
