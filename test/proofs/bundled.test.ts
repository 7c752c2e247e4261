/** What `verify` has to find of the bundled descriptions. */
import { expect } from "chai";
import { formatDiagnostic, verify, type RuleVerdict } from "../../generator/index.js";
import { diagnosticOf, formatCounts, isFinding } from "../../generator/tools/prove/report.js";
import { projectPath } from "../support/files.js";

const SHARED = ["tdsel/lowerings/", "tdsel/combines/"];
const DESCRIPTIONS = [
  ["AArch64", "aarch64/AArch64.td", { skip: SHARED }],
  ["RISC-V", "riscv/RISCV.td", { skip: SHARED }],
  ["x86", "x86/X86.td", { skip: SHARED }],
  ["AMDGPU", "amdgpu/AMDGPU.td", { skip: SHARED }],
  ["SPIR-V", "spirv/SPIRV.td", { skip: SHARED }],
  ["the shared rules", "riscv/RISCV.td", { only: SHARED }],
] as const;

describe("verify", function () {
  this.timeout(0);
  const all: RuleVerdict[] = [];
  const share = (wanted: string, domain?: string) => {
    const rules = all.filter((rule) => domain === undefined || rule.domain === domain);
    return rules.filter(({ verdict }) => verdict === wanted).length / rules.length;
  };

  for (const [title, path, options] of DESCRIPTIONS) {
    it(`has no finding on ${title}`, async () => {
      const { rules, files, diagnostics } = await verify(projectPath("targets", path), { ...options, jobs: 2 });
      all.push(...rules);
      process.stdout.write(`\n${title}\n${formatCounts(rules)}`);
      const findings = [
        ...diagnostics,
        ...rules.filter((rule) => isFinding(rule) || rule.isVacuous).map((rule) => diagnosticOf(rule, files)),
      ];
      expect(findings.map(formatDiagnostic).join("\n")).to.equal("");
    });
  }

  it("proves 90% of all integer rules and 75% of the float ones, and leaves under 2% unspecified", () => {
    process.stdout.write(`\nAll\n${formatCounts(all)}`);
    expect(share("proved", "integer")).to.be.at.least(0.9);
    expect(share("proved", "float")).to.be.at.least(0.75);
    expect(share("unspecified")).to.be.below(0.02);
  });
});
