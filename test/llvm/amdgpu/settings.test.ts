/** What depends on a scope, an attribute, a feature or the operating system, as the final assembly shows it. */
import { expect } from "chai";
import { tdsel } from "../../support/cli.js";
import { compileToAssembly, machines } from "../../support/llvm.js";
import { mirFunction } from "../../support/toy-target.js";

const { gfx900, gfx1030 } = machines;
const under = (system: string) => ({ ...gfx900, triple: `amdgcn-amd-${system}` });

function kernel(body: string, attributes = ""): string {
  return `define amdgpu_kernel void @k(ptr addrspace(1) %p, ptr addrspace(4) %c) ${attributes} {\n${body}\nret void\n}\n`;
}

describe("AMDGPU", () => {
  it("waits for a store at a fence of the agent, whatever scopes llc has seen and removed", async () => {
    const body = `br label %live
      dead: fence syncscope("wavefront") release
        br label %live
      live: store volatile i32 1, ptr addrspace(3) null
        store i32 1, ptr addrspace(1) %p
        fence syncscope("agent") release, !mmra !{!"amdgpu-synchronize-as", !"global"}
        store atomic i32 2, ptr addrspace(1) %p syncscope("wavefront") monotonic, align 4`;
    expect(await compileToAssembly(gfx1030, kernel(body))).to.match(/global_store[^]*s_waitcnt_vscnt[^]*global_store/);
  });

  it("divides in single precision only where denormals are surely kept", async () => {
    const widthUnder = async (attributes: string) => {
      const ir = `define float @f(float %a, float %b) ${attributes} {\n%q = fdiv float %a, %b\nret float %q\n}`;
      return /v_div_scale_(f\d+)/.exec(await compileToAssembly(gfx1030, ir))[1];
    };
    expect(await widthUnder('"denormal-fp-math-f32"="dynamic,dynamic"')).to.equal("f64");
    expect(await widthUnder('"denormal-fp-math"="ieee,dynamic"')).to.equal("f64");
    expect(await widthUnder('"denormal-fp-math"="dynamic,dynamic" "denormal-fp-math-f32"="ieee,ieee"')).to.equal("f32");
  });

  it("keeps the address of a scalar load that XNACK may replay", async () => {
    const load = (align: number) =>
      mirFunction(`%p:_(p4) = COPY $sgpr0_sgpr1
        %v:_(s64) = G_LOAD %p :: (load (s64), align ${align}, addrspace 4)
        $sgpr0_sgpr1 = COPY %v`);
    const selected = async (cpu: string, align: number) =>
      (await tdsel(["run", "-mtriple=amdgcn", `-mcpu=${cpu}`, "-", "-o", "-"], load(align))).stdout;
    expect(await selected("gfx900", 4)).to.match(/early-clobber %v\S* = S_LOAD_DWORDX2_IMM_ec /);
    expect(await selected("gfx900", 8)).to.contain("= S_LOAD_DWORDX2_IMM ");
    expect(await selected("gfx1030", 4)).to.contain("= S_LOAD_DWORDX2_IMM ");
  });

  it("ends the wave at a trap that no handler would take", async () => {
    const ir = kernel("call void @llvm.trap()\nstore i32 1, ptr addrspace(1) %p");
    expect(await compileToAssembly(gfx900, ir)).to.contain("s_trap 2");
    for (const machine of [under("amdpal"), { ...gfx900, features: "-trap-handler" }])
      expect(await compileToAssembly(machine, ir)).to.match(/s_cbranch_execnz (\S+)[^]*\n\1:\s+s_endpgm/);
  });

  it("finds the hidden arguments and a variable as each operating system has them", async () => {
    const body = `%hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
      store volatile ptr addrspace(4) %hidden, ptr addrspace(1) %p
      store volatile ptr addrspace(1) @g, ptr addrspace(1) %p`;
    const ir = `@g = internal addrspace(1) global i32 0\n${kernel(body)}`;
    const expected = { amdhsa: [16, "rel32"], amdpal: [16, "abs32"], mesa3d: [16, "abs32"], unknown: [52, "rel32"] };
    for (const [system, [offset, relocation]] of Object.entries(expected)) {
      const assembly = await compileToAssembly(under(system), ir);
      expect(assembly, system).to.match(new RegExp(`s_add_u32 s\\d+, s\\d+, ${offset}\\n`));
      expect(assembly, system).to.contain(`g@${relocation}@lo`);
    }
  });

  it("splits an unaligned access unless the mode allows it", async () => {
    const ir = kernel("store i32 1, ptr addrspace(1) %p, align 2");
    expect(await compileToAssembly(gfx900, ir)).to.contain("global_store_dword");
    const strict = { ...gfx900, features: "-unaligned-access-mode" };
    expect((await compileToAssembly(strict, ir)).match(/global_store_short/g)).to.have.length(2);
  });

  it("has 32 lanes on gfx1030 unless 64 are asked for", async () => {
    const lanesWith = async (features: string) => {
      const mir = mirFunction("%n:_(s32) = G_INTRINSIC intrinsic(@llvm.amdgcn.wavefrontsize)\n$sgpr0 = COPY %n");
      const flags = ["-mtriple=amdgcn", "-mcpu=gfx1030", `-mattr=${features}`];
      return /S_MOV_B32 (\d+)/.exec((await tdsel(["run", ...flags, "-", "-o", "-"], mir)).stdout)[1];
    };
    expect([await lanesWith("-wavefrontsize32"), await lanesWith("+wavefrontsize64")]).to.deep.equal(["32", "64"]);
  });

  const REFUSED = [
    [[], "processor 'generic' is not supported: .* -mcpu"],
    [["-mcpu=gfx1010"], "processor 'gfx1010' is not supported"],
    [["-mcpu=gfx900", "-mattr=+wavefrontsize32"], "feature 'wavefrontsize32' is not supported"],
    [["-mcpu=gfx900", "-mattr=+enable-flat-scratch"], "feature 'enable-flat-scratch' is not supported"],
    [["-mcpu=gfx906", "-mattr=-dpp"], "feature '-dpp' is not supported"],
    [["-mcpu=gfx1030", "-mattr=-vop3-literal"], "feature '-vop3-literal' is not supported"],
  ] as const;
  for (const [flags, message] of REFUSED) {
    it(`refuses ${flags.join(" ") || "llc's default chip"}`, async () => {
      const run = await tdsel(["run", "-mtriple=amdgcn", ...flags, "-", "-o", "-"], mirFunction("S_ENDPGM 0"));
      expect([run.status === 0, run.stdout]).to.deep.equal([false, ""]);
      expect(run.stderr).to.match(new RegExp(message));
    });
  }
});
