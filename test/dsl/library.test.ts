import { expect } from "chai";
import { formatPlace } from "../../dsl/diagnostics/index.js";
import { asBigint, printValue } from "../../dsl/index.js";
import { Parser } from "../../dsl/syntax/parser.js";
import { FileLexer } from "../../dsl/syntax/tokens.js";
import { defNames, load, textOf, thrownBy } from "./support.js";

describe("the record library", () => {
  const records = load(`
class Rule<int n> { int N = n; }
class Inst<list<Rule> rules, dag pattern> {
  list<Rule> Rules = !listconcat([Rule<0>], rules);
  dag Pattern = pattern;
  code Text = [{t}]; bits<2> Two = 2; bit Flag = 1; int Big = 0x7FFFFFFFFFFFFFFF; int Unset; bits<2> Open;
  list<string> Names = ["a"]; list<bit> Bits = [0, 1]; Rule First = Rules[0];
}
def op;
multiclass Inner<int n> { def _i : Inst<[Rule<n>,
  Rule<0>], (op:$root n:$a, $b)>; }
multiclass Outer { defm _o : Inner<5>; }
defm Z : Outer;
def A : Inst<[], (op)>;`);
  const inst = records.def("Z_o_i");

  it("lists records in order of definition", () => {
    expect(records.derivedFrom("Inst").map(({ name }) => name)).to.deep.equal(["Z_o_i", "A"]);
    expect(records.derivedFrom("Unknown")).to.deep.equal([]);
    expect(records.defs.map(({ order }) => order)).to.deep.equal([0, 1, 2, 3, 4]);
    expect([inst.isA("Inst"), inst.isA("Rule"), inst.anonymous, inst.def("First").anonymous]).to.deep.equal([
      true,
      false,
      false,
      true,
    ]);
  });

  it("reads fields by type", () => {
    expect([inst.string("Text"), inst.int("Two"), inst.bit("Flag"), inst.bigint("Big")]).to.deep.equal([
      "t",
      2,
      true,
      2n ** 63n - 1n,
    ]);
    expect([inst.strings("Names"), inst.ints("Bits")]).to.deep.equal([["a"], [0, 1]]);
    expect(inst.defs("Rules").map((rule) => rule.int("N"))).to.deep.equal([0, 5, 0]);
    expect(["Flag", "Unset", "Open", "None"].map((field) => inst.isSet(field))).to.deep.equal([
      true,
      false,
      false,
      false,
    ]);
    expect([asBigint(inst.value("Two")), asBigint(inst.value("Open"))]).to.deep.equal([2n, undefined]);
  });

  it("says where a field is wrong", () => {
    const reads = [() => inst.int("Flags"), () => inst.int("Unset"), () => inst.int("Big"), () => inst.bit("Two")];
    const errors = reads.flatMap(thrownBy);
    expect(errors.map(({ code, message }) => `${code}: ${message}`)).to.deep.equal([
      "unknown-field: 'Z_o_i' has no field 'Flags'; did you mean 'Flag'?",
      "unset-field: the field 'Unset' of 'Z_o_i' is not set",
      "type-mismatch: the field 'Big' of 'Z_o_i' must be an integer of at most 53 bits, not '9223372036854775807' of type int",
      "type-mismatch: the field 'Two' of 'Z_o_i' must be a bit, not '{ 1, 0 }' of type bits<2>",
    ]);
    expect(formatPlace(errors[0].span)).to.equal("main.td:10:31");
  });

  it("keeps places through substitution", () => {
    expect(inst.instantiations.map(textOf)).to.deep.equal(["Inner<5>", "Outer"]);
    const pattern = inst.dag("Pattern");
    expect([printValue(pattern), textOf(pattern.span)]).to.deep.equal(["(op:$root 5:$a, ?:$b)", "(op:$root n:$a, $b)"]);
    expect(inst.value("Rules").spans.map(formatPlace)).to.deep.equal(["main.td:4:35", "main.td:10:42", "main.td:11:3"]);
    expect(formatPlace(inst.defs("Rules")[2].span)).to.equal("main.td:4:35");
  });
});

describe("includes", () => {
  it("are searched as written, then in the given folders, then beside the including file", () => {
    const files = {
      "main.td": 'include "a.td" include "b.td"',
      "a.td": "def AsWritten;",
      "one/a.td": "def No;",
      "one/b.td": 'def First; include "c.td"',
      "two/b.td": "def No;",
      "two/c.td": 'include "sub/d.td"',
      "two/sub/d.td": 'include "e.td"',
      "two/sub/e.td": "def Beside;",
    };
    expect(defNames(files, { includeDirs: ["one", "two/"] })).to.deep.equal(["AsWritten", "First", "Beside"]);
  });

  it("may stand anywhere, and a guard ends a cycle", () => {
    const files = {
      "main.td": '#ifndef MAIN\n#define MAIN\ninclude "main.td"\ndef a { list<int> l = [include "items.td"]; }\n#endif',
      "items.td": "1,\n#ifdef MORE\n2\n#endif",
    };
    expect(load(files).def("a").ints("l")).to.deep.equal([1]);
    const records = load(files, { defines: ["MORE"] });
    expect(records.def("a").ints("l")).to.deep.equal([1, 2]);
    expect(records.sources.map(({ path }) => path)).to.deep.equal(["main.td", "items.td"]);
  });
});

describe("the grammar", () => {
  it("passes chevrotain's validation, which is off when the product runs", () => {
    expect(() => [new FileLexer(true), new Parser(true)]).not.to.throw();
  });

  it("lexes every character", () => {
    const text = Array.from({ length: 300 }, (_, code) => `${String.fromCharCode(code)}\n`).join("");
    expect(new FileLexer().tokenize(text).errors).to.deep.equal([]);
  });
});
