/** `tdsel records` beside llvm-tblgen. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { EXPRESSIONS, PRELUDE } from "../../dsl/expression-cases.js";
import { randomProgram } from "../../dsl/random-program.js";
import { tdsel } from "../../support/cli.js";
import { projectPath } from "../../support/files.js";
import { llvmInclude, llvmTool, tryProgram } from "../../support/llvm.js";

const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 150);

const tblgen = (words: string[], input?: string) => tryProgram(llvmTool("llvm-tblgen"), words, { input });

/** The records, in any order and without the numbers in anonymous names. */
const unnumbered = (text: string) =>
  text
    .split("- Defs -")[1]
    .replace(/anonymous_\d+/gi, "anonymous")
    .split(/^def /m)
    .sort();

describe("records beside llvm-tblgen", function () {
  this.timeout(Math.max(120_000, ROUNDS * 200));

  it("agree on the expressions that the unit tests state", async () => {
    const source =
      PRELUDE + EXPRESSIONS.map(([type, expression], i) => `def X${i} { ${type} result = ${expression}; }`).join("\n");
    const theirs = await tblgen([], source);
    expect(theirs.stderr).to.equal("");
    expect((await tdsel(["records"], source)).stdout).to.equal(theirs.stdout);
  });

  it("agree on the files that the unit tests hold", async () => {
    const folder = projectPath("test/dsl/pass");
    for (const name of readdirSync(folder).filter((file) => !file.endsWith(".td"))) {
      const words = [
        join(folder, name.replace(/\w+$/, "td")),
        name.endsWith(".dump") ? "--dump-json" : "--print-records",
      ];
      expect((await tblgen(words)).stdout, name).to.equal(readFileSync(join(folder, name), "utf8"));
    }
  });

  // One program a line, with ¶ for a line break.
  it("agree on corners of the language, and refuse the same", async () => {
    for (const line of readFileSync(projectPath("test/llvm/dsl/corners.txt"), "utf8").trim().split("\n")) {
      const source = `${line.replaceAll("¶", "\n")}\n`;
      const [ours, theirs] = [await tdsel(["records"], source), await tblgen([], source)];
      expect(ours.status, line).to.equal(theirs.status);
      if (theirs.status === 0) expect(ours.stdout, line).to.equal(theirs.stdout);
    }
  });

  it("agree on random programs", async () => {
    let compared = 0;
    for (let seed = 0; seed < ROUNDS; seed++) {
      const source = randomProgram(seed);
      // llvm-tblgen crashes on some.
      const theirs = await tblgen([], source).catch(() => undefined);
      if (theirs?.status !== 0) continue;
      const ours = await tdsel(["records", "--no-warn-on-unused-template-args"], source);
      expect(ours.stderr, `seed ${seed}`).to.equal("");
      expect(unnumbered(Buffer.from(ours.stdout).toString()), `seed ${seed}`).to.deep.equal(unnumbered(theirs.stdout));
      compared++;
    }
    expect(compared).to.be.above(ROUNDS / 2);
  });

  for (const file of ["llvm/Target/Target.td", "llvm/Frontend/OpenMP/OMP.td"]) {
    it(`agree byte for byte on ${file}`, async () => {
      const words = ["-I", llvmInclude, join(llvmInclude, file)];
      const [theirs, ours] = await Promise.all([tblgen(words), tdsel(["records", ...words])]);
      expect(theirs.status).to.equal(0);
      expect(ours.stdout === theirs.stdout, "the same text").to.equal(true);
    });
  }
});
