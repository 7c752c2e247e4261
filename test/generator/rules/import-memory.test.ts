import { expect } from "chai";
import { compileFile, compileTables } from "../../../generator/tools/load/compile-file.js";
import { starter } from "../../support/starter.js";

const SUB = "def : Pat<(sub GPR:$a, GPR:$b), (SUB $a, $b)>;";
const DOUBLE = "def : Pat<(sub GPR:$a, (sub (i32 0), GPR:$b)), (ADD $a, $b)>;";
const TESTS_ATTRIBUTE = 'def : Pat<(and GPR:$a, GPR:$a), (COPY $a)>, Provided<(hasAttribute "tidy")>;';
const ANONYMOUS_FORMS = `def : Pat<(and GPR:$a, OperandForms<[OperandForm<(and GPR:$x, GPR:$x), (ops $x)>], i32>:$b),
  (AND $a, $b)>;`;

/** Slots are numbered in the order in which they were first needed, which is the one thing that may differ. */
const withoutSlots = (tables: unknown) =>
  JSON.parse(JSON.stringify(tables, (key, value) => (key === "slot" ? undefined : value)));

describe("compiling a description again", () => {
  const EDITS: Record<string, [from: string, to: string, reuses: boolean]> = {
    "a new pattern": [SUB, `${DOUBLE}\n${SUB}`, true],
    "a changed pattern": ["(SUB $a, $b)>", "(SUB $b, $a)>", true],
    "a removed pattern": [SUB, "", true],
    "a removed test of an attribute": [TESTS_ATTRIBUTE, "", true],
    "new lines": ["// Registers", "\n\n\n", true],
    "a changed operand": ["(fitsSigned $imm, 12)", "(fitsSigned $imm, 8)", false],
    "a changed class": [
      "let InOperandList = operands;",
      "let InOperandList = operands; let isCommutable = true;",
      false,
    ],
  };

  for (const [name, [from, to, reuses]] of Object.entries(EDITS)) {
    it(`gives the tables of a first compilation after ${name}`, () => {
      const own = starter();
      own.append("Tiny.td", `${TESTS_ATTRIBUTE}\n${ANONYMOUS_FORMS}`);
      const stepsOfBranch = ({ rules }) => rules.select.rules.find(({ roots }) => roots[0] === "G_BR").steps;
      const before = compileTables(own.description, {}).tables;
      own.replace("Tiny.td", from, to);
      const after = compileTables(own.description, {}).tables;
      expect(withoutSlots(after)).to.eql(withoutSlots(compileFile(own.description).tables));
      expect(stepsOfBranch(after) === stepsOfBranch(before)).to.equal(reuses);
    });
  }
});
