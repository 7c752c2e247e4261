import { expect } from "chai";
import { check } from "../../../../generator/index.js";
import { tdsel } from "../../../support/cli.js";
import { useScratchCache } from "../../../support/files.js";
import { lineOf, smallWith } from "./small.js";

async function errorsIn(...rules: string[]) {
  const path = smallWith(...rules);
  const { diagnostics } = await check(path);
  const replay = async ({ options, mir }) =>
    (await tdsel(["run", "--target", path, ...options.split(" "), "-"], mir)).stderr;
  return { errors: diagnostics.filter(({ severity }) => severity === "error"), diagnostics, replay };
}

describe("tdsel check", function () {
  this.timeout(60_000);
  useScratchCache();

  it("finds the holes that only a setting opens", async () => {
    const cases = [
      ["G_MUL", "(isOptimizing)", " -O0"],
      ["G_SUB", '(not (hasFlag thisInstr, "nsw"))', ", the flag nsw"],
      ["G_AND", "(not isPositionIndependent)", " -relocation-model=pic"],
      ["G_OR", '(isText codeModel, "tiny", "small", "kernel", "medium")', " -code-model=large"],
      ["G_XOR", '(not (isText targetAbi, "soft"))', " -target-abi=soft"],
      ["G_SMIN", '(isText Quick, "true")', " -quick=false"],
      ["G_SMAX", '(not (hasAttribute "minsize"))', ", the attribute minsize"],
      ["G_UMIN", '(any_of isOptimizing, (not (hasFlag thisInstr, "exact")))', " -O0, the flag exact"],
    ];
    const { errors, replay } = await errorsIn(
      'def Quick : TargetOption<"quick", "true", "">;',
      ...cases.map(
        ([opcode, condition]) =>
          `def : Legalize<[${opcode}], [LegalFor<[i32]>]>; def : Pat<(${opcode} Word:$a, Word:$b), (A $a, $b)>, Provided<${condition}>;`,
      ),
      "def : Legalize<[G_GLOBAL_VALUE], [Legal]>;",
      "def : Pat<(i32 globaladdr:$g), (MOVI $g)>, Provided<(any_of (isLocalSymbol $g), (not isPositionIndependent))>;",
    );
    expect(
      errors.map((error) => `${lineOf(error)}${/\(-mtriple=small(.*)\)$/.exec(error.message)[1]}`),
    ).to.have.members([
      ...cases.map(([, , setting], index) => `${index + 2}${setting}`),
      `${cases.length + 2} -relocation-model=pic, an external global`,
    ]);
    for (const { witness } of errors) expect(await replay(witness)).to.include("[cannot-select]");
  });

  it("finds a type that is legal, and a cycle that exists, only under a setting", async () => {
    const { errors } = await errorsIn(
      "def : Legalize<[G_MUL], [If<(not isOptimizing), LegalFor<[i32]>>]>;",
      "def : Legalize<[G_UDIV], [If<(isPositionIndependent), Lower>, Unsupported]>; def : Lowering<(G_UDIV $a, $b), (G_UDIV $b, $a)>;",
    );
    expect(errors.map((error) => `${lineOf(error)} ${error.code}`)).to.have.members([
      "1 no-pattern",
      "2 legalizer-cycle",
    ]);
  });

  it("leaves out a setting that the description refuses", async () => {
    const { errors } = await errorsIn(
      'def : Refuses<RelocationModelName, ["pic"], "it has no table of addresses">;',
      "def : Legalize<[G_MUL], [LegalFor<[i32]>]>;",
      "def : Pat<(mul Word:$a, Word:$b), (A $a, $b)>, Provided<(not isPositionIndependent)>;",
    );
    expect(errors).to.eql([]);
  });

  it("finds combines that undo each other", async () => {
    const { errors, diagnostics, replay } = await errorsIn(
      "def : Combine<(G_ADD $x, imm:$c), (G_SUB $x, (sub 0, $c)), [Where<(isGt $c, 1000)>]>;",
      "def : EarlyCombine<(G_UMAX (G_UMIN $x, $y), $x), (G_SMAX (G_SMIN $x, $y), $x)>;",
      "def : EarlyCombine<(G_SMAX (G_SMIN $x, $y), $x), (G_UMAX (G_UMIN $x, $y), $x)>;",
      'def : EarlyCombine<(G_SDIV $x, $y), (G_SDIV $y, $x), [Where<(hasAttribute "optsize")>]>;',
      "def : Legalize<[G_MUL], [LegalFor<[i32]>]>; def : Pat<(mul Word:$a, Word:$b), (A $a, $b)>;",
      "def : LateCombine<(G_MUL $x, $y), (G_MUL $y, $x)>;",
      "def : Combine<(G_UREM $x, 77), (G_AND $x, 76)>;",
      "def : Combine<(G_SREM $x, $y), (G_UREM $x, $y), [Where<(isNonNegative $x)>]>;",
    );
    expect(errors.map(lineOf).map((line) => (line === 3 ? 2 : line))).to.have.members([1, 2, 4, 6]);
    const [shared] = errors
      .find((error) => lineOf(error) === 1)
      .notes.filter(({ span }) => span?.file.path.includes("combines"));
    expect(shared.message).to.equal("this rule takes part: (G_SUB $x, imm:$c) -> (G_ADD $x, (sub 0, $c))");
    for (const { witness } of errors) expect(await replay(witness)).to.include("[combiner-cycle]");
    expect(diagnostics.filter(({ code }) => code === "not-tried").map(lineOf)).to.eql([8]);
  });
});
