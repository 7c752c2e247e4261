import { expect } from "chai";
import { Examination } from "../../generator/tools/prove/examination.js";
import { ruleSubjects } from "../../generator/tools/prove/subjects/rules.js";
import { benchFor, loadForVerifying } from "../../generator/tools/prove/verify.js";
import { projectPath } from "../support/files.js";
import { Random } from "../support/random.js";
import { mutantsOf } from "./mutants.js";

/** How many of each family are drawn from each description. */
const COUNT = Number(process.env.MUTANTS ?? 6);
const SOURCES = [
  ["riscv/RISCV.td", ["select"]],
  ["riscv/RISCV.td", ["lower", "combine-early"]],
  ["x86/X86.td", ["select"]],
  ["amdgpu/AMDGPU.td", ["select"]],
] as const;

async function judgeMutants([compiled, target], tables: readonly string[]) {
  const bench = benchFor(compiled, target, {});
  const subjects = new Map(ruleSubjects(compiled, bench.catalogue).map((subject) => [subject.source, subject]));
  const rows = new Map(target.tables.machine.instructions.map((row) => [row.name, row]));
  const all = tables.flatMap((name) => {
    const table = target.tables.rules[name];
    return table.rules.flatMap((rule, index) => {
      const subject = subjects.get(compiled.rules.get(name)[index].source);
      const mutants = subject
        ? mutantsOf(rule, table.checks, rows, (opcode) => bench.catalogue.needs.of(opcode).own.length > 0)
        : [];
      return mutants.map((mutant) => ({ ...mutant, table, index, subject }));
    });
  });
  const random = new Random("mutants");
  const drawn = [...new Set(all.map(({ family }) => family))].flatMap((family) =>
    all
      .filter((mutant) => mutant.family === family)
      .map((mutant) => ({ mutant, place: random.fraction() }))
      .sort((a, b) => a.place - b.place)
      .slice(0, COUNT),
  );
  const outcomes = [];
  for (const { mutant } of drawn) {
    const { table, index, subject, steps, check, dropped = [], family, change } = mutant;
    // A rule that has no meaning has none to break.
    if ((await new Examination(subject, bench).run()).verdict === "unspecified") continue;
    const rule = table.rules[index];
    const checks = check ? rule.checks.with(check[0], table.checks.push(check[1]) - 1) : rule.checks;
    table.rules[index] = { ...rule, checks: checks.filter((_, i) => !dropped.includes(i)), steps: steps ?? rule.steps };
    const { verdict } = await new Examination(subject, bench).run();
    table.rules[index] = rule;
    outcomes.push({
      family,
      verdict,
      text: `${verdict}: ${family} (${change}) in ${subject.source.file}:${subject.source.line} ${subject.source.text}`,
    });
  }
  bench.oracle.save();
  return outcomes;
}

describe("a fault put into a bundled rule", () => {
  it("is refuted in at least 95% of the mutants that change behaviour", async function () {
    this.timeout(0);
    const outcomes = [];
    const loaded = new Map();
    for (const [path, tables] of SOURCES) {
      if (!loaded.has(path)) loaded.set(path, await loadForVerifying(projectPath("targets", path), {}));
      outcomes.push(...(await judgeMutants(loaded.get(path), tables)));
    }
    const count = (wanted: string) => outcomes.filter(({ verdict }) => verdict === wanted).length;
    const others = outcomes.flatMap(({ verdict, text }) => (verdict === "refuted" ? [] : [text]));
    const report = [
      `${count("refuted")} of ${outcomes.length} refuted, ${count("proved")} proved harmless`,
      ...others,
    ].join("\n");
    if (process.env.MUTANTS) process.stdout.write(`${report}\n`);
    expect(new Set(outcomes.map(({ family }) => family)).size).to.equal(14);
    expect(count("refuted") / (outcomes.length - count("proved")), report).to.be.at.least(0.95);
    // That a mutant is harmless is the prover's own word, so it may not say so often.
    expect(count("proved") / outcomes.length, report).to.be.at.most(0.15);
  });
});
