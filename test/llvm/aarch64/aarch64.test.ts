import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { tdsel } from "../../support/cli.js";
import {
  compileC,
  execute,
  expectKnownTrapsAvoided,
  expectRandomProgramsRight,
  expectSameAsReference,
} from "../../support/execute.js";
import { projectPath, scratchFolder } from "../../support/files.js";
import { llvmTool, machines, runProgram } from "../../support/llvm.js";

const { aarch64 } = machines;
const source = (path) => readFileSync(projectPath("test/llvm", path), "utf8");
const clang = (args, input?) => runProgram(llvmTool("clang"), [`--target=${aarch64.triple}`, "-w", ...args], { input });

/** By `tdsel llc`, which must select every function. */
async function assemble(path, flags, llcFlags = []) {
  const ir = await clang([...flags.split(" "), "-xc", "-S", "-emit-llvm", "-", "-o", "-"], source(path));
  const { status, stdout, stderr } = await tdsel(["llc", "-", "-verify-machineinstrs", ...llcFlags, "-o", "-"], ir);
  expect([status, stderr]).to.eql([0, ""]);
  return stdout;
}

async function linkAndRun(assembly, ...linkFlags) {
  const program = join(scratchFolder(), "program");
  await clang(
    ["-march=armv8.5-a+fp16", "-fuse-ld=lld", "-xassembler", "-", "-lm", ...linkFlags, "-o", program],
    assembly,
  );
  return runProgram(aarch64.runner, ["-cpu", "max", "-L", "/usr/aarch64-linux-gnu", program]);
}

describe("AArch64 programs", () => {
  for (const profile of ["int", "odd", "bits", "float", "vector", "control"]) {
    it(`compute what SelectionDAG's do: ${profile}`, () => expectRandomProgramsRight(aarch64, profile, { count: 10 }));
  }

  for (const profile of ["odd", "control"]) {
    it(`do so at -O0: ${profile}`, () =>
      expectRandomProgramsRight(aarch64, profile, { count: 8, seed: 200, flags: ["-O0"] }));
  }

  it("give the stated results for faults that other selectors have had", () => expectKnownTrapsAvoided(aarch64));

  for (const [flags, level, sign] of [
    ["-mno-outline-atomics", "-O2", /\bldaxrh\b/],
    ["-mno-outline-atomics", "-O0", /\bldaxrh\b/],
    ["-moutline-atomics", "-O2", /\b__aarch64_ldadd2_acq_rel\b/],
    ["-march=armv8.4-a", "-O2", /\bldaddalh\b/],
  ] as const) {
    it(`do atomic operations of every width, from several threads: ${flags} ${level}`, async () => {
      const assembly = await assemble("c/atomics.c", `${level} ${flags}`, [level]);
      expect(assembly).to.match(sign);
      const reference = await clang(["-O2", "-S", "-xc", "-", "-o", "-"], source("c/atomics.c"));
      const [ours, right] = await Promise.all([assembly, reference].map((text) => linkAndRun(text, "-static")));
      expect(ours).to.equal(right).and.to.include("counted 40000 64 40000 40000\n");
    });
  }

  it("take variable arguments, a dynamic stack, computed gotos and long doubles", async () => {
    for (const level of ["-O0", "-O2"])
      await expectSameAsReference(aarch64, await compileC(aarch64, source("c/language.c"), [level, "-g"]));
  });

  it("do so with landing pads, signed returns and stack probes, wherever they are loaded", async () => {
    const assembly = await assemble("c/language.c", "-O2 -fPIC -mbranch-protection=standard -fstack-clash-protection");
    expect(assembly).to.match(/\bhint\s+#3[468]|\bbti\s/);
    const printed = await linkAndRun(assembly, "-pie");
    expect(printed).to.equal(await execute(aarch64, await compileC(aarch64, source("c/language.c"))));
  });

  for (const [flags, sign] of [
    ["-O2 -fPIC", ":tlsdesc:"],
    ["-O2 -fPIC -ftls-model=initial-exec -march=armv8.4-a+fp16", ":gottprel:"],
    ["-O0 -fPIE", ":tprel_hi12:"],
  ]) {
    it(`reach thread-local variables, tables, halves, pairs and inline assembly: ${flags}`, async () => {
      const assembly = await assemble("aarch64/specialities.c", flags, [flags.split(" ")[0]]);
      expect(assembly).to.include(sign);
      expect(await linkAndRun(assembly, "-pie")).to.equal(
        "threads 3 40\ncases 11 22 33 33 55 0 77 0\nhalves 3.75 2048\npair 1 2 1\nassembly 15360 42\n",
      );
    });
  }
});
