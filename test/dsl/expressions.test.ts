import { expect } from "chai";
import { printValue } from "../../dsl/index.js";
import { BANG_OPERATORS } from "../../dsl/evaluate/operators/index.js";
import { EXPRESSIONS, PRELUDE } from "./expression-cases.js";
import { load } from "./support.js";

describe("expressions", () => {
  for (const [type, expression, value] of EXPRESSIONS) {
    it(expression, () => {
      const records = load(`${PRELUDE} def X { ${type} result = ${expression}; }`);
      expect(printValue(records.def("X").value("result"))).to.equal(value);
    });
  }

  it("cover all 56 operators", () => {
    const used = EXPRESSIONS.flatMap(([, expression]) => expression.match(/(?<=!)[a-z]+/g) ?? []);
    expect([...new Set(used)])
      .to.have.members([...BANG_OPERATORS.keys()])
      .and.lengthOf(56);
  });
});
