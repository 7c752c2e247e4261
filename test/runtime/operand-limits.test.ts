import { expect } from "chai";
import { compileMir } from "../../runtime/index.js";
import { mirFunction, selectToy, toyErrors, toyTarget } from "../support/toy-target.js";

const RULES = `
  def Source : SourceOperand<Word, Word, (inRange $imm, 0, 7)>;
  def Any : OperandChoice<i32, [ImmWhere<i32, (all_of)>, Word]>;
  def PICK : Op<(ins Source:$a, Source:$b, Source:$c)>;
  def : Pat<(i32 (G_FSHR Any:$a, Any:$b, Any:$c)), (PICK $a, $b, $c)>;
  def Literals : OperandResource;
  def : AtMost<1, Literals, [PICK], [Where<(not FeatureFast)>]>;`;

describe("AtMost", () => {
  let target;
  before(() => (target = toyTarget(RULES)));
  const pick = (values: number[], options = {}) => {
    const constants = values.map((value, i) => `%c${i}:_(s32) = G_CONSTANT i32 ${value}`).join("\n");
    return selectToy(target, `${constants}\n%r:_(s32) = G_FSHR %c0, %c1, %c2`, options);
  };

  it("counts neither inline constants nor the same literal twice", () =>
    expect(pick([7, 8, 8])).to.deep.equal(["%r:word = PICK 7, 8, 8"]));
  it("keeps the literal with most uses, and moves the others", () =>
    expect(pick([9, 8, 8])).to.deep.equal(["%0:word = MOVI 9", "%r:word = PICK %0, 8, 8"]));
  it("holds only where its condition does", () =>
    expect(pick([9, 8, 10], { features: "+fast" })).to.deep.equal(["%r:word = PICK 9, 8, 10"]));
  it("is checked by the verifier", () => {
    const mir = mirFunction("%r:word = PICK 9, 8, 1", "selected: true\n");
    const options = { runPasses: ["convergence-control"], verify: true };
    expect(() => compileMir(mir, target, options)).to.throw("PICK has more than 1 of Literals");
  });
  it("cannot depend on the instruction", () =>
    expect(toyErrors(`${RULES}\ndef : AtMost<1, Literals, [PICK], [IsUniform]>;`).join()).to.include("bad-limit"));
});
