import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { compileC, executeReference, expectRandomProgramsRight, expectSameAsReference } from "../../support/execute.js";
import { projectPath, scratchFolder } from "../../support/files.js";
import { compileToAssembly, GLOBAL_ISEL, llc, llvmTool, machines, runProgram, select } from "../../support/llvm.js";

const everyday = readFileSync(projectPath("test/llvm/x86/everyday.c"), "utf8");

describe("x86: random programs", () => {
  const plans = [
    ["x86_64", ["odd", "bits", "float", "vector", "control"], []],
    ["i686", ["odd", "bits", "vector", "control"], []],
    ["i686", ["int"], ["-regbankselect=greedy"]],
    ["x86_64-avx", ["vector"], []],
    ["x86_64-avx", ["vector"], ["-O0"]],
  ] as const;
  for (const [name, profiles, flags] of plans) {
    for (const profile of profiles) {
      it(`${profile} on ${[name, ...flags].join(" ")}`, () =>
        expectRandomProgramsRight(machines[name], profile, { count: 6, flags: [...flags, "-verify-machineinstrs"] }));
    }
  }
});

describe("x86: everyday C", () => {
  for (const name of ["x86_64", "i686"] as const) {
    const machine = machines[name];
    for (const flags of [[], ["-O0", "-g"]]) {
      it(`on ${[name, ...flags].join(" ")}`, async () =>
        expectSameAsReference(machine, await compileC(machine, everyday, flags)));
    }

    it(`on ${name}, as position-independent code`, async () => {
      const ir = await compileC(machine, everyday, ["-fPIC"]);
      const pic = ["-relocation-model=pic"];
      const generic = await llc(machine, [...pic, ...GLOBAL_ISEL, "-stop-after=irtranslator", "-o", "-"], ir);
      const [object, program] = ["code.o", "program"].map((file) => join(scratchFolder({}), file));
      const resume = ["-x", "mir", "-start-after=instruction-select", "-verify-machineinstrs"];
      await llc(
        machine,
        [...pic, ...GLOBAL_ISEL, ...resume, "-filetype=obj", "-o", object],
        await select(machine, generic, pic),
      );
      // Only the first link shows that no relocation is in the code; only the second can run under any emulator.
      for (const kind of ["-shared", "-static"]) {
        await runProgram(llvmTool("clang"), [
          `--target=${machine.triple}`,
          kind,
          "-fuse-ld=lld",
          object,
          "-lm",
          "-o",
          program,
        ]);
      }
      const printed = await (machine.runner ? runProgram(machine.runner, [program]) : runProgram(program, []));
      expect(printed).to.equal(await executeReference(machine, ir));
    });
  }
});

describe("x86: bank selection gives the assembly that a file's CHECK lines ask for", () => {
  const folder = projectPath("test/llvm/x86/shapes");
  for (const file of readdirSync(folder)) {
    it(file, async () => {
      const ir = readFileSync(join(folder, file), "utf8");
      const machine = machines[/; MACHINE: (\S+)/.exec(ir)?.[1] as keyof typeof machines];
      await runProgram(llvmTool("FileCheck"), [join(folder, file)], { input: await compileToAssembly(machine, ir) });
    });
  }
});
