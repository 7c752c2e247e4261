/** Each Meaning of AMDGPU, against the instruction on the emulator, with one lane active. */
import { expect } from "chai";
import { formatDiagnostic, runMeanings, type Rig } from "../../../generator/index.js";
import { projectPath } from "../../support/files.js";
import { Lack, Program, Wave } from "../amdgpu/emulator/index.js";
import { CHIPS } from "../amdgpu/shaders.js";

function emulatorOf(chip): Rig {
  return {
    skeleton: (name) => `define amdgpu_cs void @${name}(ptr addrspace(1) inreg %row) {
  store volatile i8 0, ptr addrspace(1) %row
  ret void
}\n`,
    async run(objects, calls) {
      const programs = await Promise.all(objects.map((object) => Program.load(chip, object)));
      return calls.map(({ name, rows }) => {
        const program = programs.find((it) => it.has(name));
        const after = (row: Buffer) => {
          const wave = new Wave(program.waveSize, [0]);
          wave.write({ file: "s", value: 0, words: 2 }, 0, Wave.BASE);
          row.copy(wave.global);
          program.run(name, wave);
          return Buffer.from(wave.global.subarray(0, row.length));
        };
        try {
          return { rows: rows.map(after) };
        } catch (error) {
          return {
            rows: [],
            ...(error instanceof Lack ? { lack: "the emulator lacks it" } : { fault: error.message }),
          };
        }
      });
    },
  };
}

describe("the Meanings of AMDGPU", () => {
  it("agree with the emulator", async function () {
    this.timeout(600_000);
    const chip = CHIPS[0];
    const options = { ...chip, runner: undefined, skip: ["SI_PC_ADD"], rig: emulatorOf(chip) };
    const { meanings, diagnostics } = await runMeanings(projectPath("targets/amdgpu/AMDGPU.td"), options);
    const run = meanings.filter(({ verdict }) => verdict === "agrees").length;
    process.stdout.write(`\nAMDGPU: ${run} of ${meanings.length} Meanings were run\n`);
    expect(
      diagnostics
        .filter(({ severity }) => severity === "error")
        .map(formatDiagnostic)
        .join("\n"),
    ).to.equal("");
    expect(run / meanings.length).to.be.at.least(0.4);
  });
});
