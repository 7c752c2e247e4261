import { readdirSync, readFileSync } from "node:fs";
import { expect } from "chai";
import { Analysis } from "../../dsl/index.js";
import { projectPath } from "../support/files.js";
import { Random } from "../support/random.js";
import { randomProgram } from "./random-program.js";
import { printed, thrownBy } from "./support.js";

const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 600);
const STRANGERS = [
  '"',
  "[{",
  "/*",
  "\n#ifdef A\n",
  "?",
  "-1",
  "64",
  "NAME",
  "{",
  "}",
  "#",
  "[]",
  "\0",
  "include",
  "__proto__",
];

function mutate(text: string, random: Random): string {
  const words = text.match(/\s+|[!$]?\w+|"[^"\n]*"|[^]/g);
  for (let edits = 1 + random.below(2); edits > 0; edits--) {
    const at = random.below(words.length);
    // A word of the same kind mostly keeps the syntax, and so reaches the evaluator.
    const alike = words.filter((word) => word[0].replace(/\w/, "w") === words[at][0].replace(/\w/, "w"));
    const edit = random.below(8);
    if (edit === 0) return words.join("").slice(0, random.below(text.length));
    if (edit === 1) words.splice(at, 1 + random.below(3), " ");
    else if (edit === 2) words.splice(at, 0, random.pick(words));
    else words[at] = random.pick(edit === 3 ? STRANGERS : alike);
  }
  return words.join("");
}

function askAsEditor(text: string, offset: number): void {
  const analysis = new Analysis("main.td", { readFile: (path) => (path === "main.td" ? text : undefined) });
  const [file] = analysis.records.sources;
  analysis.completions(file, offset);
  analysis.recordsAt(file, offset);
  for (const { name } of analysis.outline(file)) expect(name, "an editor refuses an empty name").not.to.equal("");
}

describe("a cut or mutated description", () => {
  it("gives records or located errors, never an exception", () => {
    const folder = projectPath("test/dsl/pass");
    const files = readdirSync(folder)
      .filter((name) => name.endsWith(".td"))
      .map((name) => readFileSync(`${folder}/${name}`, "utf8"));
    const codes = new Set();
    for (let seed = 0; seed < ROUNDS; seed++) {
      const random = new Random(seed);
      const text = mutate(random.chance(0.5) ? random.pick(files) : randomProgram(seed), random);
      let errors;
      try {
        errors = thrownBy(() => printed(text));
        if (seed % 4 === 0) askAsEditor(text, random.below(text.length));
      } catch (cause) {
        throw new Error(`seed ${seed}: ${cause.stack}\n${text}`, { cause });
      }
      for (const { code, span } of errors) {
        expect(span?.start, `seed ${seed}`).to.be.within(0, text.length);
        codes.add(code);
      }
    }
    expect([...codes]).to.include.members(["syntax", "type-mismatch", "unknown-name", "unknown-class"]);
  }).timeout(ROUNDS * 50);
});
