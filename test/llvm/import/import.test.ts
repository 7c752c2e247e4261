import { expect } from "chai";
import { analyzeDescription } from "../../../generator/compile.js";
import { loadPrelude } from "../../../generator/tools/load/prelude.js";
import { readDescription } from "../../../generator/tools/load/read-description.js";
import { compileMir, defineTarget } from "../../../runtime/index.js";
import { tdsel } from "../../support/cli.js";
import { projectPath, scratchFolder } from "../../support/files.js";
import { llvmInclude, llvmTool, tryProgram } from "../../support/llvm.js";
import { bodyLines, mirFunction } from "../../support/toy-target.js";

const folder = projectPath("test/llvm/import");
const analyze = (path) =>
  analyzeDescription(readDescription(path, { includePaths: [llvmInclude, folder] }), { loadPrelude });

function select({ tables }, body, options = {}, hooks = {}) {
  const mir = compileMir(mirFunction(body), defineTarget(tables, hooks), { verify: true, optLevel: 0, ...options });
  return bodyLines(mir).filter((line) => !/^(%[abp]:\w+ = COPY \$|\$\w+ = COPY %r$)/.test(line));
}

describe("a description written for LLVM", () => {
  let acme;
  before(() => (acme = analyze(`${folder}/Acme.td`)));
  const run = (body, options?) =>
    select(acme, `%a:_(s32) = COPY $r1\n%b:_(s32) = COPY $r2\n${body}\n$r1 = COPY %r`, options).map((line) =>
      line.replaceAll(/%\d+/g, "%t"),
    );

  it("has all that llvm-tblgen imports, and what that skips", async () => {
    const { stderr, status } = await tryProgram(llvmTool("llvm-tblgen"), [
      "-gen-global-isel",
      "-warn-on-skipped-patterns",
      "-I",
      llvmInclude,
      `${folder}/Acme.td`,
      "-o",
      "/dev/null",
    ]);
    expect(status, /error.*/.exec(stderr)?.[0]).to.equal(0);
    const skipped = new Set(
      [...stderr.matchAll(/Acme\.td:(\d+):\d+: warning: Skipped/g)].map((match) => Number(match[1])),
    );
    expect(skipped.size).to.be.above(15);
    expect(acme.errors).to.eql([]);
  });

  it("needs hooks only for C++ that is no common one-liner", () => {
    expect(acme.tables.hooks.map(({ name }) => name)).to.have.members([
      "rotatable",
      "fpzero",
      "selectIndexed",
      "SelectShifted_3",
    ]);
    expect(acme.tables.hooks.find(({ name }) => name === "rotatable").code).to.include("Acme::encodeRotated");
    const { total, imported, needHooks, unsupported } = acme.patterns;
    expect([needHooks, unsupported, imported]).to.eql([6, 0, total - 6]);
  });

  it("selects with default operands and translated immediates", () => {
    expect(run("%0:_(s32) = G_CONSTANT i32 2047\n%r:_(s32) = G_AND %a, %0")).to.eql([
      "%r:gpr = ANDri %a, 2047, 14, $noreg",
    ]);
    expect(run("%r:_(s32) = G_CONSTANT i32 -65536")).to.eql(["%r:gpr = MOVHI 65535"]);
  });

  it("takes its types from the hardware mode", () => {
    const wide = "%a:_(s64) = COPY $r1\n%r:_(s64) = G_XOR %a, %a\n$r1 = COPY %r";
    expect(select(acme, wide, { features: "+wide" })).to.eql(["%r:gpr = XORrr %a, %a, 14, $noreg"]);
  });

  it("follows its feature predicates, and delivers results from fixed registers", () => {
    expect(run("%r:_(s32) = G_SDIV %a, %b", { features: "+mul" })).to.eql([
      "$acc = COPY %a",
      "DIVA %b, implicit-def $acc, implicit $acc",
      "%r:gpr = COPY $acc",
    ]);
    expect(() => run("%r:_(s32) = G_SDIV %a, %b")).to.throw("no rule makes");
  });

  it("derives legality from its patterns, and lowers what they lack", () => {
    expect(run("%0:_(s8) = G_TRUNC %a\n%1:_(s8) = G_XOR %0, %0\n%r:_(s32) = G_SEXT %1")).to.eql([
      "%t:gpr = XORrr %a, %a, 14, $noreg",
      "%t:gpr = SEXTB %t",
      "$r1 = COPY %t",
    ]);
    expect(run("%r:_(s32) = G_SMIN %a, %b")).to.eql(["%t:gpr = SLT %a, %b", "%r:gpr = SEL %t, %a, %b"]);
  });

  it("runs without its unsupported patterns if told to, and splits what is wider than the mode's word", async () => {
    const input = mirFunction(
      "%p:_(p0) = G_IMPLICIT_DEF\n%a:_(s64) = G_LOAD %p :: (load (s64))\n%r:_(s64) = G_XOR %a, %a\nG_STORE %r, %p :: (store (s64))",
    );
    const args = ["run", "--target", `${folder}/Risc.td`, "-I", llvmInclude, "-run-pass=legalizer", "-"];
    const xors = async (...more) =>
      (await tdsel([...args, "--allow-unsupported", ...more], input)).stdout.match(/s\d+(?=\) = G_XOR)/g);
    expect((await tdsel(args, input)).stderr).to.include("[unsupported-pattern]");
    expect(await xors()).to.eql(["s32", "s32"]);
    expect(await xors("-mattr=+wide")).to.eql(["s64"]);
  });

  it("derives bank mappings from its patterns", () => {
    expect(run("%r:_(s32) = G_FNEG %a")).to.eql([
      "%t:spr = COPY %a",
      "%r:spr = FNEG %t",
      "%t:gpr = COPY %r",
      "$r1 = COPY %t",
    ]);
  });

  it("tries a guarded pattern before the general one that follows it", () => {
    const compiled = analyze(`${folder}/guarded-pattern-order.td`);
    const load = (isFast) =>
      select(
        compiled,
        "%p:_(p0) = COPY $w0\n%r:_(s32) = G_LOAD %p :: (load (s32))\n$w0 = COPY %r",
        {},
        { fast_load: () => isFast },
      );
    expect([load(true), load(false)]).to.eql(
      ["LD_FAST", "LD_ANY"].map((name) => [`%r:word = ${name} %p :: (load (s32))`]),
    );
  });

  it("imports the patterns that llvm-tblgen drops without a word", () => {
    expect(analyze(`${folder}/patterns-dropped-silently.td`).patterns).to.eql({
      total: 3,
      imported: 2,
      needHooks: 1,
      unsupported: 0,
    });
  });

  it("takes the extensions on top, whose rules come before the derived ones", () => {
    const text = `include "toy.inc"
      include "tdsel/Extensions.td"
      def ADD : Op<(outs Word:$d), (ins Word:$a, Word:$b), [(set Word:$d, (add Word:$a, Word:$b))]>;
      def SUB : Op<(outs Word:$d), (ins Word:$a, Word:$b), [(set Word:$d, (sub Word:$a, Word:$b))]>;
      def : Legalize<[G_MUL], [LowerFor<[i32]>]>;
      def : Lowering<(G_MUL $a, 2), (G_ADD $a, $a)>;`;
    const compiled = analyze(`${scratchFolder({ "Mine.td": text })}/Mine.td`);
    expect(compiled.errors).to.eql([]);
    const body =
      "%a:_(s32) = COPY $w0\n%two:_(s32) = G_CONSTANT i32 2\n%twice:_(s32) = G_MUL %a, %two\n%r:_(s32) = G_SUB %twice, %a\n$w0 = COPY %r";
    expect(select(compiled, body)).to.eql(["%twice:word = ADD %a, %a", "%r:word = SUB %twice, %a"]);
  });
});
