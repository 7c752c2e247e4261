import { expect } from "chai";
import { Builder, MirFile, Op, s32, uniformityOf, type MachineFunction } from "../../../../runtime/index.js";
import { Random } from "../../../support/random.js";
import { mirFunction, toyTarget } from "../../../support/toy-target.js";

const SOURCES = `
  def int_lane : Intrinsic<[llvm_i32_ty], [], [IntrNoMem]>;
  def int_first : Intrinsic<[llvm_i32_ty], [llvm_i32_ty], [IntrNoMem, IntrConvergent]>;
  def : SourceOfDivergence<[], [int_lane]>;
  def : SourceOfDivergence<[G_LOAD], when = [Where<(isEq (memorySpaceOf), 5)>]>;
  def : AlwaysUniform<[], [int_first]>;
  def : BankUniformity<[Ints], [Reals]>;`;

const ENTRY = `bb.0:
  %u:_(s32) = COPY $r0
  %v:_(s32) = COPY $r1
  %lane:_(s32) = G_INTRINSIC intrinsic(@llvm.lane)`;

describe("uniformity", () => {
  let target;
  before(() => (target = toyTarget(SOURCES)));

  const read = (body: string) =>
    [...new MirFile(mirFunction(`${ENTRY}\n${body}`)).functions(() => target.subtarget())][0];
  const resultsOf = (fn: MachineFunction) =>
    fn.blocks.flatMap((block) => block.instructions()).flatMap((instr) => (instr.numDefs ? [instr.reg(0)] : []));
  const divergentIn = (body: string) => {
    const fn = read(body);
    return resultsOf(fn).flatMap((reg) => (reg.name !== "lane" && uniformityOf(fn).isDivergent(reg) ? [reg.name] : []));
  };

  it("starts at the declared sources, and stops at what is always uniform", () => {
    const body = `%sum:_(s32) = G_ADD %u, %lane
      %first:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.first), %sum
      %twice:_(s32) = G_ADD %first, %first
      %real:_(s32) = COPY $f0
      %p:_(p0) = G_INTTOPTR %u
      %shared:_(s32) = G_LOAD %p :: (load (s32))
      %own:_(s32) = G_LOAD %p :: (load (s32), addrspace 5)`;
    expect(divergentIn(body)).to.deep.equal(["sum", "real", "own"]);
  });

  const diamond = (condition: string) => `G_BRCOND ${condition}, %bb.2
    bb.1:
    bb.2:
    %differs:_(s32) = G_PHI %u, %bb.0, %v, %bb.1
    %agrees:_(s32) = G_PHI %u, %bb.0, %u, %bb.1`;
  it("reaches the phis of a divergent join", () => expect(divergentIn(diamond("%lane"))).to.deep.equal(["differs"]));
  it("leaves the phis of a uniform join", () => expect(divergentIn(diamond("%u"))).to.deep.equal([]));

  const loop = (condition: string) => `bb.1:
    %i:_(s32) = G_PHI %u, %bb.0, %next, %bb.1
    %next:_(s32) = G_ADD %i, %v
    G_BRCOND ${condition}, %bb.1
    bb.2:
    %after:_(s32) = G_ADD %next, %u
    %invariant:_(s32) = G_ADD %u, %u`;
  it("reaches what leaves a divergent loop, but not its counter", () =>
    expect(divergentIn(loop("%lane"))).to.deep.equal(["after"]));
  it("leaves what leaves a uniform loop", () => expect(divergentIn(loop("%next"))).to.deep.equal([]));

  it("sees lanes leave an inner loop straight for the outer one's header", () => {
    const body = `bb.1:
      %seen:_(s32) = G_PHI %u, %bb.0, %next, %bb.3
      bb.2:
      %i:_(s32) = G_PHI %u, %bb.1, %next, %bb.4
      %next:_(s32) = G_ADD %i, %v
      G_BRCOND %lane, %bb.4
      bb.3:
      G_BRCOND %u, %bb.1
      bb.4:
      G_BR %bb.2`;
    expect(divergentIn(body)).to.include("seen");
  });

  it("takes linear time over nested branches", () => {
    const depth = 10_000;
    const down = Array.from({ length: depth }, (_, i) => `G_BRCOND %lane, %bb.${2 * depth - i}\nbb.${i + 1}:`);
    const phi = (i: number) => `%p${i}:_(s32) = G_PHI %u, %bb.${depth + i}, %v, %bb.${depth - i - 1}`;
    const fn = read([...down, ...down.map((_, i) => `bb.${depth + i + 1}:\n${phi(i)}`)].join("\n"));
    const uniformity = uniformityOf(fn);
    expect(resultsOf(fn).filter((reg) => uniformity.isDivergent(reg))).to.have.length(depth + 1);
    expect(fn.blocks.filter((block) => uniformity.hasDivergentBranch(block))).to.have.length(depth);
  });

  it("takes loops nested thousands deep, of which only every other one is divergent", () => {
    const depth = 4000;
    const levels = Array.from({ length: depth }, (_, i) => i + 1);
    const headers = levels.map((i) => `bb.${i}:\n%in${i}:_(s32) = G_ADD %u, %v`);
    const latch = (i: number) => `bb.${2 * depth + 1 - i}:
      %out${i}:_(s32) = G_ADD %in${Math.min(i + 1, depth)}, %u
      G_BRCOND ${i % 2 ? "%lane" : "%u"}, %bb.${i}`;
    const body = [...headers, ...levels.toReversed().map(latch), `bb.${2 * depth + 1}:`].join("\n");
    const afterDivergentLoop = levels.filter((i) => i % 2 === 0 && i < depth).map((i) => `out${i}`);
    expect(divergentIn(body)).to.eql(afterDivergentLoop.toReversed());
  });

  it("answers for registers that are made later", () => {
    const fn = read(loop("%lane"));
    const regs = Object.fromEntries(resultsOf(fn).map((reg) => [reg.name, reg]));
    const uniformity = uniformityOf(fn);
    const doubled = (at: string, of: string) => {
      const builder = new Builder(fn).after(regs[at].def);
      return builder.op(Op.G_ADD, s32, builder.copy(s32, regs[of]), regs.u);
    };
    const made = [doubled("next", "next"), doubled("next", "lane"), doubled("after", "next")];
    expect(made.map((reg) => uniformity.isDivergent(reg))).to.deep.equal([false, true, true]);
  });

  // Each block starts with a phi that is %u from its first predecessor and %v from the others. In a graph without
  // cycles, lanes that part at a block meet at another exactly if two ways between them share no block.
  it("finds exactly the joins of random graphs", () => {
    for (let seed = 0; seed < 60; seed++) {
      const random = new Random(seed);
      const count = 8;
      const onward = (from: number) => from + 1 + random.below(count - from - 1);
      const edges = Array.from({ length: count }, (_, at) =>
        at < count - 1 ? [...new Set([at + 1, onward(at)])] : [],
      );
      const parting = random.below(count - 2);
      const ways = (from: number, to: number): number[][] =>
        from === to ? [[]] : edges[from].flatMap((next) => ways(next, to).map((rest) => [next, ...rest]));
      const meets = (to: number) =>
        ways(parting, to).some((a, i, all) =>
          all.some((b, j) => i < j && a.filter((at) => b.includes(at)).length === 1),
        );
      const blocks = edges.map((successors, at) => {
        const from = edges.flatMap((others, other) => (others.includes(at) ? [other] : []));
        const phi = `bb.${at}:\n%p${at}:_(s32) = G_PHI ${from.map((other, i) => `${i ? "%v" : "%u"}, %bb.${other}`).join(", ")}`;
        const branch = successors.length > 1 ? `G_BRCOND ${at === parting ? "%lane" : "%u"}, %bb.${successors[1]}` : "";
        return `${at > 0 ? phi : ""}\n${branch}`;
      });
      const joins = edges.flatMap((_, at) => (at > parting && meets(at) ? [`p${at}`] : []));
      expect(divergentIn(blocks.join("\n")), `seed ${seed}`).to.deep.equal(joins);
    }
  });
});
