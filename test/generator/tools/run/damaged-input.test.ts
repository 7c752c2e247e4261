/** MIR that reads, but that the passes cannot rely on. */
import { expect } from "chai";
import { settings } from "../../../bench/shapes.js";
import { tdsel } from "../../../support/cli.js";
import { bodyLines, mirFunction } from "../../../support/toy-target.js";

const runOn = (mir: string, ...flags: string[]) => tdsel(["run", ...flags, "-", "-o", "-"], mir);

/** The first diagnostic as "LINE code: message". */
async function refusal(mir: string, ...flags: string[]) {
  const { status, stderr } = await runOn(mir, ...flags);
  expect(status, stderr).to.equal(1);
  const [, line, message, code] =
    /^<stdin>:(\d+):\d+: error: (.*?)(?: \(function .*\))? \[([\w-]+)\]$/m.exec(stderr) ?? [];
  return code ? `${line} ${code}: ${message}` : stderr;
}

const GFX900 = ["-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900"];

describe("damaged MIR", () => {
  it("is refused at once if a value arrives whole and no rule can take it apart", async () => {
    const body = `%p:_(p0) = COPY $rdi
      %v:_(<64 x s8>) = UNDECLARED
      G_STORE %v, %p :: (store (<64 x s8>))
      RET 0`;
    expect(await refusal(mirFunction(body), "-mtriple=x86_64")).to.equal(
      "6 legalizer-cycle: legalization does not end: the rules make each piece of %v (<64 x s8>) from its pieces",
    );
  });

  it("is refused if an intrinsic has a number for an address", async () => {
    const body = "%p:_(p0) = COPY $x10\nG_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.va_copy), 0, %p\nPseudoRET";
    expect(await refusal(mirFunction(body), "-mtriple=riscv64")).to.equal(
      "6 bad-operand: operand 1 of G_STORE must be a virtual register",
    );
  });

  for (const [info, intrinsic, fault] of [
    [
      "{ isEntryFunction: true, explicitKernArgSize: eight }",
      "%0:_(p4) = G_INTRINSIC intrinsic(@llvm.amdgcn.implicitarg.ptr)\n$sgpr0_sgpr1 = COPY %0",
      "'explicitKernArgSize' must be an integer of at least 0, not eight",
    ],
    [
      "{ argumentInfo: { workItemIDY: { reg: '$vgpr31', mask: 0 } } }",
      "%0:_(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.workitem.id.y)\n$vgpr0 = COPY %0",
      "the mask of 'workItemIDY' must be an integer of at least 1, not 0",
    ],
  ]) {
    it(`is refused if ${fault}`, async () => {
      const mir = mirFunction(`${intrinsic}\nS_ENDPGM 0`, `machineFunctionInfo: ${info}\n`);
      expect(await refusal(mir, ...GFX900)).to.equal(`2 bad-header: ${fault}`);
    });
  }

  it("is refused if an image's descriptor has another size", async () => {
    const body = `%0:_(s32) = COPY $vgpr0
      %1:_(s32) = G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.amdgcn.image.load.1d), 1, %0, %0, 0, 0 :: (load (s32), addrspace 8)
      $vgpr0 = COPY %1
      S_ENDPGM 0`;
    expect(await refusal(mirFunction(body), ...GFX900)).to.match(/^6 malformed-mir: operand \d must be a descriptor/);
  });

  it("is refused where its IR names an unknown triple or processor", async () => {
    const ir = (triple: string) =>
      `--- |\n  target triple = "${triple}"\n  define void @f() #0 {\n    ret void\n  }\n` +
      `  attributes #0 = { "target-cpu"="gfx1" }\n...\n${mirFunction("S_ENDPGM 0")}`;
    expect(await refusal(ir("amdgpu"))).to.match(
      /^2 unknown-triple: unknown triple 'amdgpu'; known: aarch64, amdgcn, /,
    );
    expect(await refusal(ir("amdgcn"))).to.match(
      /^6 unknown-processor: unknown processor 'gfx1'; known: .*gfx1030, .*gfx900, /,
    );
  });

  it("is refused if the IR gives a variable a type that cannot be read", async () => {
    const ir = "--- |\n  @v = addrspace(3) global [x i32] undef\n  define void @f() {\n    ret void\n  }\n...\n";
    const body = "%0:_(p3) = G_GLOBAL_VALUE @v\n$vgpr0 = COPY %0\nS_ENDPGM 0";
    const mir = ir + mirFunction(body, "machineFunctionInfo: { isEntryFunction: true }\n");
    expect(await refusal(mir, ...GFX900)).to.match(/^12 unsupported-ir: expected a number but found 'x'/);
    expect(await refusal(ir, "-mtriple=spirv64", "-filetype=asm")).to.match(/^2 unsupported-ir: expected /);
  });

  it("is refused if the IR gives a variable an impossible alignment", async () => {
    const ir = "--- |\n  @v = addrspace(3) global i32 undef, align 0\n  define void @f() {\n    ret void\n  }\n...\n";
    const body = "%0:_(p3) = G_GLOBAL_VALUE @v\n$vgpr0 = COPY %0\nS_ENDPGM 0";
    const mir = ir + mirFunction(body, "machineFunctionInfo: { isEntryFunction: true }\n");
    expect(await refusal(mir, ...GFX900)).to.equal("12 malformed-mir: the alignment of @v must be a power of two");
  });

  it("is refused if an intrinsic of SPIR-V's lacks a register", async () => {
    const { flags, entry, exit, define } = settings.spirv64;
    const body = `${entry}\nG_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.spv.store), 1, %p, 2, 4\n${exit}`;
    expect(await refusal(`--- |\n${define("f")}...\n${mirFunction(body)}`, ...flags)).to.equal(
      "16 bad-operand: llvm.spv.store needs 2 or more registers",
    );
  });

  it("chooses a lane at run time for a scalar that is wider than the lane", async () => {
    const body = `%0:_(s32) = COPY $vgpr0
      %1:_(<2 x s32>) = G_BUILD_VECTOR %0, %0
      %wide:_(s64) = COPY $vgpr2_vgpr3
      %2:_(<2 x s32>) = G_INSERT_VECTOR_ELT %1, %wide, %0
      $vgpr0_vgpr1 = COPY %2
      S_ENDPGM 0`;
    const { stdout, stderr } = await runOn(mirFunction(body), ...GFX900, "-verify-machineinstrs");
    const [, low] = /(%\d+):vgpr_32 = COPY %wide.sub0/.exec(stdout) ?? [];
    expect(stdout.split(`V_CNDMASK_B32_e64 0, %0, 0, ${low},`), stderr).to.have.length(3);
  });

  it("stores a va_list although its access is not described", async () => {
    const header = "fixedStack:\n  - { id: 0, offset: -64, size: 8 }\nmachineFunctionInfo:\n  varArgsFrameIndex: -1\n";
    const mir = mirFunction("%p:_(p0) = COPY $x12\nG_VASTART %p\nPseudoRET", header);
    const { stdout, stderr } = await runOn(mir, "-mtriple=riscv64");
    expect(bodyLines(stdout).join("\n"), stderr).to.match(
      /= ADDI %fixed-stack.0, 0\nSD %\d+, %p, 0 :: \(store \(p0\)\)/,
    );
  });
});
