import { expect } from "chai";
import { searchBySets } from "../../dsl/evaluate/operators/regex-sets.js";
import { Random } from "../support/random.js";
import { load } from "./support.js";

describe("searching without backtracking", () => {
  it("finds what JavaScript finds", () => {
    const random = new Random("regex");
    const pattern = (depth: number): string =>
      Array.from({ length: 1 + random.below(3) }, () => {
        if (random.chance(0.15)) return random.pick(["^", "$", "|"]);
        const atom =
          depth > 0 && random.chance(0.4) ? `(${pattern(depth - 1)})` : random.pick(["a", "b", ".", "[^a\\]]", "\\("]);
        return atom + random.pick(["", "", "*", "+", "?", "{2}", "{1,2}", "{2,}"]);
      }).join("");
    for (let round = 0; round < 2000; round++) {
      const source = random.pick([pattern(2), `^(${pattern(1)})$`]);
      const text = Array.from({ length: random.below(6) }, () => random.pick(["a", "b", "(", "]"])).join("");
      expect(searchBySets(source)(text), `${source} in ${text}`).to.equal(new RegExp(source).test(text));
    }
  });

  it("lets !match end on a pattern that backtracks badly", () => {
    const records = load(
      `def X { list<bit> m = !foreach(p, ["(a*)*b", "^(a|aa)+$", "a*a*a*a*a*a*a*a*b"], !match("${"a".repeat(200)}", p)); }`,
    );
    expect(records.def("X").ints("m")).to.deep.equal([0, 1, 0]);
  });
});
