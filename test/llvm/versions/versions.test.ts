/**
 * MIR as older versions of LLVM print it. MACHINE-VERSION.mir is cpu.c or gpu.cl through that version's
 * `clang -O1 -fno-discard-value-names` and `llc -global-isel -stop-after=irtranslator`; between them the files have
 * `-g` and `-simplify-mir` on and off.
 */
import { readFileSync } from "node:fs";
import { expect } from "chai";
import { executeSelected } from "../../support/execute.js";
import { projectPath } from "../../support/files.js";
import { finish, machines, select } from "../../support/llvm.js";

const DRIVER = String.raw`#include <stdio.h>
  int subject(int), helper(int) __asm__("my \"helper\": {1}");
  int helper(int n) { return n + 40; }
  int main(void) { for (int n = 0; n < 5; n++) printf("%d ", subject(n)); }`;

async function selected(name: string) {
  const generic = readFileSync(projectPath("test/llvm/versions", `${name}.mir`), "utf8");
  const machine = machines[name.split("-")[0]];
  const mir = await select(machine, generic, ["-verify-machineinstrs"]);
  expect(mir.includes("debug-location")).to.equal(generic.includes("debug-location"));
  // tdsel carries these through for the llc that wrote them; the llc of these tests no longer reads them.
  return {
    machine,
    mir: mir.replaceAll(/^( {2}savePoint| {2}restorePoint|hasEHCatchret): .*\n|cc: DW_CC_LLVM_OpenCLKernel, /gm, ""),
  };
}

describe("MIR from LLVM 16 and 19", () => {
  for (const name of ["x86_64-16", "i686-16", "x86_64-19", "riscv64-19"]) {
    it(`runs right, with quoted names: ${name}`, async () => {
      const { machine, mir } = await selected(name);
      expect(await executeSelected(machine, mir, DRIVER)).to.equal("6 41 3 4 -4 ");
    });
  }

  for (const name of ["gfx900-16", "gfx900-19"]) {
    it(`keeps its inline assembly: ${name}`, async () => {
      const { machine, mir } = await selected(name);
      expect(await finish(machine, mir)).to.match(/v_readfirstlane_b32 [^]*v_add_u32 v\d+, s\d+, v\d+ ; é, x/);
    });
  }
});
