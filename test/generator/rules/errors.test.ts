import { expect } from "chai";
import { toyErrors } from "../../support/toy-target.js";

const CASES = [
  [
    "Pat<(add Word:$a, Real:$b), (ADD $a, $b)>",
    "type-clash: types clash: 'Word' makes a value i32, but 'Real' needs f32",
  ],
  [
    "Pat<(fadd $a, $b), (ADD $a, $b)>",
    "type-clash: types clash: 'Word' in 'ADD' makes a value i32, but 'fadd' needs a float",
  ],
  [
    "Pat<(add Word:$left, Word:$b), (ADD $lefr, $b)>",
    "unbound-name: the result uses $lefr, which nothing before it binds; did you mean '$left'?",
  ],
  ["Pat<(add Word:$a), (ADD $a, $a)>", "operand-count: 'add' takes 2 operands, not 1"],
  ["Pat<(not Word:$a, Word:$b), (ADD $a, $a)>", "operand-count: 'not' takes 1 operands, not 2"],
  ["Pat<(abs Word:$a), (ADD $a)>", "operand-count: 'ADD' takes 2 operands, not 1"],
  ["Pat<(i32 (abs $a), $b), (ADD $a, $a)>", "malformed-cast: the cast to 'i32' takes one operand, not 2"],
  ["Pat<(abs Word:$a), (EXTRACT_SUBREG $a, hi)>", "bad-sub-register: the class 'Word' has no sub-register 'hi'"],
  [
    "Pat<(abs Any:$a), (COPY $a)>",
    "ambiguous-type: the type of 'abs' could be i32 or i16; cast it to one, or to an AnyTypeOf",
  ],
  ["Pat<(G_UADDO Word:$a, Word:$b), (ADD $a, $b)>", "result-count: the source has 2 results, but the result gives 1"],
  ["Pat<(abs:$r Word:$a), (ADD $r, $a)>", "bad-result: $r is what the rule replaces, so its result cannot use it"],
  ["Pat<(i32 Word:$a), (ADD $a, $a)>", "unsupported-pattern: the root of a pattern must be an operation or a constant"],
  [
    "Pat<(abs Word:$a), (ADD $a, $a)>, Provided<(isLt i32, 3)>",
    "expression-sort: i32 is a type, but an integer is needed",
  ],
  ["Pat<(abs Word:$a), (ADD $a, $a)>, Provided<(isPow2 $a, 3)>", "operand-count: 'isPow2' takes 1 arguments, not 2"],
  [
    "Lowering<(G_ABS $a), (G_TRUNC (G_ZEXT $a))>",
    "ambiguous-type: nothing gives a type to the result of 'G_ZEXT'; cast it, or use ofType",
  ],
  [
    "Pat<(abs Word:$a), (ADD F0, $a)>",
    "register-outside-class: 'F0' is not in the class 'Word', which operand 1 of 'ADD' needs",
  ],
  [
    "Pat<(ctpop OperandForms<[OperandForm<(i32 0), (ops F1)>]>:$a), (ADD R0, $a)>",
    "register-outside-class: 'F1' is not in the class 'Word', which operand 2 of 'ADD' needs",
  ],
  [
    'TargetPass<"mine", "mine", after = "legaliser">',
    "unknown-pass: there is no pass 'legaliser' yet; did you mean 'legalizer'?",
  ],
];

describe("a rule that cannot be imported", () => {
  const head = 'def ADD : Op; def Any : RegisterClass<"Toy", [i32, i16], 32, (add Word)>;\n';
  const errors = toyErrors(head + CASES.map(([rule]) => `def : ${rule};`).join("\n"));

  CASES.forEach(([rule, error], index) => {
    it(`is an error at its line, with the reason: ${rule}`, () => {
      expect(errors.filter((found) => found.startsWith(`${index + 3} `))).to.eql([`${index + 3} ${error}`]);
    });
  });
});

describe("an instruction's Constraints", () => {
  const CONSTRAINTS = [
    ["$d = $a, @earlyclobber $d", undefined],
    ["$d = $nosuch", "name $nosuch, which it does not have"],
    ["@earlyclobber $nosuch", "name $nosuch, which it does not have"],
    ["$a = $b", "tie $a to $b, but a tie joins a result and an operand"],
    ["d = a", "hold 'd = a', which is neither '$result = $operand' nor '@earlyclobber $result'"],
  ];
  const errors = toyErrors(
    CONSTRAINTS.map(([text], i) => `def I${i} : Op { let Constraints = "${text}"; }`).join("\n"),
  );

  it("must tie and clobber operands that it has", () => {
    expect(errors).to.eql(
      CONSTRAINTS.flatMap(([, fault], i) =>
        fault ? `${i + 2} bad-constraint: the Constraints of 'I${i}' ${fault}` : [],
      ),
    );
  });
});

describe("a record that names itself", () => {
  const use = "def : Pat<(abs Word:$a), (ADD $a, $a)>";
  for (const [kind, rules] of Object.entries({
    formula: `def X : Formula<(ops node:$x), (X $x)>; ${use}, Provided<(X $a)>;`,
    condition: `def X : Where<(not X)>; ${use}, Requires<[X]>;`,
    immediate: "def X : ImmWhere<i32, (X $imm)>; def : Pat<(add Word:$a, X:$b), (ADD $a, $a)>;",
    result: "def X : OutPatFrag<(ops node:$x), (ADD (X $x), $x)>; def : Pat<(abs Word:$a), (X $a)>;",
    group: "def X : LegalityGroup<[]> { let Rules = [X]; } def : Legalize<[G_ADD], [X]>;",
    class: 'def X : RegisterClass<"Toy", [i32], 32, (add R0, X)>;',
    register: `def X : Register { let SubRegs = [X]; let SubRegIndices = [lo]; }
      def : RegisterClass<"Toy", [i64], 64, (add X)>;`,
    tuple: 'def X : RegisterTuples<[lo, hi], [(add X), (add X)]>; def : RegisterClass<"Toy", [i64], 64, (add X)>;',
  })) {
    it(`is an error: ${kind}`, () =>
      expect(toyErrors(`def ADD : Op; ${rules}`)[0]).to.match(
        /^[23] self-reference: 'X' is defined in terms of itself$/,
      ));
  }

  it("is not one that is applied to its own result", () => {
    const rules = `def ADD : Op;
      def twice : OutPatFrag<(ops node:$x), (ADD $x, $x)>;
      def next : Formula<(ops node:$x), (add $x, 1)>;
      def : Pat<(add Word:$a, imm:$c), (twice (twice $a))>, Provided<(isEq (next (next $c)), 2)>;`;
    expect(toyErrors(rules)).to.eql([]);
  });
});
