import { join } from "node:path";
import { expect } from "chai";
import { cases, complaint } from "../../generator/tools/regression/filecheck-cases.js";
import { scratchFolder } from "../../support/files.js";
import { llvmTool, tryProgram } from "../../support/llvm.js";
import { Random } from "../../support/random.js";

async function llvmAccepts(checks: string, input: string, flags: string[]) {
  const path = join(scratchFolder({ checks }), "checks");
  return (await tryProgram(llvmTool("FileCheck"), [path, ...flags], { input })).status === 0;
}

function randomCase(random: Random) {
  const some = (most: number, make: () => string) => Array.from({ length: 1 + random.below(most) }, make);
  const kinds = ["", "", "", "-NEXT", "-SAME", "-NOT", "-DAG", "-DAG", "-LABEL", "-COUNT-2", "-EMPTY"];
  const patterns = ["a", "b", "c", "a b", "{{[ab]}}", "{{^}}a", "b{{$}}", "[[V:[a-c]]]", "[[V]]", "{{c*}}"];
  const directive = (kind: string) => `CHECK${kind}: ${kind === "-EMPTY" ? "" : random.pick(patterns)}\n`;
  const line = () => (random.chance(0.2) ? "" : some(3, () => random.pick(["a", "b", "c", "ab"])).join(" "));
  const flags = ["--implicit-check-not=c", "--match-full-lines", "--enable-var-scope"].filter(() =>
    random.chance(0.15),
  );
  const checks = some(4, () => directive(random.pick(kinds))).join("");
  return { checks, input: `${some(8, line).join("\n")}\n`, flags: [...flags, "-DV=a"] };
}

describe("FileCheck beside LLVM's", () => {
  it("agrees on the stated cases", async () => {
    for (const { title, text, passing, failing, flags } of cases) {
      const verdicts = await Promise.all([passing, failing].map((input) => llvmAccepts(text, input, flags)));
      expect(verdicts, title).to.deep.equal([true, false]);
    }
  });

  it("agrees on random directives and inputs", async () => {
    const count = Number(process.env.FILECHECK_CASES ?? 400);
    let accepted = 0;
    for (let seed = 0; seed < count; seed++) {
      const { checks, input, flags } = randomCase(new Random(seed));
      const verdict = await llvmAccepts(checks, input, flags);
      expect(complaint(checks, input, flags) === undefined, JSON.stringify({ checks, input, flags })).to.equal(verdict);
      if (verdict) accepted++;
    }
    expect(accepted).to.be.within(count / 10, count - count / 10);
  });
});
