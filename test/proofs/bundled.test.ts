import { expect } from "chai";
import { formatDiagnostic, verify, type RuleVerdict } from "../../generator/index.js";
import { diagnosticOf, formatCounts, isFinding } from "../../generator/verify/report.js";
import { projectPath } from "../support/files.js";

const SHARED = ["tdsel/lowerings/", "tdsel/combines/"];

async function verified(description: string, options: object): Promise<readonly RuleVerdict[]> {
  const { rules, files, diagnostics } = await verify(projectPath("targets", description), options);
  const findings = [...diagnostics, ...rules.filter(isFinding).map((rule) => diagnosticOf(rule, files))];
  expect(findings.map(formatDiagnostic).join("\n")).to.equal("");
  return rules;
}

function expectMostProved(rules: readonly RuleVerdict[]): void {
  const integer = rules.filter(({ domain, kind }) => domain === "integer" && kind !== "step");
  const proved = integer.filter(({ verdict }) => verdict === "proved");
  expect(proved.length / integer.length, formatCounts(rules)).to.be.at.least(0.9);
}

describe("verify refutes nothing, and proves at least 90% of the integer rules, of", function () {
  this.timeout(0);

  it("RISC-V's own rules", async () => {
    expectMostProved(await verified("riscv/RISCV.td", { skip: SHARED }));
  });

  it("the shared lowerings", async () => {
    expectMostProved(await verified("riscv/RISCV.td", { only: [SHARED[0]] }));
  });
});
