import { expect } from "chai";
import {
  compileMir,
  GAnyCmp,
  GAnyLoad,
  GIntrinsic,
  GMergeLike,
  GPhi,
  GStore,
  MirFile,
} from "../../../../runtime/index.js";
import { bodyLines, mirFunction, toyTarget } from "../../../support/toy-target.js";

const RULES = `
  def int_first : Intrinsic<[llvm_anyint_ty], [LLVMMatchType<0>], [IntrNoMem, IntrConvergent]>;
  def FIRST : Op<(ins Word:$a)> { let isConvergent = true; }
  def JNZ : Op<(ins Word:$a, unknown:$to), (outs)> { let isTerminator = true; }
  def : Pat<(i32 (int_first Word:$a)), (FIRST $a)>;
  def : Pat<(brcond i32:$a, bb:$to), (JNZ $a, $to)>;
  def : Legalize<[G_BRCOND, G_MERGE_VALUES, G_UNMERGE_VALUES], [Legal]>;
  def : LegalizeIntrinsics<[int_first], [LegalFor<[i32]>, MaxScalar<0, i32>]>;`;

const first = (result: string, token = "") =>
  `%${result}:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.first), %a${token && `, implicit %${token}`}\n$r0 = COPY %${result}`;
const ENTRY = "%t:_(s0) = CONVERGENCECTRL_ENTRY";

describe("convergence tokens", () => {
  let target;
  before(() => (target = toyTarget(RULES)));
  const run = (body: string, options = {}, on = target) =>
    bodyLines(compileMir(mirFunction(`bb.0:\n%a:_(s32) = COPY $r0\n${body}\nRET`), on, { verify: true, ...options }));

  it("get their own opcodes when they are spelt as intrinsics", () => {
    const body = `%t:_(s0) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.experimental.convergence.anchor)
      bb.1:
      %h:_(s0) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.experimental.convergence.loop), implicit %t
      ${first("r", "h")}
      G_BRCOND %a, %bb.1
      bb.2:`;
    expect(run(body, { stopAfter: "legalizer" })).to.include.members([
      "%t:_(s0) = CONVERGENCECTRL_ANCHOR",
      "%h:_(s0) = CONVERGENCECTRL_LOOP %t(s0)",
    ]);
    expect(run(body).join("\n")).to.include("%r:word = FIRST %a\n").and.not.include("CONVERGENCECTRL");
  });

  it("stay with every part of an operation that is split", () => {
    const body = `${ENTRY}\n%w:_(s64) = COPY $r0_r1
      %r:_(s64) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.first), %w, implicit %t\n$r0_r1 = COPY %r`;
    const parts = run(body, { stopAfter: "postlegalizer-combiner" }).filter((line) => line.includes("llvm.first"));
    expect(parts.map((line) => line.endsWith("implicit %t(s0)"))).to.deep.equal([true, true]);
  });

  it("outlive selection in a target that keeps them", () => {
    const keeping = toyTarget(`${RULES}\ndef : KeepConvergenceTokens<Real>;`);
    expect(run(`${ENTRY}\n${first("r", "t")}`, {}, keeping)).to.include.members([
      "%t:real = CONVERGENCECTRL_ENTRY",
      "%r:word = FIRST %a, implicit %t",
    ]);
  });

  const faults: Record<string, string> = {
    "used but never defined": first("r", "t").replace("%t", "%t:_(s0)"),
    "not defined on every path": `G_BRCOND %a, %bb.2\nbb.1:\n%t:_(s0) = CONVERGENCECTRL_ANCHOR\nbb.2:\n${first("r", "t")}`,
    "must be made in the entry block": `bb.1:\n${ENTRY}`,
    "must come before every other convergent operation": `%u:_(s0) = CONVERGENCECTRL_ANCHOR\n${ENTRY}`,
    "has no token, but others do": `${ENTRY}\n${first("r", "t")}\n${first("s")}`,
    "only a convergent operation": `${ENTRY}\n%r:_(s32) = G_ADD %a, %a, implicit %t`,
    "may be used only by a loop token": `${ENTRY}\nbb.1:\n${first("r", "t")}\nG_BRCOND %a, %bb.1\nbb.2:`,
    "must stand in the header": `${ENTRY}\nbb.1:\nbb.2:\n%h:_(s0) = CONVERGENCECTRL_LOOP %t\nG_BRCOND %a, %bb.1\nbb.3:`,
  };
  for (const [message, body] of Object.entries(faults)) {
    it(`are refused: ${message}`, () => expect(() => run(body)).to.throw(message));
  }
});

describe("views of generic instructions", () => {
  const body = `bb.0:
    %p:_(p0) = COPY $r0
    %a:_(s32) = G_LOAD %p :: (volatile load (s32))
    G_STORE %a, %p :: (store (s32))
    %c:_(s1) = G_FCMP floatpred(olt), %a, %a
    %w:_(s64) = G_MERGE_VALUES %a, %a
    %x:_(s32), %y:_(s32) = G_INTRINSIC intrinsic(@llvm.two), %a
    G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.act)
    %z:_(s32) = G_INTRINSIC_CONVERGENT intrinsic(@llvm.look)
    G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS intrinsic(@llvm.meet)
    %own:_(s32) = G_OWN_IMAGE intrinsic(@llvm.image)
    bb.1:
    %f:_(s32) = G_PHI %a, %bb.0`;
  let all;
  before(() => {
    const subtarget = toyTarget().subtarget();
    const [fn] = new MirFile(mirFunction(body)).functions(() => subtarget);
    all = (view) => fn.blocks.flatMap((block) => block.instructions()).flatMap((instr) => view.of(instr) ?? []);
  });

  it("see exactly the four intrinsic opcodes as GIntrinsic", () => {
    expect(
      all(GIntrinsic).map((call) => [call.getIntrinsicID(), call.hasSideEffects(), call.isConvergent()]),
    ).to.deep.equal([
      ["llvm.two", false, false],
      ["llvm.act", true, false],
      ["llvm.look", false, true],
      ["llvm.meet", true, true],
    ]);
    expect(all(GIntrinsic).map((call) => call.is("llvm.act"))).to.deep.equal([false, true, false, false]);
    expect(
      all(GIntrinsic)[0]
        .getArguments()
        .map(({ name }) => name),
    ).to.deep.equal(["a"]);
  });

  it("name the operands of loads, stores, compares, merges and phis", () => {
    expect(
      all(GAnyLoad).map((load) => [load.getDstReg().name, load.getPointerReg().name, load.isSimple()]),
    ).to.deep.equal([["a", "p", false]]);
    expect(all(GStore).map((store) => [store.getValueReg().name, store.getMemOperand().bits])).to.deep.equal([
      ["a", 32],
    ]);
    expect(
      all(GAnyCmp).map((cmp) => [cmp.isFloat(), cmp.getCond(), cmp.getLHSReg().name, cmp.getRHSReg().name]),
    ).to.deep.equal([[true, "olt", "a", "a"]]);
    expect(all(GMergeLike).map((merge) => merge.getSourceRegs().length)).to.deep.equal([2]);
    expect(
      all(GPhi)[0]
        .getIncoming()
        .map(({ value, block }) => [value.name, block.number]),
    ).to.deep.equal([["a", 0]]);
  });
});
