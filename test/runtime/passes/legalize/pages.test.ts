/** Runs the examples of the manual's pages: all of a page's rules, on its first MIR block, give its second. */
import { readFileSync } from "node:fs";
import { expect } from "chai";
import { projectPath } from "../../../support/files.js";
import { compiled, describedAs, linesOf } from "./machines.js";

for (const [page, pass] of [
  ["legalizer.md", "legalizer"],
  ["combines.md", "prelegalizer-combiner"],
]) {
  describe(`docs/${page}`, () => {
    it("shows what its rules do", () => {
      const text = readFileSync(projectPath("docs", page), "utf8");
      const blocks = (language: string) =>
        [...text.matchAll(new RegExp(`^\`{3}${language}\n([^\`]*)\n\`{3}`, "gm"))].map(([, code]) => code);
      const [before, after] = blocks("mir");
      const target = describedAs(['include "Common.td"', ...blocks("tablegen")].join("\n"));
      expect(linesOf(compiled(target, before, [pass])).join("\n")).to.equal(`${after}\nRET`);
    });
  });
}
