import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import {
  compileC,
  execute,
  expectKnownTrapsAvoided,
  expectRandomProgramsRight,
  expectSameAsReference,
} from "../../support/execute.js";
import { projectPath, scratchFolder } from "../../support/files.js";
import { compileToAssembly, GLOBAL_ISEL, llc, llvmTool, machines, runProgram, select } from "../../support/llvm.js";
import { randomModule } from "../../support/programs/index.js";

const { riscv64 } = machines;
const source = (name: string) => readFileSync(projectPath("test/llvm/c", name), "utf8");

describe("RISC-V programs", () => {
  for (const profile of ["int", "odd", "bits", "float", "vector", "control"]) {
    it(`compute what SelectionDAG's do: ${profile}`, () => expectRandomProgramsRight(riscv64, profile, { count: 12 }));
  }

  it("do so with Zba and Zbb", () =>
    expectRandomProgramsRight(machines["riscv64-zb"], "bits", { count: 12, seed: 100 }));
  for (const profile of ["int", "odd", "control"]) {
    it(`do so at -O0: ${profile}`, () =>
      expectRandomProgramsRight(riscv64, profile, { count: 12, seed: 200, flags: ["-O0"] }));
  }

  it("give the stated results for faults that other selectors have had", () => expectKnownTrapsAvoided(riscv64));

  it("hold no instruction of a feature that is off", async () => {
    const bare = { ...riscv64, features: "" };
    const assembly = await Promise.all(
      ["bits", "float"].map((profile) => compileToAssembly(bare, randomModule(profile, { count: 6, seed: 0 }))),
    );
    const mnemonics = new Set(assembly.join("").match(/(?<=^\t)[a-z][\w.]*/gm));
    expect(mnemonics).to.include("call");
    expect(
      [...mnemonics].filter((name) => /^(mul|div|rem|f|sh\dadd|clz|ctz|cpop|min|max|ro[lr]|rev8|andn)/.test(name)),
    ).to.eql([]);
  });

  it("do atomic operations of every width, from several threads", async () => {
    const machine = { ...riscv64, features: "+m,+a,+f,+d" };
    const ir = await compileC(machine, source("atomics.c"), ["-march=rv64imafd"]);
    await expectSameAsReference(machine, ir);
    expect(await execute(machine, ir)).to.include("counted 40000 64 40000 40000\n");
  });

  it("take variable arguments, a dynamic stack, computed gotos and long doubles", async () => {
    for (const level of ["-O0", "-O2"])
      await expectSameAsReference(riscv64, await compileC(riscv64, source("language.c"), [level, "-g"]));
  });

  it("run wherever they are loaded, if position-independent", async () => {
    const pic = ["-relocation-model=pic"];
    const ir = await compileC(riscv64, source("language.c"), ["-fPIC"]);
    const selected = await select(
      riscv64,
      await llc(riscv64, [...GLOBAL_ISEL, ...pic, "-stop-after=irtranslator", "-o", "-"], ir),
      pic,
    );
    expect(selected).to.include("PseudoLGA").and.to.include("PseudoLLA").and.to.not.include("riscv-hi");
    const [object, program] = ["language.o", "language"].map((name) => join(scratchFolder(), name));
    await llc(
      riscv64,
      [
        ...GLOBAL_ISEL,
        ...pic,
        "-x",
        "mir",
        "-start-after=instruction-select",
        "-verify-machineinstrs",
        "-filetype=obj",
        "-o",
        object,
      ],
      selected,
    );
    await runProgram(llvmTool("clang"), [
      `--target=${riscv64.triple}`,
      "-pie",
      "-fuse-ld=lld",
      object,
      "-lm",
      "-o",
      program,
    ]);
    const printed = await runProgram("qemu-riscv64", ["-L", "/usr/riscv64-linux-gnu", program]);
    expect(printed).to.equal(await execute(riscv64, await compileC(riscv64, source("language.c"))));
  });
});
