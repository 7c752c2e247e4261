import { expect } from "chai";
import { selectToy, toyErrors, toyTarget } from "../support/toy-target.js";
import { FLAGGED, verdictsOf } from "./flagged-toy.js";

const SHARING = `
def : FlagsRegister<CC>;
def : Subsumes<SUBS, SUB>;
def : Subsumes<SUBS, CMP>;
def : ConditionShortcut<(TEST (SET $cc)), ccode, 0, (add $cc, 0)>;
def : Pat<(G_USUBO Word:$a, Word:$b), (results (SUBS $a, $b), (COPY (i1 (SET 2))))>;
`;
const LESS = "%c:_(s1) = G_ICMP intpred(ult), %a, %b";
const opcodes = (lines: string[]) =>
  lines.flatMap((line) => /(?:^|= )(?!COPY)([A-Z]+)/.exec(line)?.[1] ?? []).join(" ");

describe("flags as values", () => {
  const target = toyTarget(FLAGGED + SHARING);
  const select = (...lines: string[]) => selectToy(target, lines.join("\n"));

  it("shares one compare among its readers", () => {
    expect(select(LESS, "%x:_(s32) = G_SELECT %c, %a, %b", "%r:_(s32) = G_SELECT %c, %x, %a")).to.eql([
      "CMP %a, %b, implicit-def $cc",
      "%x:word = PICK %a, %b, 2, implicit $cc",
      "%r:word = PICK %x, %a, 2, implicit $cc",
    ]);
  });

  it("does not save a carry that nothing reads", () => {
    const saving = toyTarget(`${FLAGGED}def : Pat<(G_USUBO Word:$a, Word:$b), (results (SUBS $a, $b), (i1 (SET 2)))>;`);
    expect(opcodes(selectToy(saving, "%r:_(s32), %c:_(s1) = G_USUBO %a, %b"))).to.equal("SUBS");
  });

  it("repeats it after a clobber, or after another compare", () => {
    const around = (between: string) =>
      opcodes(select(LESS, "%x:_(s32) = G_SELECT %c, %a, %b", between, "%r:_(s32) = G_SELECT %c, %y, %a"));
    expect(around("%y:_(s32) = G_XOR %x, %b")).to.equal("CMP PICK XOR CMP PICK");
    expect(around("%d:_(s1) = G_ICMP intpred(ult), %b, %a\n%y:_(s32) = G_SELECT %d, %x, %b")).to.equal(
      "CMP PICK CMP PICK CMP PICK",
    );
    expect(around("%y:_(s32) = G_ADD %x, %b")).to.equal("CMP PICK ADD PICK");
  });

  it("has one instruction give a value and the flags, in either order", () => {
    expect(select("%x:_(s32) = G_SUB %a, %b", LESS, "%r:_(s32) = G_SELECT %c, %x, %a")).to.eql([
      "%x:word = SUBS %a, %b, implicit-def $cc",
      "%r:word = PICK %x, %a, 2, implicit $cc",
    ]);
    const later = select(
      LESS,
      "%x:_(s32) = G_SELECT %c, %a, %b",
      "%y:_(s32) = G_SUB %a, %b",
      "%r:_(s32) = G_ADD %x, %y",
    );
    expect(opcodes(later)).to.equal("SUBS PICK ADD");
  });

  it("does not set the flags earlier while others are live", () => {
    const lines = select(
      "%d:_(s1) = G_ICMP intpred(eq), %b, %a",
      "%x:_(s32) = G_SELECT %d, %a, %b",
      "%y:_(s32) = G_SUB %a, %b",
      "%z:_(s32) = G_SELECT %d, %y, %x",
      LESS,
      "%r:_(s32) = G_SELECT %c, %z, %a",
    );
    expect(opcodes(lines)).to.equal("CMP PICK SUB PICK CMP PICK");
  });

  it("reads a truth from the flags while they hold it, and else from its register", () => {
    const borrow = "%x:_(s32), %c:_(s1) = G_USUBO %a, %b";
    expect(select(borrow, "%r:_(s32) = G_SELECT %c, %x, %a")).to.eql([
      "%x:word = SUBS %a, %b, implicit-def $cc",
      "%r:word = PICK %x, %a, 2, implicit $cc",
    ]);
    expect(opcodes(select(borrow, "%y:_(s32) = G_XOR %x, %b", "%r:_(s32) = G_SELECT %c, %y, %a"))).to.equal(
      "SUBS SET XOR TEST PICK",
    );
  });

  it("proves what the description says of them, and refutes what is wrong", async () => {
    expect(await verdictsOf(SHARING, "subsumes", "not needed")).to.eql(["proved", "proved", "proved"]);
    const wrong = `def : FlagsRegister<CC>;
      def : Subsumes<SUBS, ADD>;
      def : ConditionShortcut<(TEST (SET $cc)), ccode, 1, (add $cc, 0)>;
      def : FlagsShortcut<(TEST (SET 0))>;`;
    expect(await verdictsOf(wrong, "subsumes", "not needed")).to.eql(Array(3).fill("refuted: result 0 differs"));
  });

  it("refuses statements that do not fit", () => {
    const errors = (text: string) => toyErrors(FLAGGED + text).map((error) => error.replace(/^\d+ /, ""));
    expect(errors("def : Subsumes<SUBS, SUB>;")).to.eql(["bad-flags: this needs a FlagsRegister"]);
    expect(errors("def : FlagsRegister<CC>; def : Subsumes<SUB, SUBS>;")).to.eql([
      "bad-flags: 'SUB' must have just CC in its Defs",
    ]);
    expect(errors("def : FlagsRegister<CC>; def : FlagsShortcut<(CMP 0, (SET 0))>;")).to.eql([
      "bad-flags: operand 0 of 'CMP' is a register, so it is never the immediate 0",
    ]);
    expect(errors("def : FlagsRegister<CC>; def : FlagsShortcut<(TEST (MOVI 1))>;")[0]).to.include(
      "one that only reads it",
    );
  });
});

describe("operand forms that name themselves, or stand at a root", () => {
  const target = toyTarget(FLAGGED);
  const chain = (length: number) =>
    Array.from({ length }, (_, i) => [
      `%k${i}:_(s32) = G_CONSTANT i32 ${i}`,
      `%c${i}:_(s1) = G_ICMP intpred(ult), %a, %k${i}`,
      i === 0 ? "%t0:_(s1) = COPY %c0" : `%t${i}:_(s1) = G_AND %t${i - 1}, %c${i}`,
    ])
      .flat()
      .concat(`%r:_(s32) = G_SELECT %t${length - 1}, %a, %b`)
      .join("\n");
  const MEANING =
    "def : FlagsRegister<CC>; def Holds : FormsMeaning<[Compare, Condition], (ins ccode:$cc), (holds $cc)>;";

  it("match a chain", () => {
    expect(opcodes(selectToy(target, chain(4))).replaceAll("MOVI ", "")).to.equal("CMP CCMP CCMP CCMP PICK");
  });

  it("select the root by a form that matches an operation, and by no other", () => {
    const kept = `${LESS}\n%r:_(s1) = G_FREEZE %c`;
    expect(opcodes(selectToy(target, kept, { verify: false }))).to.equal("CMP SET");
    expect(() => selectToy(target, kept.replace("ult", "slt"))).to.throw(/cannot select G_ICMP/);
  });

  it("end, also where a form names itself first", () => {
    const endless = toyTarget(`${FLAGGED}
      def Loop : OperandForms<[OperandForm<(node theseForms:$x), (ops $x)>, OperandForm<(node Word:$x), (ops $x)>]>;
      def : Pat<(i32 (bswap Loop:$x)), (ADD $x, $x)>;`);
    expect(selectToy(endless, "%r:_(s32) = G_BSWAP %a")).to.eql(["%r:word = ADD %a, %a"]);
  });

  it("are only tested without a FormsMeaning, and proved with one", async () => {
    expect((await verdictsOf("", "PICK"))[0]).to.match(/^tested: its operand forms name themselves/);
    expect(await verdictsOf(MEANING, "PICK", "SET", "Compare:", "Condition:")).to.eql(Array(6).fill("proved"));
  });

  it("are refuted by their FormsMeaning, and so is a rule that misreads it", async () => {
    const wrong = `def Odd : OperandForms<[OperandForm<(seteq i32:$a, i32:$b), (ops (sequence (CMP $a, $b), 1))>], i1>;
      def : FlagsRegister<CC>;
      def Holds : FormsMeaning<[Odd], (ins ccode:$cc), (holds $cc)>;
      def : Pat<(i32 (zext Odd:$cc)), (SET (xor $cc, 1))>;
      def : Pat<(i32 (anyext Odd:$cc)), (sequence (XOR (MOVI 1), (MOVI 2)), (SET $cc))>;`;
    expect(await verdictsOf(wrong, "Odd")).to.eql(Array(3).fill("refuted: result 0 differs"));
  });
});

describe("a Meaning that is also a pattern", () => {
  it("matches each operand as the instruction declares it", () => {
    const target = toyTarget(FLAGGED);
    const sum = (n: number) => selectToy(target, `%n:_(s32) = G_CONSTANT i32 ${n}\n%r:_(s32) = G_ADD %a, %n`);
    expect(sum(127)).to.eql(["%r:word = ADDI %a, 127"]);
    expect(sum(128)).to.eql(["%n:word = MOVI 128", "%r:word = ADD %a, %n"]);
  });

  it("is proved for every constant that repeats its bits", async () => {
    const rules = (width: number) => `
      def FILL : Does<(i32 (repeatBits $n, 8, 32)), (ins i32imm:$n)>;
      def : Pat<(i32 imm:$c), (FILL (and $c, 255))>, Provided<(isEq (zeroExtend $c, 32), (repeatBits $c, ${width}, 32))>;`;
    expect(await verdictsOf(rules(8), "(FILL (and")).to.eql(["proved"]);
    expect(await verdictsOf(rules(16), "(FILL (and")).to.eql(["refuted: result 0 differs"]);
  });

  it("is proved, and is refused if nothing can match it", async () => {
    expect(await verdictsOf("", "-> ADDI")).to.eql(["proved"]);
    expect(toyErrors(`${FLAGGED} def BIT : Plain<(G_ZEXT (bitsAt $a, 0)), (ins Word:$a)>;`)[0]).to.include(
      "'bitsAt' cannot be matched",
    );
  });
});
