/** Features that change which code is right. qemu lacks most of them, so the assembly is held to SelectionDAG's. */
import { expect } from "chai";
import { tdsel } from "../../support/cli.js";
import { llvmTool, runProgram } from "../../support/llvm.js";

const flagsFor = (features) => ["-mtriple=riscv64-linux-gnu", `-mattr=${features}`, "-verify-machineinstrs", "-"];

function ours(ir, features, ...more) {
  return tdsel(["llc", ...flagsFor(features), ...more], ir);
}

const ATOMICS = ["i8", "i16", "i32", "i64"]
  .map(
    (type) => `define ${type} @${type}s(ptr %p, ${type} %v) {
      %a = load atomic ${type}, ptr %p acquire, align 8
      %b = load atomic ${type}, ptr %p seq_cst, align 8
      store atomic ${type} %a, ptr %p release, align 8
      store atomic ${type} %b, ptr %p seq_cst, align 8
      %c = atomicrmw sub ptr %p, ${type} %v release
      %d = atomicrmw umax ptr %p, ${type} %c acquire
      %e = atomicrmw nand ptr %p, ${type} %d seq_cst
      %pair = cmpxchg ptr %p, ${type} %e, ${type} %v seq_cst seq_cst
      fence acq_rel
      %old = extractvalue {${type}, i1} %pair, 0
      ret ${type} %old
    }`,
  )
  .join("\n");

/** The instructions and routines that are atomic, or that order others. */
const orderingIn = (assembly) =>
  assembly.match(/(?<=^\t)(?:fence.*|amo\S+|(?:lr|sc)\.\S+|[ls][bhwd]\.\S+|call\t__(?:sync|atomic)\S+)/gm);

describe("RISC-V extensions", () => {
  for (const features of [
    "+a",
    "+zalrsc",
    "+zaamo",
    "+a,+zalasr",
    "+a,+zabha",
    "+a,+zabha,+zacas",
    "+forced-atomics",
  ]) {
    it(`order memory as SelectionDAG does: ${features}`, async () => {
      const { stdout, stderr } = await ours(ATOMICS, features, "-o", "-");
      expect(stderr).to.equal("");
      const right = orderingIn(await runProgram(llvmTool("llc"), flagsFor(features), { input: ATOMICS }));
      expect(right).to.have.length.above(16);
      expect(orderingIn(stdout)).to.eql(right);
    });
  }

  it("leave to llc just the functions that need vector registers", async () => {
    const ir = `
      define void @scalable(ptr %p) {
        %v = load <vscale x 2 x i32>, ptr %p
        %twice = add <vscale x 2 x i32> %v, %v
        store <vscale x 2 x i32> %twice, ptr %p
        ret void
      }
      define void @masked(ptr %p, ptr %q) {
        %mask = load <8 x i1>, ptr %q
        call void @llvm.masked.store(<8 x i32> zeroinitializer, ptr align 4 %p, <8 x i1> %mask)
        ret void
      }
      define void @plain(ptr %p) {
        store <4 x i32> zeroinitializer, ptr %p
        ret void
      }`;
    const { status, stdout, stderr } = await ours(ir, "+v", "-filetype=null", "--report=-");
    expect(status, stderr).to.equal(0);
    expect(JSON.parse(stdout).functions.map(({ selectedBy }) => selectedBy)).to.eql(["llc", "llc", "tdsel"]);
  });

  for (const [feature, reason] of [
    ["zfinx", "floats in integer registers"],
    ["zdinx", "floats in integer registers"],
    ["reserve-x10", "library calls need this register"],
  ]) {
    it(`are refused if they are not described: ${feature}`, async () => {
      const { status, stderr } = await ours("define void @f() { ret void }", `+${feature}`, "-o", "-");
      expect(status).to.equal(1);
      expect(stderr).to.include(reason);
    });
  }
});
