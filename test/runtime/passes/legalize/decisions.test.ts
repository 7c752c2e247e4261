/** The legalizer remembers its decisions by types, which must not hide a rule that looks at more. */
import { expect } from "chai";
import { compileMir, MirError } from "../../../../runtime/index.js";
import { bodyLines, mirFunction, toyTarget } from "../../../support/toy-target.js";

const COMMON = `
def : Legalize<[G_CONSTANT, G_ADD, G_XOR], [LegalFor<[i32]>]>;
def : Lowering<(G_SUB $a, $b), (G_ADD $a, (G_ADD (G_XOR $b, -1), 1))>;
def HasConstant : Where<(holdsConstant (operandAt 2))>;
`;

/** Of subtractions of a register and of a constant in turn, which ones stay. */
function kept(rules, hooks = {}) {
  const body = `%a:_(s32) = COPY $r0
    %c:_(s32) = G_CONSTANT i32 5
    %1:_(s32) = G_SUB %a, %a
    %2:_(s32) = G_SUB %1, %c
    %3:_(s32) = G_SUB %2, %a
    %4:_(s32) = G_SUB %3, %c
    $r0 = COPY %4`;
  const mir = compileMir(mirFunction(body), toyTarget(COMMON + rules, hooks), { runPasses: ["legalizer"] });
  return bodyLines(mir).flatMap((line) => /^%(\d):.* = G_SUB/.exec(line)?.[1] ?? []);
}

describe("a legality rule that looks at the operands", () => {
  it("is asked each time if the types leave it open", () => {
    expect(kept("def : Legalize<[G_SUB], [When<[HasConstant], LegalFor<[i32]>>, Lower]>;")).to.eql(["2", "4"]);
  });

  it("is passed over if the types rule it out", () => {
    expect(kept("def : Legalize<[G_SUB], [When<[HasConstant], LegalFor<[i64]>>, Lower]>;")).to.eql([]);
  });

  it("is asked each time after a step that declines", () => {
    const rules = 'def : Legalize<[G_SUB], [Custom<"declines">, When<[HasConstant], LegalFor<[i32]>>, Lower]>;';
    expect(kept(rules, { declines: () => false })).to.eql(["2", "4"]);
  });

  it("passes on to another such rule, which is asked each time too", () => {
    const readsItself = "Where<(isSameOperand (operandAt 1), (operandAt 2))>";
    const rules = `def : Legalize<[G_SUB], [When<[${readsItself}], LegalFor<[i32]>>, When<[HasConstant], Lower>, Legal]>;`;
    expect(kept(rules)).to.eql(["1", "3"]);
  });

  it("is reported at the instruction if its arithmetic has no value", () => {
    for (const divisor of ["(sub (bitsOf (typeAt 0)), 32)", "(sub (operandCountOf), 3)"]) {
      const rules = `def : Legalize<[G_SUB], [When<[Where<(isEq (quotientOf 1, ${divisor}), 0)>], Legal>]>;`;
      expect(() => kept(rules))
        .to.throw(MirError, "a rule's expression has no value here: Division by zero")
        .with.property("line", 7);
    }
  });

  it("may guard a test of the types that would fail alone", () => {
    const test =
      "(all_of (not (holdsRegister (operandAt 2))), (isEq (quotientOf 1, (sub (bitsOf (typeAt 0)), 32)), 0))";
    expect(kept(`def : Legalize<[G_SUB], [When<[Where<${test}>], LegalFor<[i32]>>, Lower]>;`)).to.eql([]);
  });
});

describe("a legality rule that looks at the access", () => {
  it("tells apart address spaces that the pointer's type does not", () => {
    const rules = "def : Legalize<[G_LOAD], [LegalIf<(isEq (memorySpaceOf), 4)>, Unsupported]>;";
    const legalized = (space: number) => {
      const body = `%p:_(p0) = COPY $r0
        %1:_(s32) = G_LOAD %p :: (volatile load (s32), addrspace 4)
        %2:_(s32) = G_LOAD %p :: (volatile load (s32), addrspace ${space})`;
      return compileMir(mirFunction(body), toyTarget(rules), { runPasses: ["legalizer"] });
    };
    expect(legalized(4).split("G_LOAD")).to.have.length(3);
    expect(() => legalized(16_000_000))
      .to.throw(MirError, "no rule makes G_LOAD")
      .with.property("line", 7);
  });
});
