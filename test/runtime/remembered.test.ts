import { expect } from "chai";
import { selectToy, toyTarget } from "../support/toy-target.js";

describe("remembered decisions", () => {
  it("hold for more constants than there are places, large ones with one hash too", () => {
    const target = toyTarget(`
      def SHORT : Op<(ins i32imm:$value)>;
      def BYTE : Op<(ins i32imm:$value)>;
      def : Pat<(i32 imm:$c), (SHORT (add $c, 1))>, Provided<(fitsSigned $c, 8)> { let AddedComplexity = 2; }
      def : Pat<(i32 imm:$c), (BYTE (sub $c, 1))>, Provided<(fitsUnsigned $c, 8)> { let AddedComplexity = 1; }
      def NEXT : Op<(ins i32imm:$value)>;
      def : Pat<(i32 imm:$c), (NEXT (add $c, 2))>, Provided<(isMultipleOf $c, 2)> { let AddedComplexity = 1; }`);
    const small = Array.from({ length: 4400 }, (_, i) => i - 2200);
    const large = Array.from({ length: 40 }, (_, i) => 2 ** 30 + i * 1_000_003);
    const values = [...small, ...large, ...large, ...small];
    const body = values.map((value, i) => `%${i}:_(s32) = G_CONSTANT i32 ${value}\n$r3 = COPY %${i}`).join("\n");
    const wanted = (c) => {
      if (c >= -128 && c <= 127) return `SHORT ${c + 1}`;
      if (c >= 0 && c <= 255) return `BYTE ${c - 1}`;
      return c % 2 === 0 ? `NEXT ${c + 2}` : `MOVI ${c}`;
    };
    const selected = selectToy(target, body).flatMap((line) => /= ([A-Z]+ -?\d+)$/.exec(line)?.[1] ?? []);
    expect(selected).to.eql(values.map(wanted));
  });

  it("tell apart one constant in two types", () => {
    const target = toyTarget(`
      def WORD : Op<(ins i32imm:$value)>;
      def WIDE : Op<(ins i32imm:$value)>;
      def IsZero : ImmWhere<untyped, (isEq $imm, 0)>;
      def : Pat<(i32 (G_SHL Word:$a, IsZero:$c)), (WORD 0)> { let AddedComplexity = 1; }
      def FillsHalf : ImmWhere<untyped, (isEq (mul $imm, 2), (bitsOf $imm))>;
      def : Pat<(i32 (G_SHL Word:$a, FillsHalf:$c)), (WORD (add $c, (bitsOf $c)))>;
      def : Pat<(i32 (G_SHL Word:$a, imm:$c)), (WIDE (add $c, (bitsOf $c)))>;`);
    const body = `%w:_(s32) = G_CONSTANT i32 16
      %d:_(s64) = G_CONSTANT i64 16
      %0:_(s32) = G_SHL %a, %w
      %1:_(s32) = G_SHL %a, %d
      %r:_(s32) = G_SHL %a, %w
      $r1 = COPY %0
      $r2 = COPY %1`;
    const selected = selectToy(target, body).flatMap((line) => /= (W.*)/.exec(line)?.[1] ?? []);
    expect(selected).to.eql(["WORD 48", "WIDE 80", "WORD 48"]);
  });

  it("tell apart operands by a definition that only a later row asks about", () => {
    const target = toyTarget(`
      def SUB : Op;
      def NEG : Op<(ins Word:$a)>;
      def SUBABS : Op;
      def : Pat<(abs Word:$a), (NEG $a)>;
      def : Pat<(sub Word:$a, Word:$b), (SUB $a, $b)>;
      def : Pat<(sub Word:$a, (abs Word:$b)), (SUBABS $a, $b)>;`);
    const body = "%0:_(s32) = G_ABS %b\n%1:_(s32) = G_SUB %a, %0\n%2:_(s32) = G_SUB %a, %1\n%r:_(s32) = G_SUB %a, %2";
    const selected = ["%0:word = SUBABS %a, %b", "%1:word = SUB %a, %0", "%r:word = SUB %a, %1"];
    expect(selectToy(target, body)).to.eql(selected);
  });
});
