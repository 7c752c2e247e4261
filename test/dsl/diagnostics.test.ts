import { expect } from "chai";
import { didYouMean, formatDiagnostic, SourceFile } from "../../dsl/diagnostics/index.js";
import { printValue } from "../../dsl/index.js";
import { ERRORS } from "./error-cases.js";
import { errorsOf, load, textOf } from "./support.js";

describe("errors in descriptions", () => {
  for (const [marked, code, message] of ERRORS) {
    it(marked.replaceAll("\n", " "), () => {
      const found = errorsOf(marked.replace(/[«»]/g, "")).map((each) => [
        each.code,
        each.message,
        each.span?.start,
        each.span?.end,
      ]);
      expect(found).to.deep.equal([[code, message, marked.indexOf("«"), marked.indexOf("»") - 1]]);
    });
  }

  it("show the chain of classes, multiclasses and includes", () => {
    const [error] = errorsOf({
      "main.td": 'include "lib.td"\ndefm Add : Forms<0>;',
      "lib.td": [
        "class Split<int n> {\tint Part = !div(64, n); }",
        "class Vector<int n> : Split<n>;",
        "multiclass Forms<int n> { def _v : Vector<n>; }",
      ].join("\n"),
    });
    expect(formatDiagnostic(error).split("\n")).to.deep.equal([
      "lib.td:1:33: error: cannot divide 64 by zero [division-by-zero]",
      "class Split<int n> {\tint Part = !div(64, n); }",
      "                    \t           ^~~~~~~~~~~",
      "lib.td:2:23: note: 'Vector' inherits from 'Split' here",
      "class Vector<int n> : Split<n>;",
      "                      ^~~~~~~~",
      "lib.td:3:27: note: in this record",
      "multiclass Forms<int n> { def _v : Vector<n>; }",
      "                          ^~~~~~~~~~~~~~~~~~~",
      "main.td:2:12: note: in this use of the multiclass 'Forms'",
      "defm Add : Forms<0>;",
      "           ^~~~~~~~",
      "main.td:1:9: note: included from here",
    ]);
  });

  it("come several to a run, without those that follow from others", () => {
    const errors = errorsOf(`
      class Broken<int x { int y = x; }
      def UsesBroken : Broken<1>;
      def UsesThat { dag d = (UsesBroken); }
      class Faulty { int a = first; string b = 2; int c = a; }
      def UsesFaulty : Faulty { let c = second; }
      multiclass M { def _a : Missing; }
      defm Made : M;
      def UsesMade { dag d = (Made_a); }
      let c = 1 in { def Unclosed : Faulty { int z = 1;
      def Next : Faulty { let a = third; } }`);
    expect(errors.map((each) => textOf(each.span))).to.deep.equal([
      "{",
      "first",
      "2",
      "second",
      "Missing",
      "def",
      "third",
    ]);
  });

  it("stop at 50", () => {
    const errors = errorsOf("def : Missing;\n".repeat(500));
    expect(errors).to.have.lengthOf(51);
    expect(errors[50].message).to.equal("more than 50 errors, which is the limit");
  });

  it("are not what warnings and dumps are", () => {
    const seen = [];
    const source = `class A<int unused>; def a; dump "n=" # 1; dump a;
      multiclass M { def _x; } foreach i = [1, 2] in defm : M;`;
    load(source, { onDiagnostic: ({ severity, code, message }) => seen.push([severity, code, message]) });
    expect(seen).to.deep.equal([
      ["warning", "unused-parameter", "'A' never uses its parameter 'unused'"],
      ["note", "dump", "n=1"],
      ["note", "dump", "a {\n}\n"],
      [
        "warning",
        "record-dropped",
        "only the first 'anonymous_0_x' is kept: an anonymous 'defm' has one name in all rounds of a loop",
      ],
    ]);
  });

  it("do not include a record of the wrong class that one multiclass passes to another", () => {
    const seen = [];
    const source = `class Node; class Call; def sqrt : Call; def root;
      multiclass Unary<Node op> { def _r { dag Match = (root op); } }
      multiclass Root : Unary<sqrt>;
      defm F : Root;`;
    const records = load(source, { onDiagnostic: (each) => seen.push([each.code, each.message, textOf(each.span)]) });
    expect(printValue(records.def("F_r").value("Match"))).to.equal("(root sqrt)");
    expect(seen).to.deep.equal([
      ["argument-type", "the parameter 'op' of 'Unary' has type Node, but 'sqrt' has type Call", "sqrt"],
    ]);
  });
});

describe("diagnostics", () => {
  it("convert between offsets and places", () => {
    const file = new SourceFile("f", "ab\r\ncd\n\nx");
    const places = [0, 4, 5, 7, 9].map((offset) => Object.values(file.locate(offset)));
    expect(places.join(" ")).to.equal("1,1 2,1 2,2 3,1 4,2");
    expect([file.offsetOf(2, 2), file.offsetOf(1, 99), file.offsetOf(99, 1)]).to.deep.equal([5, 2, 9]);
  });

  it("show a window of a very long line", () => {
    const file = new SourceFile("f", `${"a".repeat(5000)}HERE${"b".repeat(5000)}`);
    const span = { file, start: 5000, end: 5004 };
    const [, line, marker] = formatDiagnostic({ severity: "error", code: "c", message: "m", span }).split("\n");
    expect(line.length).to.be.below(200);
    expect(line.slice(marker.indexOf("^"), marker.length)).to.equal("HERE");
  });

  it("suggest only a name that is near", () => {
    expect(didYouMean("G_ADDD", ["G_AND", "G_ADD"])).to.equal("G_ADD");
    expect(didYouMean("x", ["y"])).to.equal(undefined);
  });
});
