/** What LLVM's own back ends need, each in a small description. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { tdsel } from "../../support/cli.js";
import { projectPath, scratchFolder } from "../../support/files.js";
import { llvmInclude } from "../../support/llvm.js";
import { bodyLines, mirFunction } from "../../support/toy-target.js";

const includes = ["-I", llvmInclude, "-I", projectPath("test/llvm/import")];
const HEAD = `include "toy.inc"
def Lanes : RegisterClass<"Toy", [v2i32], 64, (add P0, P1)>;
def Real : RegisterClass<"Toy", [f32], 32, (add Word)>;
class Binary<list<dag> pattern = []> : Op<(outs Word:$d), (ins Word:$a, Word:$b), pattern>;
def A : Binary; def B : Binary; `;

/** The first of `lines` is line 6. */
const described = (...lines) => join(scratchFolder({ "Mine.td": [HEAD, ...lines].join("\n") }), "Mine.td");
const checked = async (path, ...flags) =>
  JSON.parse((await tdsel(["check", "--json", path, ...includes, ...flags])).stdout);
const findings = async (path, ...flags) =>
  (await checked(path, ...flags)).diagnostics.map(({ line, code, severity }) =>
    severity === "note" ? code : `${line} ${code}`,
  );
const run = (path, body, ...flags) =>
  tdsel(["run", "--target", path, ...includes, "-O0", ...flags, "-"], mirFunction(body));
const binary = (opcode) => `%a:_(s32) = COPY $w0\n%b:_(s32) = COPY $w1\n%r:_(s32) = ${opcode} %a, %b\n$w0 = COPY %r`;
const selected = async (path, body, ...flags) => {
  const { stdout, stderr, status } = await run(path, body, ...flags);
  expect(status, stderr).to.equal(0);
  return bodyLines(stdout).filter((line) => !line.includes("COPY"));
};
const pattern = (node, result) => `def : Pat<(${node} Word:$a, Word:$b), (${result} $a, $b)>`;

describe("SelectionDAG's nodes", () => {
  it("match the generic opcode of the same meaning", async () => {
    expect(await selected(described(`${pattern("avgflooru", "A")};`), binary("G_UAVGFLOOR"))).to.eql([
      "%r:word = A %a, %b",
    ]);
  });

  it("match several generic instructions where they stand for several", async () => {
    const path = described(
      "def FILL : Op<(outs Lanes:$d), (ins Word:$a), [(set Lanes:$d, (scalar_to_vector Word:$a))]>;",
    );
    const body = `%a:_(s32) = COPY $w0\n%none:_(<2 x s32>) = G_IMPLICIT_DEF\n%first:_(s32) = G_CONSTANT i32 0
%r:_(<2 x s32>) = G_INSERT_VECTOR_ELT %none, %a, %first\n$p0 = COPY %r`;
    expect(await selected(path, body)).to.eql(["%r:lanes = FILL %a"]);
  });

  it("are counted apart if they never reach a selector", async () => {
    const path = described(
      'def start : SDNode<"ISD::CALLSEQ_START", SDCallSeqStart<[SDTCisVT<0, i32>, SDTCisVT<1, i32>]>, [SDNPHasChain]>;',
      "def DOWN : Op<(outs), (ins i32imm:$a, i32imm:$b), [(start timm:$a, timm:$b)]>;",
    );
    expect(await checked(path)).to.eql({
      patterns: { total: 0, imported: 0, needHooks: 0, unsupported: 0, neverSelected: 1 },
      diagnostics: [],
    });
  });
});

describe("a call of the subtarget", () => {
  const feature = 'def Fast : SubtargetFeature<"fast", "Speed", "1", "">;';
  const guarded = (predicate) => [
    `def Quick : ${predicate};`,
    `${pattern("add", "A")}, Requires<[Quick]>;`,
    `${pattern("add", "B")};`,
  ];
  const chosen = (path) =>
    Promise.all(["+fast", "-fast"].map(async (it) => (await selected(path, binary("G_ADD"), `-mattr=${it}`))[0]));

  it("means what its AssemblerPredicate says", async () => {
    const path = described(feature, ...guarded('Predicate<"Subtarget->hasZip()">, AssemblerPredicate<(all_of Fast)>'));
    expect(await chosen(path)).to.eql(["%r:word = A %a, %b", "%r:word = B %a, %b"]);
  });

  it("means what a SubtargetCall says, in every predicate", async () => {
    const stated = 'include "tdsel/Extensions.td" def : SubtargetCall<"isSlow()", (not Fast)>;';
    const path = described(feature, stated, ...guarded('Predicate<"!Subtarget->isSlow()">'));
    expect(await chosen(path)).to.eql(["%r:word = A %a, %b", "%r:word = B %a, %b"]);
  });

  it("is a hook otherwise, which can be taken to decline", async () => {
    const path = described(...guarded('Predicate<"!Subtarget->isSlow()">'));
    expect((await run(path, binary("G_ADD"))).stderr).to.include("the hook 'Quick' is needed");
    const { stdout, stderr } = await run(path, binary("G_ADD"), "--allow-missing-hooks");
    expect(bodyLines(stdout)).to.include("%r:word = B %a, %b");
    expect(stderr).to.match(/taken to decline, so many times each:\n +1 {2}Quick\n$/);
  });
});

describe("a description for LLVM", () => {
  it("keeps the name of an anonymous fragment's hook when a pattern is added", async () => {
    const fragment =
      "class odd<SDNode op> : PatFrag<(ops node:$a, node:$b), (op node:$a, node:$b), [{ return f(N); }]>;";
    const nameIn = async (...more) =>
      /the hook '(\w+)'/.exec(
        (await run(described(fragment, ...more, `${pattern("odd<add>", "A")};`), binary("G_ADD"))).stderr,
      )[1];
    const name = await nameIn();
    expect(name).to.match(/^odd_[\da-f]{6}$/);
    expect(await nameIn(`${pattern("odd<sub>", "B")};`)).to.equal(name);
  });

  it("takes the width of a pointer from the data layout", async () => {
    const body = "%a:_(p0) = COPY $w0\n%b:_(s32) = COPY $w1\n%r:_(p0) = G_PTR_ADD %a, %b\n$w0 = COPY %r";
    const module = `--- |\n  target datalayout = "e-p:32:32"\n  define void @f() { ret void }\n...\n`;
    const args = ["run", "--target", described(`${pattern("add", "A")};`), ...includes, "-"];
    expect(bodyLines((await tdsel(args, module + mirFunction(body))).stdout)).to.include("%r:word = A %a, %b");
  });

  it("generates a target whose many derived rules are packed", async () => {
    const path = described(
      'foreach n = 0...300 in { def F#n : SubtargetFeature<"f"#n, "HasF"#n, "true", "">;',
      `def Has#n : Predicate<"Subtarget->hasF"#n#"()">; ${pattern("add", "A")}, Requires<[!cast<Predicate>("Has"#n)]>; }`,
    );
    const folder = scratchFolder();
    expect((await tdsel(["generate", path, ...includes, "-o", folder])).status).to.equal(0);
    expect(readFileSync(join(folder, "legalizer.ts"), "utf8")).to.include("...derivedRuleSets(packed[0])");
    expect(readFileSync(join(folder, "derived.packed.ts"), "utf8")).to.include("G_ADD is legal with Has300");
  });
});

describe("the findings on a description for LLVM", () => {
  const repeated = [`${pattern("add", "A")};`, `foreach n = 1...3 in ${pattern("add", "B")};`];

  it("are one for a line", async () => {
    expect(await findings(described(...repeated))).to.eql(["7 pattern-tie"]);
  });

  it("leave out what holds only for generic MIR, unless it is asked for", async () => {
    const path = described(
      "def LOAD : Op<(outs Word:$d), (ins Word:$p), [(set Word:$d, (load Word:$p))]>;",
      "def FLOAD : Op<(outs Real:$d), (ins Word:$p), [(set Real:$d, (load Word:$p))]>;",
    );
    expect(await findings(path)).to.eql(["hidden-in-generic-mir"]);
    expect(await findings(path, "--generic")).to.eql(["7 pattern-tie"]);
  });

  it("leave out a pattern that only the commuted form of another one hides", async () => {
    const path = described(
      "def : Pat<(add Word:$a, (ctpop Word:$b)), (A $a, $b)>;",
      "def : Pat<(add (ctpop Word:$a), Word:$b), (B $a, $b)>;",
    );
    expect(await findings(path)).to.eql(["hidden-in-generic-mir"]);
  });

  it("are hidden by a baseline, also when their lines move, and new ones are not", async () => {
    const baseline = join(scratchFolder(), "known.json");
    writeFileSync(baseline, JSON.stringify(await checked(described(...repeated))));
    const check = (...lines) => tdsel(["check", described("", ...lines), ...includes, "--baseline", baseline]);
    expect((await check(...repeated)).status).to.equal(0);
    const { status, stderr } = await check(...repeated, `${pattern("sub", "A")};`, `${pattern("sub", "B")};`);
    expect([status, stderr.match(/:\d+:\d+: warning/g)]).to.eql([1, [":10:1: warning"]]);
  });

  it("are written as SARIF", async () => {
    const output = join(scratchFolder(), "out.sarif");
    await checked(described(...repeated), "--sarif", output);
    const { version, runs } = JSON.parse(readFileSync(output, "utf8"));
    const [{ ruleId, level, locations }] = runs[0].results;
    const { artifactLocation, region } = locations[0].physicalLocation;
    expect([version, ruleId, level, region.startLine]).to.eql(["2.1.0", "pattern-tie", "warning", 7]);
    expect(artifactLocation.uri).to.match(/\/Mine\.td$/);
  });
});
