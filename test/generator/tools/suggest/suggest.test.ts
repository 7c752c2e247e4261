import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { suggest } from "../../../../generator/index.js";
import { tdsel } from "../../../support/cli.js";
import { projectPath, scratchFolder } from "../../../support/files.js";
import { starter, tinyFunction } from "../../../support/starter.js";

const FLAGGED = readFileSync(projectPath("test/generator/tools/suggest/Flagged.td"), "utf8");
const oneLine = (text: string) => text.replace(/\n +/g, " ");

describe("suggest, on a machine with no pattern", function () {
  this.timeout(120_000);
  let folder: string;
  let text: string;
  before(async () => {
    folder = scratchFolder({ "Flagged.td": FLAGGED, "Whole.td": 'include "Flagged.td"\ninclude "Found.td"\n' });
    const { status, stderr } = await tdsel(["suggest", join(folder, "Flagged.td"), "-o", join(folder, "Found.td")]);
    expect([status, stderr]).to.satisfy(([code, log]) => code === 0 && !log.includes("warning"), stderr);
    text = readFileSync(join(folder, "Found.td"), "utf8");
  });

  it("leaves nothing for check to find", async () => {
    const { status, stdout } = await tdsel(["check", join(folder, "Whole.td")]);
    expect(stdout).to.include("0 errors, 0 warnings");
    expect(status).to.equal(0);
  });

  // prettier-ignore
  for (const [what, rule] of Object.entries({
    "a constant of any size": "Pat<(i16 imm:$c), (HIGH (zeroExtend $c, 8), (zeroExtend (sra $c, 8), 8))>;",
    "an operation from others": "Pat<(sub GPR:$a, GPR:$b), (NOT (ADD (NOT $a), $b))>;",
    "a compare with swapped operands": "Pat<(i16 (setugt GPR:$a, GPR:$b)), (sequence (CMP $b, $a), (IFBELOW))>;",
    "an inverted compare": "Pat<(i16 (setlt GPR:$a, GPR:$b)), (ADDI (NOT (sequence (CMP $a, $b), (IFGE))), 2)>;",
    "flags with two readers": "Pat<(i16 (setule GPR:$a, GPR:$b)), (ADD (sequence (CMP $a, $b), (IFEQ)), (IFBELOW))>;",
    "the tree that an instruction covers": "Pat<(add (shl GPR:$a, 2), GPR:$b), (ADD4 $a, $b)>;",
    "a negated immediate": "Pat<(sub GPR:$a, imm:$c), (ADDI $a, (sub 0, $c))>, Provided<(offset (sub 0, $c))>;",
    "an amount taken from the width": "Pat<(rotr GPR:$a, imm:$c), (ROLI $a, (and (sub 0, $c), 15))>;",
    "the one constant that a rule must leave out": "(CMP $a, (add $c, 1)), (IFGE))>, Provided<(isNe $c, 0x7fff)>;",
  }))
    it(`finds ${what}`, () => expect(oneLine(text)).to.include(rule));

  it("writes topics, a comment for each rule, and short lines", () => {
    expect(text).to.match(/\/\/ Constants\n[^]*\/\/ Arithmetic\n[^]*\/\/ Compares and selects\n/);
    expect(text.match(/^\/\/ .*\.\ndef /gm)).to.have.length(text.match(/^def /gm).length);
    expect(Math.max(...text.split("\n").map((line) => line.length))).to.be.at.most(120);
  });

  it("matches no tree of constants alone, which is folded before selection", () => {
    expect(text).to.not.match(/\(shl \d+, \d+\)/);
  });
});

describe("suggest, on the starter target", function () {
  this.timeout(60_000);
  const legal = (opcode: string) => `def : Legalize<[${opcode}], [LegalFor<[i32]>]>;`;

  it("gives the same on every run, and nothing that is there already", async () => {
    const { description, append } = starter();
    append("Tiny.td", legal("G_OR"));
    const { text, rules } = await suggest(description);
    expect(rules[0].comment).to.match(/instruction/);
    expect((await suggest(description)).text).to.equal(text);
    append("Tiny.td", text);
    expect((await suggest(description)).rules).to.eql([]);
  });

  it("names a hole that it cannot fill, at the rule that makes it", async () => {
    const { description, append } = starter();
    append("Tiny.td", legal("G_MUL"));
    const { status, stderr } = await tdsel(["suggest", description, "--only", "holes"]);
    expect(stderr).to.match(/Tiny.td:\d+:\d+: warning: no pattern was found for 's32 = G_MUL s32, s32' \[hole-left\]/);
    expect(status).to.equal(0);
  });

  it("takes no rule that is right on all but one input", async () => {
    const { description, append } = starter();
    append("Tiny.td", `${legal("G_MUL")}\ndef MUL : Op<(outs GPR:$rd), (ins GPR:$a, GPR:$b)>;`);
    append("Tiny.td", "def : Meaning<MUL, (G_SELECT (seteq (G_ADD $a, $b), 0x3a5c91e7), 0, (G_MUL $a, $b))>;");
    const { text, diagnostics } = await suggest(description, { stages: ["holes"] });
    expect(text).to.not.include("(MUL $a, $b)>");
    expect(diagnostics.map(({ code }) => code)).to.eql(["hole-left"]);
  });

  it("learns from a program, and says what a rule saves there", async () => {
    const { description, append } = starter();
    append("Tiny.td", "def SUB2 : Op<(outs GPR:$rd), (ins GPR:$a, GPR:$b, GPR:$c)>;");
    append("Tiny.td", "def : Meaning<SUB2, (G_SUB $a, (G_ADD $b, $c))>;");
    const body = ["%c:_(s32) = COPY $r2", "%x:_(s32) = G_SUB %a, %b", "%r:_(s32) = G_SUB %x, %c"];
    const program = ["f", "g", "h"].map((name) => tinyFunction(...body).replace("name: f", `name: ${name}`)).join("");
    const from = [join(scratchFolder({ "in.mir": program }), "in.mir")];
    const { rules } = await suggest(description, { stages: ["programs"], from });
    expect(rules.map(({ text, saving }) => [text, saving])).to.eql([
      ["def : Pat<(sub (sub GPR:$a, GPR:$b), GPR:$x), (SUB2 $a, $b, $x)>;", 3],
    ]);
  });

  it("stops at its time limit, and says so", async () => {
    const { description, append } = starter();
    append("Tiny.td", legal("G_OR"));
    const { rules, diagnostics } = await suggest(description, { timeLimit: 0.001 });
    expect([rules, diagnostics.map(({ code }) => code)]).to.eql([[], ["hole-left", "time-limit"]]);
  });

  it("does not replace its input", async () => {
    const { description } = starter();
    const before = readFileSync(description, "utf8");
    expect((await tdsel(["suggest", description, "-o", description])).status).to.not.equal(0);
    expect(readFileSync(description, "utf8")).to.equal(before);
  });
});
