import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "chai";
import { formatDiagnostic } from "../../dsl/index.js";
import { LIMITS } from "../../dsl/diagnostics/limits.js";
import { BANG_OPERATORS } from "../../dsl/evaluate/operators/index.js";
import { projectPath, scratchFolder } from "../support/files.js";
import { errorsOf } from "./support.js";

describe("docs/language.md", () => {
  const page = readFileSync(projectPath("docs/language.md"), "utf8");

  it("has examples whose assertions hold, or that give the errors shown", () => {
    const examples = [...page.matchAll(/```tablegen\n([^`]*)```(?:\s*```text\n([^`]*)\n```)?/g)];
    expect(examples).to.have.length.above(3);
    for (const [, source, shown = ""] of examples)
      expect(errorsOf(source).map(formatDiagnostic).join("\n")).to.equal(shown);
  });

  it("has a library example that gives what it says", async () => {
    const [, code, result] = /```ts\n([^]*?)\/\/ (.*)\n```/.exec(page);
    const library = pathToFileURL(projectPath("dist/dsl/index.js")).href;
    const folder = scratchFolder({ "example.mjs": code.replace("tdsel/dsl", library) });
    expect((await import(pathToFileURL(join(folder, "example.mjs")).href)).numbers.join()).to.equal(result);
  });

  it("lists every operator, limit and code", () => {
    for (const name of BANG_OPERATORS.keys()) expect(page).to.match(new RegExp(`\`!${name}\\b`));
    const rows = page.replace(/ +/g, " ");
    for (const { most, of } of Object.values(LIMITS))
      expect(rows).to.include(`| ${most.toLocaleString("en-US")} | ${of} |`);
    const sources = readdirSync(projectPath("dsl"), { recursive: true, encoding: "utf8" }).filter((name) =>
      name.endsWith(".ts"),
    );
    const text = sources.map((name) => readFileSync(projectPath("dsl", name), "utf8")).join();
    const codes = Array.from(text.matchAll(/(?:new Failure|\.unknown|\.warning)\(\s*"([a-z-]+)"/g), ([, code]) => code);
    expect(codes).to.have.length.above(30);
    expect(codes.filter((code) => !page.includes(`\`${code}\``))).to.deep.equal(["follow-on"]);
  });
});
