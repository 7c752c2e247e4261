import { expect } from "chai";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { verify } from "../../../../generator/index.js";
import { tdsel } from "../../../support/cli.js";
import { projectPath, scratchFolder } from "../../../support/files.js";

const tiny = readFileSync(projectPath("test/generator/tools/prove/Tiny.td"), "utf8");
const RIGHT = "def : Pat<(i32 (sub GPR:$a, GPR:$b)), (SUB $a, $b)>;";
const WRONG = RIGHT.replace("SUB $a, $b", "SUB $b, $a");

function described(rules: string, files: Record<string, string> = {}) {
  const folder = scratchFolder({ "Tiny.td": tiny, "Rules.td": `include "Tiny.td"\n${rules}\n`, ...files });
  return { folder, path: join(folder, "Rules.td") };
}

describe("tdsel verify", function () {
  this.timeout(120_000);

  it("shows a wrong rule's line, inputs and both results", async () => {
    const { status, stderr, stdout } = await tdsel(["verify", described(WRONG).path, "--kind=pattern", "--progress"]);
    expect(status).to.equal(1);
    expect(stderr)
      .to.include("] 0/1")
      .and.to.include("Rules.td:2:1: error: this pattern is wrong: result 0 differs [refuted]");
    const [a, b, expected, actual] = stderr.match(/0x[\da-f]+/g).map(BigInt);
    expect([expected, actual]).to.deep.equal([a - b, b - a].map((value) => BigInt.asUintN(32, value)));
    expect(stdout).to.match(/^all +0 +0 +1 +0 /m);
  });

  it("lists the verdicts as JSON", async () => {
    const { status, stdout } = await tdsel(["verify", described(RIGHT).path, "--kind=pattern", "--json"]);
    expect(status).to.equal(0);
    expect(JSON.parse(stdout).rules[0]).to.include({ kind: "pattern", file: "Rules.td", line: 2, verdict: "proved" });
  });

  it("says what is not proved, and fails on it if asked to", async () => {
    const { path } = described(`${RIGHT}\ndef : Pat<(i32 (or GPR:$a, GPR:$b)), (MYSTERY $a, $b)>;`);
    const lenient = await tdsel(["verify", path, "--kind=pattern"]);
    expect(lenient.status).to.equal(0);
    expect(lenient.stdout).to.include("NOT PROVED: 1 of 2 rules (0 refuted, 0 only tested, 1 unspecified)");
    const strict = await tdsel(["verify", path, "--kind=pattern", "--require=proved"]);
    expect(strict.status).to.equal(1);
    expect(strict.stderr).to.include("Rules.td:3:1: error: this pattern is unspecified");
  });

  it("gives the same verdicts in shards and with several jobs", async () => {
    const { path } = described(
      [RIGHT, WRONG.replace("sub", "add"), RIGHT.replace("sub", "mul").replace("SUB", "MUL")].join("\n"),
    );
    const verdicts = async (...flags) => {
      const { rules } = JSON.parse((await tdsel(["verify", path, "--kind=pattern", "--json", ...flags])).stdout);
      return rules.map(({ line, verdict }) => `${line} ${verdict}`);
    };
    const all = ["2 proved", "3 refuted", "4 proved"];
    expect(await verdicts("--jobs=2")).to.have.members(all);
    expect([...(await verdicts("--shard=1/2")), ...(await verdicts("--shard=2/2"))]).to.have.members(all);
  });

  it("names the types of a verdict, and tries every width if asked to", async () => {
    const { path } = described(
      "def : Combine<(G_ADD $a, $b), (G_SUB $a, $b), [Where<(any_of (isEq (bitsOf $a), 1), (isEq (mul (bitsOf $a), (bitsOf $a)), 529))>]>;",
    );
    const [usual] = (await verify(path, { only: ["Rules.td"] })).rules;
    expect(usual).to.deep.include({ verdict: "proved", types: ["s1"] });
    const [all] = (await verify(path, { only: ["Rules.td"], allWidths: true })).rules;
    expect(all.verdict).to.equal("refuted");
    expect(all.counterexample.source.join()).to.include("s23");
  });

  it("saves a regression file that fails until the rule is mended", async () => {
    const { folder, path } = described(WRONG);
    await tdsel(["verify", path, "--kind=pattern", "--save", join(folder, "saved")]);
    const failed = await tdsel(["test", join(folder, "saved")]);
    expect([failed.status, failed.stderr + failed.stdout]).to.satisfy(
      ([status, text]) => status === 1 && text.includes("result 0 differs"),
    );
    writeFileSync(path, `include "Tiny.td"\n${RIGHT}\n`);
    expect((await tdsel(["test", join(folder, "saved")])).status).to.equal(0);
  });

  it("reports a rule that never applies, and a Meaning that makes no sense", async () => {
    const { status, stderr } = await tdsel([
      ...["verify", "--kind=pattern"],
      described(`def : Pat<(i32 (add GPR:$a, ImmWhere<i32, (inRange $imm, 2, 1)>:$c)), (ADDI $a, $c)>;
def BAD : Binary<(G_ADD $a, (i8 $b))>;
def : Pat<(i32 (or GPR:$a, GPR:$b)), (BAD $a, $b)>;`).path,
    ]);
    expect(status).to.equal(1);
    expect(stderr).to.match(/Rules.td:2:1: error: .*\[vacuous-rule\]/);
    expect(stderr).to.match(/Rules.td:3:18: error: operands of G_ADD have 32 and 8 bits.*\[bad-meaning\]/);
  });

  it("does not blame a description for a rule of the prelude that its machine has no use for", async () => {
    const { path } = described("", { "Tiny.td": tiny.replace('"tiny", 32', '"tiny", 16') });
    const { status, stdout, stderr } = await tdsel(["verify", path, "--only=combines/Stores.td", "--json"]);
    expect(JSON.parse(stdout).rules.some(({ isVacuous }) => isVacuous)).to.equal(true);
    expect([status, stderr]).to.eql([0, ""]);
  });

  it("says in words where a wrong branch goes", async () => {
    const { path } = described(`let isBranch = true, isTerminator = true in
  def NEVER : Inst<(outs), (ins label:$to), (G_BRCOND (i1 0), $to)>;
def : Pat<(br bb:$to), (NEVER $to)>;`);
    const { stderr } = await tdsel(["verify", path, "--kind=pattern"]);
    expect(stderr).to.include("the source gives a branch to %bb.1, the replacement no branch");
  });

  it("runs the legalizer's steps and a custom hook", async () => {
    const hook = `import type { CustomHook } from "tdsel/runtime";
export const negateWrongly: CustomHook = (instr, builder) => Boolean(builder.op("G_SUB", instr.reg(0), instr.reg(2), instr.reg(1)));`;
    const rules = `def : Legalize<[G_UDIV], [LegalFor<[i32]>, MinScalar<0, i32>]>;
def : Legalize<[G_USUBSAT], [Custom<"negateWrongly">]>;`;
    const result = await verify(described(rules, { "hooks.ts": hook }).path, { kinds: ["step"], only: ["Rules.td"] });
    expect(result.rules.map(({ line, verdict }) => [line, verdict]).sort()).to.deep.equal([
      [2, "proved"],
      [3, "refuted"],
    ]);
  });

  it("runs the hook of a complex operand, whose parts a pattern takes on trust", async () => {
    const hook = `import { constantOf, imm, type ComplexHook } from "tdsel/runtime";
export const matchAddress: ComplexHook = (_, address) => {
  const def = address.kind === "vreg" ? address.def : null;
  const offset = def?.desc.name === "G_PTR_ADD" ? constantOf(def.ops[2]) : undefined;
  return def && offset !== undefined && offset >= -128n && offset <= 128n ? [def.ops[1], imm(offset)] : [address, imm(0)];
};`;
    const rules = `def addr : ComplexPattern<iPTR, 2, "matchAddress">;\ndef : Pat<(i32 (load addr:$m)), (LW $m)>;`;
    const result = await verify(described(rules, { "hooks.ts": hook }).path, { only: ["Rules.td"] });
    expect(result.rules.map(({ kind, verdict }) => `${kind} ${verdict}`)).to.deep.equal([
      "pattern proved",
      "hook refuted",
    ]);
    expect(result.rules[1].counterexample.source.join()).to.include("i32 128");
  });

  it("asks the solver again only about a rule that has changed", async () => {
    const saved = process.env.TDSEL_CACHE_DIR;
    process.env.TDSEL_CACHE_DIR = scratchFolder();
    const rule = (sum: string) => `def : Lowering<(G_UADDO i16:$a, $b), (results (G_ADD:$sum $a, $b), (${sum}))>;`;
    const calls = async (sum: string) => (await verify(described(rule(sum)).path, { only: ["Rules.td"] })).solverCalls;
    try {
      const counts = [
        await calls("setult $sum, $a"),
        await calls("setult $sum, $a"),
        await calls("setugt $b, (G_XOR $a, -1)"),
      ];
      expect(counts.map((count) => count > 0)).to.deep.equal([true, false, true]);
    } finally {
      if (saved === undefined) delete process.env.TDSEL_CACHE_DIR;
      else process.env.TDSEL_CACHE_DIR = saved;
    }
  });

  it("refuses options that it cannot honour", async () => {
    for (const words of [["--effort=0"], ["--mcpu=x"], ["--kind=rule"], ["--kind=pattern", "--only=nothing"]]) {
      expect((await tdsel(["verify", described(RIGHT).path, ...words])).status, words.join()).to.equal(2);
    }
  });
});
