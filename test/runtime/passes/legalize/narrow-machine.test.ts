/** What the shared rules do for a machine whose pointers and pairs are wider than its arithmetic. */
import { expect } from "chai";
import { selectToy, toyErrors, toyTarget } from "../../../support/toy-target.js";

describe("the legalizer's defaults", () => {
  const legalize = (rules: string, body: string) => selectToy(toyTarget(rules), body, { runPasses: ["legalizer"] });

  it("compare wide pointers as integers", () => {
    const rules = `def : Legalize<[G_ICMP], [LegalFor<[i32], [i16]>, Fit<1, [i16]>]>;
      def : Legalize<[G_UNMERGE_VALUES, G_CONSTANT, G_XOR, G_OR], [Legal]>;`;
    const lines = legalize(rules, "%q:_(p0) = COPY $r3\n%r:_(s32) = G_ICMP intpred(ne), %p, %q").join("\n");
    expect(lines).to.match(/G_PTRTOINT %p[^]*G_ICMP intpred\(ne\), %\d+\(s16\)/);
  });

  it("average single bits by logic", () => {
    const rules = "def : Legalize<[G_TRUNC, G_ZEXT, G_AND, G_OR], [Legal]>;";
    const body = "%x:_(s1) = G_TRUNC %a\n%y:_(s1) = G_TRUNC %b\n%m:_(s1) = G_UAVGCEIL %x, %y\n%r:_(s32) = G_ZEXT %m";
    expect(legalize(rules, body)).to.include("%m:_(s1) = G_OR %x, %y");
  });

  it("extend into a pair by an undefined upper half", () => {
    const rules = "def : Legalize<[G_MERGE_VALUES, G_IMPLICIT_DEF], [Legal]>;";
    expect(legalize(rules, "%w:_(s64) = G_ANYEXT %a\n$r0_r1 = COPY %w").slice(-3, -1)).to.eql([
      "%0:_(s32) = G_IMPLICIT_DEF",
      "%w:_(s64) = G_MERGE_VALUES %a(s32), %0(s32)",
    ]);
  });
});

describe("a class of pairs", () => {
  it("is refused with the name of a member that has no halves", () => {
    const rules = `def Whole : Register; def Mixed : RegisterClass<"Toy", [i64], 64, (add (trunc Pairs, 1), Whole)>;
      def : Pat<(i32 (trunc Mixed:$a)), (EXTRACT_SUBREG $a, lo)>;`;
    expect(toyErrors(rules).join()).to.include("has no sub-register 'lo', as its member $whole has none");
  });
});
