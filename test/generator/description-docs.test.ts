import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { compileFile } from "../../generator/tools/load/compile-file.js";
import { compileMir, defineTarget, Pipeline } from "../../runtime/index.js";
import { projectPath, scratchFolder } from "../support/files.js";
import { bodyLines, mirFunction } from "../support/toy-target.js";

const page = (path: string) => readFileSync(projectPath(path), "utf8");
const tablegenIn = (path: string) =>
  [...page(path).matchAll(/```tablegen\n(.*?)```/gs)].map((match) => match[1]).join("");

describe("the description reference", () => {
  let target;
  before(() => {
    const { tables, warnings } = compileFile(
      join(scratchFolder({ "Tiny.td": tablegenIn("docs/descriptions.md") }), "Tiny.td"),
    );
    expect(warnings).to.eql([]);
    target = defineTarget(tables);
  });

  it("holds a description that selects", () => {
    const body = `%a:_(s32) = COPY $r0
      %p:_(p0) = COPY $r1
      %x:_(s32) = G_LOAD %p :: (load (s32))
      %k:_(s32) = G_CONSTANT i32 1000
      %product:_(s32) = G_MUL %x, %k
      %sum:_(s32) = G_ADD %a, %product
      %r:_(s32) = G_SMIN %sum, %a
      $r0 = COPY %r`;
    expect(bodyLines(compileMir(mirFunction(body), target, { optLevel: 0, features: "+mul" })).slice(2, -1)).to.eql([
      "%x:gpr = LOAD %p, 0 :: (load (s32))",
      "%0:gpr = MOVI 4",
      "%1:gpr = SHLI %0, 8",
      "%k:gpr = ADDI %1, -24",
      "%sum:gpr = MAC %x, %k, %a",
      "CMP %sum, %a, implicit-def $flags",
      "%r:gpr = PICKLESS %sum, %a, implicit $flags",
    ]);
  });

  it("lists the passes", () => {
    expect(page("docs/descriptions.md").replaceAll("\n", " ")).to.include(
      new Pipeline(target).names.map((name) => `\`${name}\``).join(", "),
    );
  });
});

describe("the README's sample", () => {
  it("is made of lines of the bundled descriptions", () => {
    const bundled = compileFile(projectPath("targets/riscv/RISCV.td"))
      .inputs.map((path) => readFileSync(path, "utf8"))
      .join("");
    const rules = tablegenIn("README.md")
      .split("\n")
      .filter((line) => line && !line.startsWith("//"));
    expect(rules).to.not.be.empty;
    for (const rule of rules) expect(bundled, rule).to.include(rule);
  });
});
