import { expect } from "chai";
import { load } from "./support.js";

describe("!match", () => {
  it("ends on a pattern that backtracks badly", () => {
    const records = load(
      `def X { list<bit> m = !foreach(p, ["(a*)*b", "^(a|aa)+$", "a*a*a*a*a*a*a*a*b"], !match("${"a".repeat(200)}", p)); }`,
    );
    expect(records.def("X").ints("m")).to.deep.equal([0, 1, 0]);
  });
});
