import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { tdsel } from "../../support/cli.js";
import { projectPath } from "../../support/files.js";
import { compileOpenCL, extract, faultsOf, translate, validAssembly } from "./modules.js";

const folder = projectPath("test/llvm/spirv/kernels");
const files = readdirSync(folder);

async function openCL(name: string, level = "-O2", triple?: string) {
  const ir = await extract(await compileOpenCL(join(folder, `${name}.cl`), level, triple), name);
  return translate(ir, triple);
}

describe("SPIR-V kernels", () => {
  for (const file of files.filter((name) => name.endsWith(".ll"))) {
    const ir = readFileSync(join(folder, file), "utf8");
    for (const [, kernel] of ir.matchAll(/^define spir_kernel void @(\w+)/gm)) {
      it(`writes a valid module for ${kernel} of ${file}`, async () => {
        const mir = await translate(await extract(ir, kernel));
        for (const level of ["-O0", "-O2"]) expect(await validAssembly(mir, [level])).to.contain(`"${kernel}"`);
      });
    }
  }

  for (const name of files.filter((file) => file.endsWith(".cl")).map((file) => file.slice(0, -3))) {
    it(`writes a valid module for ${name}.cl, and declares no capability that it can do without`, async () => {
      const mir = await openCL(name);
      await validAssembly(mir, ["-O0"]);
      const assembly = await validAssembly(mir);
      const declared = [...assembly.matchAll(/^OpCapability (\w+)\n/gm)];
      // spirv-val takes these as implied by others.
      for (const [line, capability] of declared.filter(
        ([, each]) => !/^(Kernel|Addresses|ImageBasic|Int64)$/.test(each),
      ))
        expect(await faultsOf(assembly.replace(line, "")), capability).not.to.equal("");
    });
  }

  it("writes a valid module for unoptimized OpenCL C, and for 32-bit addresses", async () => {
    expect(await validAssembly(await openCL("builtins", "-O0"))).to.contain("OpVariable");
    expect(await validAssembly(await openCL("features", "-O0"))).to.contain("OpFunctionCall");
    expect(await validAssembly(await openCL("sharing", "-O2", "spirv32-unknown-unknown"))).to.contain("Physical32");
  });

  it("writes a valid module for a block of many fills, with a loop for each", async () => {
    const ir = "define spir_kernel void @fills(ptr addrspace(1) %p, i8 %byte, i64 %n) {\nret void\n}";
    const entry = await translate(ir);
    const [p, byte, n] = [...entry.matchAll(/(%\d+)\S* = OpFunctionParameter/g)].map(([, name]) => name);
    const fill = `G_MEMSET ${p}, ${byte}, ${n}, 0 :: (volatile store (s8), addrspace 1)\n    `;
    const mir = entry.replace("OpReturn", `${fill.repeat(70)}OpReturn`);
    for (const level of ["-O0", "-O2"]) expect((await validAssembly(mir, [level])).match(/OpPhi/g)).to.have.length(70);
  });

  it("gives the same module when the passes are run in two parts", async () => {
    const mir = await openCL("records");
    const whole = await validAssembly(mir);
    for (const pass of ["spirv-recover-types", "legalizer", "spirv-assign-types", "instruction-select"]) {
      const { stdout } = await tdsel(["run", `-stop-after=${pass}`, "-", "-o", "-"], mir);
      expect(await validAssembly(stdout, [`-start-after=${pass}`]), pass).to.equal(whole);
    }
  });

  it("takes execution modes from the kernel's attributes", async () => {
    const assembly = await validAssembly(await openCL("sharing"));
    expect(assembly).to.contain("OpExecutionMode %sharing LocalSize 16 1 1\n");
    expect(assembly).to.contain(`OpExecutionMode %sharing VecTypeHint ${(4 << 16) | 5}\n`);
  });

  it("converts integers by the signs of both types", async () => {
    const assembly = await validAssembly(await openCL("conversions"), ["-O0"]);
    const [x, u] = [...assembly.matchAll(/(%\d+) = OpLoad %i32/g)].map(([, id]) => id);
    expect(assembly).to.contain(`OpSConvert %i64 ${x}\n`).and.to.contain(`OpUConvert %i64 ${u}\n`);
    expect(assembly).not.to.contain(`OpUConvert %i64 ${x}\n`).and.not.to.contain("OpSatConvert");
    expect(assembly)
      .to.contain(`s_max ${x} %i32_${2 ** 32 - 128}\n`)
      .and.to.contain(`u_min ${u} %i32_127\n`);
  });
});
