import { expect } from "chai";
import { imm } from "../../../runtime/index.js";
import { selectToy, toyTarget } from "../../support/toy-target.js";

describe("patterns", () => {
  const arithmetic = toyTarget(`
    foreach name = ["ADD", "MUL", "SUB", "FASTMUL", "ANDN", "AND", "XOR"] in def "" # name : Op;
    def ADDI : Op<(ins Word:$a, simm8:$b)>;
    def MADD : Op<(ins Word:$a, Word:$b, Word:$c)>;
    def DOUBLE : Op<(ins Word:$a)>;
    def minus : ImmFormula<(sub 0, $imm)>;
    def : Pat<(add Word:$a, Word:$b), (ADD $a, $b)>;
    def : Pat<(add Word:$a, Word:$a), (DOUBLE $a)> { let AddedComplexity = 1; }
    def : Pat<(add Word:$a, simm8:$b), (ADDI $a, $b)>;
    def : Pat<(sub Word:$a, simm8:$b), (ADDI $a, (minus $b))>;
    def : Pat<(add (mul Word:$a, Word:$b), Word:$c), (MADD $a, $b, $c)>;
    def : Pat<(mul Word:$a, Word:$b), (FASTMUL $a, $b)>, Requires<[HasFast]>;
    def : Pat<(mul Word:$a, Word:$b), (MUL $a, $b)>;
    def : Pat<(and Word:$a, (not Word:$b)), (ANDN $a, $b)>;
    def : Pat<(or Word:$a, Word:$b), (XOR (XOR $a, $b), (AND $a, $b))>;
    def : Pat<(xor Word:$a, 0xffffffff), (SUB -1, $a)>;`);
  const withConstant = (opcode, value) =>
    selectToy(arithmetic, `%0:_(s32) = G_CONSTANT i32 ${value}\n%r:_(s32) = ${opcode} %a, %0`);

  it("folds an immediate up to the end of its range, and no further", () => {
    expect(withConstant("G_ADD", 127)).to.eql(["%r:word = ADDI %a, 127"]);
    expect(withConstant("G_ADD", -128)).to.eql(["%r:word = ADDI %a, -128"]);
    expect(withConstant("G_ADD", 128)).to.eql(["%0:word = MOVI 128", "%r:word = ADD %a, %0"]);
  });

  it("transforms an immediate", () => {
    expect(withConstant("G_SUB", 5)).to.eql(["%r:word = ADDI %a, -5"]);
  });

  it("matches a literal at the operand's width, and selects a constant that the result needs", () => {
    expect(withConstant("G_XOR", -1)).to.eql(["%0:word = MOVI -1", "%r:word = SUB %0, %a"]);
  });

  it("matches nested nodes in either order", () => {
    for (const operands of ["%0, %b", "%b, %0"]) {
      expect(selectToy(arithmetic, `%0:_(s32) = G_MUL %a, %a\n%r:_(s32) = G_ADD ${operands}`)).to.eql([
        "%r:word = MADD %a, %a, %b",
      ]);
    }
  });

  it("expands fragments", () => {
    const body = "%0:_(s32) = G_CONSTANT i32 -1\n%1:_(s32) = G_XOR %a, %0\n%r:_(s32) = G_AND %1, %b";
    expect(selectToy(arithmetic, body)).to.eql(["%r:word = ANDN %b, %a"]);
  });

  it("takes a repeated name for one value", () => {
    expect(selectToy(arithmetic, "%r:_(s32) = G_ADD %a, %a")).to.eql(["%r:word = DOUBLE %a"]);
    expect(selectToy(arithmetic, "%r:_(s32) = G_ADD %a, %b")).to.eql(["%r:word = ADD %a, %b"]);
  });

  it("adds to a pointer as to an integer", () => {
    expect(selectToy(arithmetic, "%r:_(p0) = G_PTR_ADD %p, %a")).to.eql(["%r:word = ADD %p, %a"]);
  });

  it("follows features and what they imply", () => {
    const multiply = (features) => selectToy(arithmetic, "%r:_(s32) = G_MUL %a, %b", { features })[0];
    expect(["", "+fast", "+faster", "+faster,-fast"].map(multiply)).to.eql(
      ["MUL", "FASTMUL", "FASTMUL", "MUL"].map((opcode) => `%r:word = ${opcode} %a, %b`),
    );
  });

  it("keeps a promise such as nsw only where one instruction becomes one", () => {
    expect(selectToy(arithmetic, "%r:_(s32) = nsw G_ADD %a, %b")).to.eql(["%r:word = nsw ADD %a, %b"]);
    expect(selectToy(arithmetic, "%r:_(s32) = disjoint G_OR %a, %b, debug-location !7")).to.eql([
      "%0:word = XOR %a, %b, debug-location !7",
      "%1:word = AND %a, %b, debug-location !7",
      "%r:word = XOR %0, %1, debug-location !7",
    ]);
  });

  it("breaks a tie by the fewer instructions, and then by the order of definition", () => {
    const target = toyTarget(`
      foreach name = ["A", "B", "C"] in def "" # name : Op;
      def : Pat<(sub Word:$a, Word:$b), (A (A $a, $b), $b)>;
      def : Pat<(sub Word:$a, Word:$b), (B $a, $b)>;
      def : Pat<(sub Word:$a, Word:$b), (C $a, $b)>;`);
    expect(selectToy(target, "%r:_(s32) = G_SUB %a, %b")).to.eql(["%r:word = B %a, %b"]);
  });

  it("writes implicit operands, fixed registers and default operands", () => {
    const target = toyTarget(`
      def mode : OperandWithDefaultOps<i32, (ops 7)>;
      def CMP : Op<(ins Word:$a, Word:$b), (outs)> { let Defs = [CC]; }
      def PICK : Op<(ins Word:$a, mode:$m, Word:$b)> { let Uses = [CC]; }
      def DIV : Op<(ins Word:$b), (outs)> { let Uses = [R0]; let Defs = [R1, CC]; }
      def : Pattern<(smin Word:$a, Word:$b), [(CMP $a, $b), (PICK $a, $b)]>;
      def : Pat<(i32 (sdiv R0, Word:$b)), (DIV $b)>;`);
    expect(selectToy(target, "%r:_(s32) = G_SMIN %a, %b")).to.eql([
      "CMP %a, %b, implicit-def $cc",
      "%r:word = PICK %a, 7, %b, implicit $cc",
    ]);
    expect(selectToy(target, "%r:_(s32) = G_SDIV %a, %b")).to.eql([
      "$r0 = COPY %a",
      "DIV %b, implicit-def $r1, implicit-def dead $cc, implicit $r0",
      "%r:word = COPY $r1",
    ]);
  });

  it("builds and takes apart register pairs", () => {
    const target = toyTarget(`
      def MULW : Op<(ins Pair:$ab), (outs Pair:$d, Word:$overflow)>;
      def : Pat<(mulhu Word:$a, Word:$b), (EXTRACT_SUBREG (MULW (REG_SEQUENCE Pair, $a, lo, $b, hi)), hi)>;`);
    expect(selectToy(target, "%r:_(s32) = G_UMULH %a, %b")).to.eql([
      "%0:pair = REG_SEQUENCE %a, %subreg.lo, %b, %subreg.hi",
      "%1:pair, %2:word = MULW %0",
      "%r:word = COPY %1.hi",
    ]);
  });

  it("gives each of several results its register", () => {
    const target = toyTarget(`
      def DIVREM : Op<(ins Word:$a, Word:$b), (outs Word:$q, Word:$r)>;
      def : Pat<(G_UDIVREM Word:$a, Word:$b), (DIVREM $a, $b)>;`);
    expect(selectToy(target, "%q:_(s32), %r:_(s32) = G_UDIVREM %a, %b")).to.eql(["%q:word, %r:word = DIVREM %a, %b"]);
  });

  it("narrows a class where it can, and copies where it cannot", () => {
    const target = toyTarget(`
      def ODD : Op<(ins LowWord:$a, HighWord:$b)>;
      def : Pat<(sub Word:$a, Word:$b), (ODD $a, $b)>;`);
    expect(selectToy(target, "%r:_(s32) = G_SUB %a, %a")).to.eql(["%0:highword = COPY %a", "%r:word = ODD %a, %0"]);
  });

  it("copies between banks", () => {
    const target = toyTarget(`
      def FADD : Op<(ins Real:$a, Real:$b), (outs Real:$d)> { let mayRaiseFPException = true; }
      def : Pat<(fadd Real:$a, Real:$b), (FADD $a, $b)>;`);
    expect(selectToy(target, "%r:_(s32) = G_FADD %a, %a")).to.eql([
      "%0:real = COPY %a",
      "%r:real = nofpexcept FADD %0, %0",
      "%1:word = COPY %r",
      "$r0 = COPY %1",
    ]);
  });

  it("calls hooks for complex operands, tests, transforms and whole instructions", () => {
    const rules = `
      def SCALED : Op<(ins Word:$a, i32imm:$scale)>;
      def SHL : Op<(ins Word:$a, i32imm:$by)>;
      def scaled : ComplexPattern<i32, 2, "matchScaled">;
      def twice : SDNodeXForm<imm>;
      def isOdd : HookTest<"isOdd">;
      def byHand : ReplaceByHook<"byHand">;
      def : Pat<(abs scaled:$x), (SCALED $x)>;
      def : Pat<(shl Word:$a, imm:$n), (SHL $a, (twice $n))>, Provided<(isOdd $n)>;
      def : Pat<(G_SHL variable_ops), (byHand)>;`;
    const target = toyTarget(rules, {
      matchScaled: (_state, operand) => [operand, () => imm(4)],
      twice: (_builder, operand) => imm(2n * operand.def.imm(1)),
      isOdd: (_state, operand) => operand.def.imm(1) % 2n === 1n,
      byHand: (instr, builder) => Boolean(builder.op("MOVI", instr.reg(0), imm(0))),
    });
    const shift = (by) => selectToy(target, `%0:_(s32) = G_CONSTANT i32 ${by}\n%r:_(s32) = G_SHL %a, %0`);
    expect(selectToy(target, "%r:_(s32) = G_ABS %a")).to.eql(["%r:word = SCALED %a, 4"]);
    expect([shift(3), shift(2)]).to.eql([["%r:word = SHL %a, 6"], ["%r:word = MOVI 0"]]);
    expect(target.tables.hooks.map(({ name, type }) => `${name}: ${type}`)).to.have.members([
      "matchScaled: ComplexHook",
      "twice: OperandHook",
      "isOdd: TestHook",
      "byHand: RewriteHook",
    ]);
    expect(() => selectToy(toyTarget(rules), "%r:_(s32) = G_ABS %a")).to.throw(
      "the hook 'matchScaled' is needed, but no hooks.ts exports it",
    );
  });

  it("computes with what an inner operand form yields beside an instruction that it builds", () => {
    const target = toyTarget(`
      def SUB : Op;
      def TEST : Op<(ins Word:$a, i32imm:$code)>;
      def Difference : OperandForms<[OperandForm<(sub Word:$a, Word:$b), (ops (SUB $a, $b), 4)>]>;
      def Inverse : OperandForms<[OperandForm<(not (Difference $value, $code)), (ops $value, (xor $code, 1))>]>;
      def : Pat<(abs Inverse:$x), (TEST $x)>;`);
    const body =
      "%0:_(s32) = G_SUB %a, %b\n%1:_(s32) = G_CONSTANT i32 -1\n%2:_(s32) = G_XOR %0, %1\n%r:_(s32) = G_ABS %2";
    expect(selectToy(target, body)).to.eql(["%0:word = SUB %a, %b", "%r:word = TEST %0, 5"]);
  });

  it("stops patterns that never finish", () => {
    const target = toyTarget("def : Pat<(i32 (G_ABS $a)), (G_ABS $a)>;");
    expect(() => selectToy(target, "%r:_(s32) = G_ABS %a")).to.throw("keep building generic instructions");
  });
});
