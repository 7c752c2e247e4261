import { expect } from "chai";
import { LoopNest } from "../../runtime/analysis/cfg/loop-nest.js";
import {
  Builder,
  Dominators,
  instructionsOf,
  Loops,
  MachineFunction,
  MachineModule,
  prepareSplits,
  reversePostOrder,
  s32,
} from "../../runtime/index.js";
import { forAll, Random } from "../support/random.js";
import { toyTarget } from "../support/toy-target.js";

const subtarget = toyTarget().subtarget();

function graph(count: number, edges: number[][]) {
  const fn = new MachineFunction("f", subtarget, new MachineModule());
  for (let i = 0; i < count; i++) fn.addBlock();
  for (const [from, to] of edges) fn.blocks[from].addSuccessor(fn.blocks[to]);
  return fn;
}

function reaches(from, to, avoided): boolean {
  const seen = new Set(from === avoided ? [] : [from]);
  for (const block of seen) for (const edge of block.successors) if (edge.block !== avoided) seen.add(edge.block);
  return seen.has(to);
}

describe("the control-flow analyses", () => {
  it("find the dominators that the definition gives, on random graphs", () => {
    forAll(5, 300, (random) => {
      const count = 2 + random.below(10);
      const fn = graph(
        count,
        Array.from({ length: 2 * count }, () => [random.below(count), random.below(count)]),
      );
      const dominators = new Dominators(fn);
      const matrix = (test) => fn.blocks.map((above) => fn.blocks.map((below) => test(above, below)));
      expect(matrix((a, b) => dominators.dominates(a, b))).to.eql(matrix((a, b) => !reaches(fn.blocks[0], b, a)));
    });
  });

  it("count nested loops", () => {
    const fn = graph(7, [
      [0, 1],
      [1, 2],
      [2, 3],
      [3, 3],
      [3, 4],
      [4, 2],
      [4, 5],
      [5, 1],
      [5, 6],
    ]);
    const loops = new Loops(fn);
    expect(fn.blocks.map((block) => loops.depthOf(block))).to.eql([0, 1, 2, 3, 2, 1, 0]);
  });

  it("find the loops that a way leaves, on random graphs", () => {
    let deepest = 0;
    forAll(6, 300, (random) => {
      const count = 4 + random.below(12);
      const chain = Array.from({ length: count - 1 }, (_, i) => [i, i + 1]);
      const back = Array.from({ length: 4 }, () => random.below(count)).map((from) => [from, random.below(from + 1)]);
      const fn = graph(count, [...chain, ...back]);
      const loops = new Loops(fn);
      const nest = new LoopNest(loops, reversePostOrder(fn.blocks), fn.numBlocks);
      const outward = (loop) => (loop ? [loop.header.id, ...outward(loop.parent)] : []);
      for (const from of fn.blocks) {
        for (const to of fn.blocks) {
          const left = outward(loops.loopOf(from)).filter((id) => !outward(loops.loopOf(to)).includes(id));
          expect(nest.left(from, to).map(({ header }) => header.id)).to.eql(left);
          deepest = Math.max(deepest, left.length);
        }
      }
    });
    expect(deepest).to.be.above(2);
  });

  it("take a chain of 100,000 blocks", () => {
    const count = 100_000;
    const fn = graph(
      count,
      Array.from({ length: count - 1 }, (_, i) => [
        [i, i + 1],
        [i + 1, 0],
      ]).flat(),
    );
    expect(new Loops(fn).depthOf(fn.blocks[count - 1])).to.equal(1);
    expect(reversePostOrder(fn.blocks).at(-1)).to.equal(fn.blocks[count - 1]);
  });
});

describe("preparing to split", () => {
  it("cuts only a block with many places, and keeps its instructions, its successors and their phis", () => {
    const fn = graph(3, [
      [0, 1],
      [1, 2],
    ]);
    const [few, many, end] = fn.blocks;
    const builder = new Builder(fn);
    const fill = (block, count) => Array.from({ length: count }, (_, i) => builder.atEnd(block).constant(s32, i).def);
    const places = [...fill(few, 32), ...fill(many, 70)];
    const phi = builder.atEnd(end).phi(s32, [[places[40].reg(0), many]]).def;
    prepareSplits(fn, places);
    expect(fn.blocks.map((block) => block.instructions().length)).to.eql([32, 6, 32, 32, 1]);
    expect(instructionsOf(fn.blocks)).to.have.ordered.members([...places, phi]);
    const successors = fn.blocks.map((block) => block.successors.map((edge) => fn.blocks.indexOf(edge.block)));
    expect(successors).to.eql([[1], [2], [3], [4], []]);
    expect(phi.operand(2, "block").value).to.equal(fn.blocks[3]);
  });
});

describe("the end of a block's phis", () => {
  it("is found again after any edit, on random ones", () => {
    const random = new Random(11);
    const fn = graph(2, []);
    const builder = new Builder(fn);
    for (let round = 0; round < 2000; round++) {
      const [block, other] = random.below(2) ? fn.blocks : fn.blocks.toReversed();
      const all = block.instructions();
      const phis = all.filter((instr) => instr.isPhi);
      const end = all[phis.length] ?? null;
      expect(block.firstNonPhi() === end, `round ${round}`).to.equal(true);
      const phi = phis[random.below(phis.length + 1)];
      const edit = random.below(6);
      if (edit < 3) builder.at(block, phi ?? end).phi(s32, []);
      else if (!phi) builder.at(block, end).constant(s32, 0);
      else if (edit === 3) fn.move(phi, other, other.first);
      else if (edit === 4) for (const erased of phis.slice(-2).reverse()) fn.erase(erased);
      else fn.setOpcode(phis.at(-1), fn.target.desc("G_IMPLICIT_DEF"));
    }
  });
});
