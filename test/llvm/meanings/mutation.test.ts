/** Faults in the Meanings themselves, which only the machine can show. */
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { runMeanings } from "../../../generator/index.js";
import { compileFile } from "../../../generator/tools/load/compile-file.js";
import { projectPath, scratchFolder } from "../../support/files.js";
import { RISCV } from "./machines.js";

/** Each is put wherever it fits in the file. */
const FAULTS: [file: string, from: RegExp, to: string][] = [
  ["Integer.td", /G_SEXT\b/g, "G_ZEXT"],
  ["Integer.td", /G_ADD\b/g, "G_SUB"],
  ["Integer.td", /, (31|63)\)/g, ", 15)"],
  ["Float.td", /G_FADD\b|G_FMUL\b/g, "G_FDIV"],
  ["Atomics.td", /\(G_SEXT \(type value/g, "(G_ZEXT (type value"],
];

function effectsIn(path: string): Map<string, string> {
  const meanings = compileFile(path, {}).compiled.description.records.derivedFrom("Meaning");
  const text = (value) =>
    value.kind === "dag"
      ? `(${[value.operator, ...value.args].map(text)})`
      : value.kind === "def"
        ? value.record.has("Fragments")
          ? value.record.list("Fragments").map(text)
          : value.record.name.replace(/\d+$/, "")
        : String(value.value);
  return new Map(meanings.map((it) => [it.def("Instr").name, text(it.value("Effect"))]));
}

describe("a fault put into the Meanings", () => {
  it("shows on the machine for at least 95% of the instructions that it changes", async function () {
    this.timeout(600_000);
    const right = effectsIn(projectPath("targets/riscv/RISCV.td"));
    const verdicts = [];
    for (const [file, from, to] of FAULTS) {
      const folder = scratchFolder();
      cpSync(projectPath("targets/riscv"), folder, { recursive: true });
      const [path, mutated] = [join(folder, "RISCV.td"), join(folder, "instructions", file)];
      writeFileSync(mutated, readFileSync(mutated, "utf8").replace(from, to));
      const changed = [...effectsIn(path)].flatMap(([name, effect]) => (effect === right.get(name) ? [] : name));
      const { meanings } = await runMeanings(path, { ...RISCV, only: changed });
      const own = meanings.filter(({ instruction, verdict }) => changed.includes(instruction) && verdict !== "not run");
      expect(own, `${from} in ${file}`).to.not.be.empty;
      verdicts.push(...own);
    }
    const missed = verdicts.filter(({ verdict }) => verdict === "agrees").map(({ instruction }) => instruction);
    process.stdout.write(
      `\n${verdicts.length - missed.length} of ${verdicts.length} wrong Meanings were found ${missed}\n`,
    );
    expect(missed.length / verdicts.length, missed.join()).to.be.at.most(0.05);
  });
});
