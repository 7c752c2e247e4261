import { expect } from "chai";
import { compileDescription } from "../../../../generator/compile.js";
import { bundledIncludes } from "../../../../generator/package-root.js";
import { staticFindings } from "../../../../generator/tools/check/static.js";
import { readDescription } from "../../../../generator/tools/load/read-description.js";
import { lineOf, smallWith } from "./small.js";

const pat = (source: string, result: string, more = "") => `def : Pat<${source}, ${result}>${more};`;
const first = (rule: string) => `let AddedComplexity = 50 in ${rule}`;
const onImm = (op: string, leaf: string, more = "") => pat(`(${op} Word:$a, ${leaf}:$b)`, "(WITH_IMM $a, $b)", more);
const onWords = (op: string, inst: string, more = "") => pat(`(${op} Word:$a, Word:$b)`, `(${inst} $a, $b)`, more);
const intrinsic = (name: string, properties: string) =>
  `def int_${name} : Intrinsic<[llvm_i32_ty], [llvm_i32_ty], [${properties}]>;`;

/** A title, some lines, and the findings as "LINE code" with the lines that their notes point to; the first line is 0. */
type Case = [string, string[], string[]];

/** The cases use different opcodes, so that one description holds them all. */
function describeCases(title: string, cases: Case[]) {
  describe(title, () => {
    let findings;
    before(() => {
      const records = readDescription(smallWith(...cases.flatMap(([, lines]) => lines)));
      findings = staticFindings(compileDescription(records, { includeDirs: [bundledIncludes] }));
    });
    it("leaves the rest of the description alone", () => {
      expect(findings.filter(({ span }) => !span.file.path.endsWith("Rules.td"))).to.eql([]);
    });
    let next = 1;
    for (const [name, lines, expected] of cases) {
      const start = next;
      next += lines.length;
      it(name, () => {
        const own = findings.filter((finding) => lineOf(finding) >= start && lineOf(finding) < start + lines.length);
        const shown = own.map((finding) => {
          const notes = (finding.notes ?? []).filter(({ span }) => span?.file === finding.span.file);
          return [lineOf(finding) - start, finding.code, ...notes.map((note) => lineOf(note) - start)].join(" ");
        });
        expect(shown).to.eql(expected);
      });
    }
  });
}

describeCases("a pattern that can never fire", [
  [
    "is one that a more general pattern outranks",
    [first(onWords("sub", "A")), pat("(sub (shl Word:$a, Word:$n), Word:$b)", "(B (A $a, $n), $b)")],
    ["1 never-fires 0"],
  ],
  [
    "is not one whose operand a mapping can put in another bank",
    [
      first(onWords("udiv", "A")),
      pat("(udiv (shl Word:$a, Word:$n), Word:$b)", "(B (A $a, $n), $b)"),
      "def : Mapping<[G_UDIV], [], [Ints, Reals, Ints]>;",
    ],
    [],
  ],
  [
    "is one for a narrower range that comes second",
    [onImm("and", "simm8"), onImm("and", "simm4")],
    ["1 never-fires 0"],
  ],
  ["is not one for a narrower range that comes first", [onImm("or", "simm4"), onImm("or", "simm8")], []],
  ["is not one whose range only overlaps", [onImm("xor", "simm8"), onImm("xor", "uimm8")], []],
  [
    "is one for a literal within an earlier range, but not for one outside",
    [first(onImm("mul", "simm4")), pat("(mul Word:$a, 7)", "(ONE $a)"), pat("(mul Word:$a, 8)", "(ONE $a)")],
    ["1 never-fires 0"],
  ],
  [
    "is one whose feature implies that of an earlier one",
    [onWords("smin", "A", ", Requires<[HasFast]>"), onWords("smin", "B", ", Requires<[HasFaster]>")],
    ["1 never-fires 0"],
  ],
  [
    "is not one that needs less than an earlier one",
    [onWords("smax", "A", ", Requires<[HasFaster]>"), onWords("smax", "B", ", Requires<[HasFast]>")],
    [],
  ],
  ["is one whose conditions contradict", [onWords("umin", "A", ", Requires<[HasFaster, IsSlow]>")], ["0 never-fires"]],
  [
    "is one whose alternatives are each taken by another",
    [
      first(onWords("srl", "A")),
      first(onWords("sra", "A")),
      "def shift : PatFrags<(ops node:$a, node:$b), [(srl $a, $b), (sra $a, $b)]>;",
      onWords("shift", "B"),
    ],
    ["3 never-fires 0 1"],
  ],
  [
    "is not one with an alternative left",
    [
      first(onWords("rotl", "A")),
      "def rotate : PatFrags<(ops node:$a, node:$b), [(rotl $a, $b), (rotr $a, $b)]>;",
      onWords("rotate", "B"),
    ],
    [],
  ],
  [
    "is not one behind a hook, which may decline",
    ['def mine : ReplaceByHook<"mine">;', first(pat("(srem Word:$a, Word:$b)", "(mine)")), onWords("srem", "A")],
    [],
  ],
  [
    "may be an operand form",
    ["def Choice : OperandChoice<i32, [simm8, simm4]>;", onImm("urem", "Choice")],
    ["0 never-fires 0"],
  ],
  [
    "may be a lowering",
    ["def : Lowering<(G_BSWAP $x), (G_ROTL $x, 8)>;", "def : Lowering<(G_BSWAP i16:$x), (G_ROTR $x, 8)>;"],
    ["1 never-fires 0"],
  ],
]);

describeCases("a tie", [
  ["is two results for the same source", [onWords("sub", "A"), onWords("sub", "B")], ["1 pattern-tie 0"]],
  [
    "is found through commuted forms",
    [pat("(or (abs Word:$a), Word:$b)", "(A $a, $b)"), pat("(or Word:$b, (abs Word:$a))", "(B $a, $b)")],
    ["1 pattern-tie 0"],
  ],
  ["is no plain duplicate", [onWords("mul", "A"), onWords("mul", "A")], ["1 never-fires 0"]],
  ["can be waived", [onWords("xor", "A"), onWords("xor", "B", ', Waive<["pattern-tie"]>')], []],
]);

describeCases("a legality rule that can never fire", [
  [
    "is one whose types an earlier rule has",
    ["def : Legalize<[G_SUB], [LegalFor<[i16, i32]>,", "LowerFor<[i16]>]>;"],
    ["1 never-fires 0"],
  ],
  ["is not one with a type left", ["def : Legalize<[G_MUL], [LegalFor<[i32]>, LowerFor<[i16, i32]>]>;"], []],
  [
    "is one after a rule with no condition",
    ["def : Legalize<[G_AND], [Unsupported]>;", "def : Legalize<[G_AND], [MinScalar<0, i32>]>;"],
    ["1 never-fires 0"],
  ],
  [
    "is not one that serves another opcode too",
    ["def : Legalize<[G_OR], [Legal]>;", "def : Legalize<[G_OR, G_XOR], [LegalFor<[i32]>]>;"],
    [],
  ],
  ["is not one behind a feature", ["def : Legalize<[G_SMIN], [When<[HasFast], Legal>, LegalFor<[i32]>]>;"], []],
  ["is not one behind a step that may decline", ["def : Legalize<[G_SMAX], [Lower, LegalFor<[i32]>]>;"], []],
  [
    "is not one that a pointer still reaches",
    ["def : Legalize<[G_FREEZE], [ForScalars<0, Legal>, LowerFor<[i32]>]>;"],
    [],
  ],
]);

describeCases("a lost property", [
  [
    "is convergence",
    [intrinsic("swap", "IntrNoMem, IntrConvergent"), pat("(int_swap Word:$a)", "(ONE $a)")],
    ["1 lost-property"],
  ],
  ["is a side effect", [intrinsic("act", ""), pat("(int_act Word:$a)", "(ONE $a)")], ["1 lost-property"]],
  ["is a load", [pat("(i32 (load Word:$p))", "(ONE $p)")], ["0 lost-property"]],
  ["is a load that is folded", [pat("(sub Word:$a, (load Word:$p))", "(A $a, $p)")], ["0 lost-property"]],
  [
    "is a load in an operand form",
    [
      "def InMemory : OperandForms<[OperandForm<(load Word:$p), (ops $p)>], i32>;",
      pat("(mul Word:$a, InMemory:$p)", "(A $a, $p)"),
    ],
    ["1 lost-property"],
  ],
  [
    "is a store",
    ["def PUT : Op<(ins Word:$v, Word:$p), (outs)>;", pat("(store Word:$v, Word:$p)", "(PUT $v, $p)")],
    ["1 lost-property 0"],
  ],
  [
    "is none if any instruction that is built has it",
    [
      intrinsic("vote", "IntrNoMem, IntrConvergent"),
      "def VOTE : Op<(ins Word:$a)> { let isConvergent = true; }",
      pat("(int_vote Word:$a)", "(ONE (VOTE $a))"),
    ],
    [],
  ],
  [
    "can be waived",
    [intrinsic("peek", "IntrReadMem"), pat("(int_peek Word:$a)", "(ONE $a)", ', Waive<["lost-property"]>')],
    [],
  ],
]);

describeCases("an unused name", [
  ["is a value that the result drops", [pat("(sub Word:$a, Word:$b)", "(A $a, $a)")], ["0 unused-name"]],
  ["is none with a leading underscore", [pat("(mul Word:$a, Word:$_b)", "(ONE $a)")], []],
  ["is none if a condition reads it", [pat("(and Word:$a, imm:$c)", "(ONE $a)", ", Provided<(isEq $c, -1)>")], []],
  [
    "is none if it comes from a list of operands that others can share",
    ["defvar both = (ops Word:$a, Word:$b);", "def : Pat<!con(!setdagop(both, umin), (umin)), (ONE $a)>;"],
    [],
  ],
  ["is none if it is matched twice", [pat("(xor Word:$a, Word:$a)", "(MOVI 0)")], []],
  [
    "is none if another instance of its class uses it",
    [
      "class Either<SDNode op, dag result> : Pat<(op Word:$a, Word:$b), result>;",
      "def : Either<smin, (ONE $a)>; def : Either<smax, (ONE $b)>;",
    ],
    [],
  ],
]);

describeCases("a combine that can never fire", [
  [
    "is one that a more general one outranks",
    [
      first("def : EarlyCombine<(G_SMIN $a, $b), (G_SMAX $a, $b)>;"),
      "def : EarlyCombine<(G_SMIN $a, 77), (G_ADD $a, 1)>;",
    ],
    ["1 never-fires 0"],
  ],
  [
    "is not one that is hidden only before the legalizer",
    [first("def : EarlyCombine<(G_UMIN $a, $b), (results $a)>;"), "def : Combine<(G_UMIN $a, 77), (G_ADD $a, 1)>;"],
    [],
  ],
  [
    "is not one behind a late combine whose result may be illegal",
    [
      first("def : LateCombine<(G_UMAX $a, $b), (G_SMAX $a, $b)>;"),
      "def : LateCombine<(G_UMAX $a, 77), (results $a)>;",
    ],
    [],
  ],
  [
    "is one behind a late combine that builds nothing",
    [first("def : Combine<(G_ABDU $a, $b), (results $a)>;"), "def : Combine<(G_ABDU $a, 77), (G_ADD $a, 1)>;"],
    ["1 never-fires 0"],
  ],
]);
