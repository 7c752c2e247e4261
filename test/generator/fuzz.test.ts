/** Damaged copies of the project's own files end in a result or a located diagnostic. FUZZ_CASES raises the count. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { DiagnosticError, InputError, run } from "../../generator/index.js";
import { readText } from "../../generator/tools/files/read.js";
import { readManifest } from "../../generator/tools/load/manifest.js";
import type { Tool } from "../../generator/tools/regression/pipeline.js";
import { findRegressionFiles, runRegressionFile } from "../../generator/tools/regression/regression-file.js";
import { RegisterReader } from "../../runtime/text/register-reader.js";
import { tdsel } from "../support/cli.js";
import { projectPath, scratchFolder } from "../support/files.js";
import { mutate } from "../support/mutate.js";
import { mutateMir } from "../support/mutate-mir.js";
import { Random } from "../support/random.js";

const CASES = Number(process.env.FUZZ_CASES ?? 300);
const MIR_ODDITIES = [
  "0",
  "-1",
  "s0",
  "s1",
  "s7",
  "s99999999",
  "p9",
  "<0 x s8>",
  "<3 x s1>",
  "99999999999999999999",
  "%bb.77",
  "%999",
  "$noreg",
  "G_PHI",
  "implicit",
  "\0",
  "é",
  '"',
  "(",
  "\t",
  "---",
  "__proto__",
];
const CHECK_ODDITIES = [
  "{{",
  "}}",
  "[[",
  "]]",
  "[[#",
  "(",
  "[",
  "\\",
  "*",
  "{99999999}",
  "-COUNT-99999999999",
  "-DAG",
  "-NOT",
  "-EMPTY",
  "'",
  "|",
  "\0",
];

/** Runs `attempt` on seeded cases; each must pass or be refused in a proper way, and both must happen. */
async function fuzz(makeCase: (random: Random) => string, attempt: (text: string) => Promise<unknown>) {
  const faults = new Map<string, string>();
  let refused = 0;
  for (let seed = 0; seed < CASES; seed++) {
    const text = makeCase(new Random(seed));
    await attempt(text).catch((error) => {
      refused++;
      const isLocated = error instanceof DiagnosticError && error.diagnostics.every(({ span }) => span);
      if (!isLocated && !(error instanceof InputError))
        faults.set(error.message, `seed ${seed}: ${error.stack}\n${text}`);
    });
  }
  expect(faults.size, [...faults.values()].join("\n\n")).to.equal(0);
  expect(refused).to.be.within(1, CASES - 1);
}

function functionsOf(target: string): string[] {
  const texts = findRegressionFiles([projectPath("test/patterns", target)]).map(readText);
  return texts.flatMap((text) => text.replace(/^\s*[;#].*\n/gm, "").match(/^---\n[^]*?^\.\.\.\n/gm) ?? []);
}

describe("fuzzing", function () {
  this.timeout(CASES * 200);

  for (const { name, architectures } of readManifest()) {
    const triple = architectures.find((architecture) => architecture.includes("64")) ?? architectures[0];
    const cpu = name === "amdgpu" ? "gfx900" : undefined;

    it(`the MIR of test/patterns/${name}`, async () => {
      const functions = functionsOf(name);
      await fuzz(
        (random) => mutate(random.pick(functions), random, MIR_ODDITIES),
        (text) => run(text, { triple, cpu }),
      );
    });

    it(`the instructions of test/patterns/${name}`, async () => {
      const functions = functionsOf(name);
      await fuzz(
        (random) => mutateMir(random.pick(functions), random, functions),
        (text) => run(text, { triple, cpu }),
      );
    });

    it(`finds no difference between the quick and the general reading of registers for ${name}`, async () => {
      const functions = functionsOf(name);
      const outcomeOf = (text: string) =>
        run(text, { triple, cpu, runPasses: ["none"] }).catch(({ message }) => message);
      const { prototype } = RegisterReader;
      const { readPlain } = prototype;
      let declined = 0;
      for (let seed = 0; seed < CASES; seed++) {
        const random = new Random(seed);
        const text = mutate(random.pick(functions), random, MIR_ODDITIES);
        const quick = await outcomeOf(text);
        prototype.readPlain = () => (declined++, null);
        const general = await outcomeOf(text).finally(() => (prototype.readPlain = readPlain));
        expect(quick, text).to.eql(general);
      }
      expect(declined).to.be.above(CASES);
    });
  }

  it("RUN lines and directives", async () => {
    const [description, file] = ["Tiny.td", "test/basics.mir"].map((name) => projectPath("targets/starter", name));
    const { stdout } = await tdsel(["run", "--target", description, file]);
    const tool: Tool = async (_, streams) => (streams.stdout(stdout), 0);
    const directives = readText(file).replace(/^(?!\s*[;#]).*\n/gm, "");
    const path = join(scratchFolder(), "case.mir");
    await fuzz(
      (random) => mutate(directives, random, CHECK_ODDITIES),
      (text) => (writeFileSync(path, text), runRegressionFile(path, tool)),
    );
  });
});
