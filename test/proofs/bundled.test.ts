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

  it("the shared lowerings and combines", async () => {
    expectMostProved(await verified("riscv/RISCV.td", { only: SHARED }));
  });

  for (const description of ["riscv/RISCV.td", "x86/X86.td", "amdgpu/AMDGPU.td"]) {
    it(description, async () => {
      expectMostProved(await verified(description, { skip: SHARED }));
    });
  }
});

describe("verify refutes nothing of", function () {
  this.timeout(0);

  it("spirv/SPIRV.td", async () => {
    expect(await verified("spirv/SPIRV.td", { skip: SHARED })).to.not.be.empty;
  });
});
