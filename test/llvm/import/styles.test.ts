/** Descriptions in the styles of large back ends, beside llvm-tblgen's importer. */
import { expect } from "chai";
import { analyzeDescription } from "../../../generator/compile.js";
import { loadPrelude } from "../../../generator/tools/load/prelude.js";
import { readDescription } from "../../../generator/tools/load/read-description.js";
import { intExpr, operandRef } from "../../../runtime/engine/expr/expr.js";
import { compileMir, defineTarget } from "../../../runtime/index.js";
import { projectPath } from "../../support/files.js";
import { llvmInclude, llvmTool, tryProgram } from "../../support/llvm.js";
import { bodyLines, mirFunction } from "../../support/toy-target.js";

const LACKING = {
  Cisc: ["mcsym"],
  Risc: ["strict_fsetccs", "umullohi"],
};

describe("descriptions in the styles of large back ends", function () {
  this.timeout(120_000);
  const pathOf = (name) => projectPath(`test/llvm/import/${name}.td`);
  const compiled = {};
  const analyzed = (name) =>
    (compiled[name] ??= analyzeDescription(readDescription(pathOf(name), { includePaths: [llvmInclude] }), {
      loadPrelude,
    }));
  const rulesOf = (name, text) =>
    analyzed(name)
      .rules.get("select")
      .filter(({ source }) => source.text.includes(text));
  const select = (name, body) => {
    const options = { runPasses: ["instruction-select"] };
    const header = "legalized: true\nregBankSelected: true\n";
    return bodyLines(compileMir(mirFunction(body, header), defineTarget(analyzed(name).tables, {}), options));
  };

  for (const [name, nodes] of Object.entries(LACKING)) {
    it(`${name}.td loses only patterns that llvm-tblgen skips, for nodes that generic MIR lacks`, async () => {
      const words = ["-gen-global-isel", "-warn-on-skipped-patterns", "-I", llvmInclude, pathOf(name)];
      const { stderr, status } = await tryProgram(llvmTool("llvm-tblgen"), [...words, "-o", "/dev/null"]);
      expect(status, /error.*/.exec(stderr)?.[0]).to.equal(0);
      const skipped = [...stderr.matchAll(/\.td:(\d+):\d+: warning: Skipped/g)].map((match) => Number(match[1]));
      const { errors } = analyzed(name);
      expect(skipped).to.include.members(errors.map(({ span }) => span.file.locate(span.start).line));
      expect(errors.map(({ message }) => message)).to.have.members(
        nodes.map((node) => `the node '${node}' has no counterpart in generic MIR`),
      );
    });
  }

  it("keep the alternatives that generic MIR can have", () => {
    expect(rulesOf("Cisc", "-> NARROW").map(({ roots }) => roots)).to.eql([["G_FPTRUNC"]]);
    expect(rulesOf("Cisc", "-> FUSED").flatMap(({ roots }) => roots)).to.include.members(["G_FMA", "G_STRICT_FMA"]);
  });

  it("know a node that is declared again by its opcode", () => {
    expect(rulesOf("Cisc", "(fused F32")[0].roots).to.eql(["G_FMA"]);
  });

  it("take the type of a result from a cast of its destination", () => {
    const smin = (type) => `%a:fhbank(${type}) = COPY $q0\n%r:fhbank(${type}) = G_SMIN %a, %a\n$q0 = COPY %r`;
    expect(select("Risc", smin("<4 x s32>"))).to.include("%r:fq = MIX %a, %a");
    expect(rulesOf("Risc", "-> DUP")[0].checks).to.deep.include({
      kind: "type",
      operand: operandRef(0, 0),
      keys: ["<4 x s32>"],
    });
    expect(() => select("Risc", smin("<8 x s16>"))).to.throw("G_SMIN");
  });

  it("give a compound operand of a complex pattern all its parts, in order", () => {
    const [{ checks, steps }] = rulesOf("Risc", "-> LOADX");
    const { slot } = checks.find(({ kind }) => kind === "complex");
    expect(steps[0].uses).to.eql([0, 1, 2, 3].map((part) => operandRef(slot, part)));
  });

  it("write out a leaf fragment and an undefined default operand in a result", () => {
    expect(rulesOf("Cisc", "EQUAL, FLAGS")[0].steps.at(-1).uses[2]).to.eql({ kind: "imm", value: intExpr(4) });
    const [{ steps }] = rulesOf("Risc", "(MIXM $a)");
    expect(steps.map(({ opcode, uses }) => [opcode, uses.length])).to.eql([
      ["IMPLICIT_DEF", 0],
      ["MIXM", 3],
    ]);
  });

  it("check each type where a pattern does not keep to its opcode's type indices", () => {
    const types = rulesOf("Risc", "(sameLanes")[0].checks.filter(({ kind }) => kind === "type");
    expect(types.map(({ operand, keys }) => `${operand.index} ${keys[0]}`)).to.eql([
      "0 <2 x s32>",
      "1 <4 x s32>",
      "2 <4 x s32>",
    ]);
  });

  it("give an optional result its default register", () => {
    const body = "%a:gprbank(s32) = COPY $r1\n%r:gprbank(s32) = G_BSWAP %a\n$r1 = COPY %r";
    expect(select("Risc", body)).to.include("%r:gpr, $cc = REV %a, 14, $noreg");
  });

  it("make one hook of nested transforms", () => {
    const { hooks } = analyzed("Cisc").tables;
    expect(hooks.map(({ name }) => name)).to.include.members(["negated_of_lowHalf", "negated_of_minus3"]);
    expect(hooks.find(({ name }) => name === "lowHalf_of_negated").code).to.match(/getI32Imm[^]*Then:[^]*65535/);
  });
});
