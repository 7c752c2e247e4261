/** What `verify` has to find of a bundled description. Each has its own test file, so that they run side by side. */
import { expect } from "chai";
import { formatDiagnostic, verify, type RuleVerdict, type VerifyOptions } from "../../../generator/index.js";
import { diagnosticOf, formatCounts, isFinding } from "../../../generator/tools/prove/report.js";
import { projectPath } from "../../support/files.js";

export const SHARED = ["tdsel/lowerings/", "tdsel/combines/"];

function provedShare(rules: readonly RuleVerdict[]): number {
  const integer = rules.filter(({ domain }) => domain === "integer");
  return integer.filter(({ verdict }) => verdict === "proved").length / integer.length;
}

/** Each of `groups` lists kinds of rule, of whose integer rules 90% have to be proved. */
export function describeProofs(title: string, description: string, options: VerifyOptions, groups: string[][]): void {
  describe(`verify, on ${title},`, function () {
    this.timeout(0);
    let result;

    before(async () => {
      result = await verify(projectPath("targets", description), options);
      process.stdout.write(`\n${title}\n${formatCounts(result.rules)}`);
    });

    it("has no finding", () => {
      const { rules, files, diagnostics } = result;
      const findings = [...diagnostics, ...rules.filter(isFinding).map((rule) => diagnosticOf(rule, files))];
      expect(findings.map(formatDiagnostic).join("\n")).to.equal("");
    });

    for (const kinds of groups) {
      it(`proves at least 90% of the integer rules of the kinds ${kinds.join(", ")}`, () => {
        expect(provedShare(result.rules.filter(({ kind }) => kinds.includes(kind)))).to.be.at.least(0.9);
      });
    }
  });
}

export function describeTargetProofs(title: string, description: string): void {
  describeProofs(title, description, { skip: SHARED }, [["pattern", "lowering", "combine", "hook"], ["step"]]);
}
