/** Which routine is called, and when none is. */
import { expect } from "chai";
import { compiled, describedAs, linesOf } from "./machines.js";

/** The divisions and calls that are left of one operation. */
function outcomeOf(rules: string, opcode: string, type: string, wordBits = 64): string[] {
  const word = `i${wordBits}`;
  const target = describedAs(`include "Common.td"
    def : TargetArchitecture<"test", ${wordBits}>;
    def : TestConvention<${word}> { let Arguments = [R0, R1, R2, R3]; }
    def : Legalize<[G_CONSTANT, G_IMPLICIT_DEF, G_ADD, G_SUB, G_MUL, G_SEXT_INREG] # LogicOps, [LegalOrFit<[${word}]>]>;
    def : Legalize<ShiftOps # [G_ICMP, G_SELECT], [LegalForSame<[${word}]>, Fit<0, [${word}]>, Fit<1, [${word}]>]>;
    def : Legalize<[G_LOAD, G_STORE] # ExtendingLoadOps, [LegalOrFit<[${word}]>]>;
    ${rules}`);
  const body = `%p:_(p0) = COPY $r0
    %x:_(${type}) = G_LOAD %p :: (load (${type}))
    %y:_(${type}) = G_LOAD %p :: (load (${type}))
    %r:_(${type}) = ${opcode} %x, %y
    G_STORE %r, %p :: (store (${type}))`;
  return linesOf(compiled(target, body, ["legalizer"])).flatMap((line) => /G_.(DIV|REM)|&\w+/.exec(line)?.[0] ?? []);
}

describe("a division", () => {
  const fitted = (type: string) => `def : Legalize<DivisionOps, [LegalOrFit<[${type}]>]>;`;
  const quotientsOnly = "def : Legalize<[G_SDIV, G_UDIV], [LegalOrFit<[i64]>]>;";

  it("that is too wide calls the routine, and is not unrolled", () => {
    expect(outcomeOf(fitted("i64"), "G_SDIV", "s128")).to.eql(["&__divti3"]);
    expect(outcomeOf(fitted("i64"), "G_UREM", "s100")).to.eql(["&__umodti3"]);
    expect(outcomeOf(fitted("i32"), "G_UDIV", "s64", 32)).to.eql(["&__udivdi3"]);
  });

  it("is unrolled if the library of a 32-bit machine has no routine", () => {
    expect(outcomeOf(fitted("i32"), "G_UDIV", "s72", 32)).to.eql([]);
  });

  it("gives a remainder where it is legal, before a routine does", () => {
    expect(outcomeOf(quotientsOnly, "G_UREM", "s64")).to.eql(["G_UDIV"]);
    expect(outcomeOf(quotientsOnly, "G_SREM", "s32")).to.eql(["G_SDIV"]);
    expect(outcomeOf(quotientsOnly, "G_SREM", "s128")).to.eql(["&__modti3"]);
  });
});

describe("a routine", () => {
  it("is called only if its predicates hold", () => {
    const own = (test: string) => `let Predicates = [Where<(${test})>] in def : Routine<"own", G_UDIV, [i64]>;`;
    expect(outcomeOf(own("isOptimizing"), "G_UDIV", "s64")).to.eql(["&own"]);
    expect(outcomeOf(own("isPositionIndependent"), "G_UDIV", "s64")).to.eql(["&__udivdi3"]);
  });

  it("serves the constrained form of its operation only if the target asks", () => {
    const asked = "def : Legalize<ConstrainedFloatOps, [Libcall]>;";
    expect(outcomeOf(asked, "G_STRICT_FADD", "s64")).to.eql(["&__adddf3"]);
    expect(outcomeOf(asked, "G_STRICT_FREM", "s32")).to.eql(["&fmodf"]);
    expect(() => outcomeOf("", "G_STRICT_FADD", "s64")).to.throw("G_STRICT_FADD");
  });

  it("for f128 has the suffix that the target gives", () => {
    expect(outcomeOf("", "G_FPOW", "s128")).to.eql(["&powf128"]);
    expect(outcomeOf('defm : MathRoutines<f128, "l">;', "G_FPOW", "s128")).to.eql(["&powl"]);
  });
});
