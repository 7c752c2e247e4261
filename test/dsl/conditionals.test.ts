/** Programs that llvm-tblgen refuses, crashes on or gets wrong. */
import { expect } from "chai";
import { printValue } from "../../dsl/index.js";
import { defNames, errorsOf, load } from "./support.js";

const valueOf = (source: string) => printValue(load(source).def("X").value("x"));

describe("conditionals", () => {
  const faults = ["!div(1, n)", "!shl(1, !sub(n, 1))", "!head(!range(n))", "!logtwo(n)", "Positive<n>.v", "!div(1, 0)"];
  const forms = [
    (arm: string) => `!if(!eq(n, 0), 7, ${arm})`,
    (arm: string) => `!if(isZero, 7, ${arm})`,
    (arm: string) => `!cond(!eq(n, 0): 7, true: ${arm})`,
    (arm: string) => `!cond(!not(isZero): ${arm}, true: 7)`,
    (arm: string) => `!cond(isZero: 7, ${arm}: 8)`,
    (arm: string) => `!if(false, ${arm}, 7)`,
  ];
  const program = (expression: string, body = "") => `
    class Positive<int n> { assert !gt(n, 0), "not positive"; int v = n; }
    class C<int n> { bit isZero = !eq(n, 0); int x = ${expression}; }
    def X : C<0> { ${body} }`;

  for (const form of forms) {
    it(`${form("FAULT")} does not fail`, () => {
      for (const fault of faults) expect(valueOf(program(form(fault))), fault).to.equal("7");
    });
  }

  it("fail in an arm that is chosen after all", () => {
    const codes = faults.map((fault) => errorsOf(program(forms[1](fault), "let isZero = 0;"))[0]?.code);
    const [zero, range] = ["division-by-zero", "out-of-range"];
    expect(codes).to.deep.equal([zero, range, range, range, "assertion-failed", zero]);
  });

  for (const step of ["!if(done, 1, NEXT)", "!cond(done: 1, true: NEXT)", "!cond(!eq(n, 0): 1, true: NEXT)"]) {
    it(`${step} ends a recursion`, () => {
      const body = step.replace("NEXT", "!mul(n, F<!sub(n, 1)>.v)");
      expect(valueOf(`class F<int n> { bit done = !eq(n, 0); int v = ${body}; } def X { int x = F<10>.v; }`)).to.equal(
        "3628800",
      );
    });
  }

  it("allow a recursion deeper than the JavaScript stack", () => {
    const sum = "class S<int n> { int v = !if(n, !add(n, S<!sub(n, 1)>.v), 0); } def X { int x = S<9000>.v; }";
    expect(valueOf(sum)).to.equal("40504500");
  });

  it("report an error at the bottom of a deep recursion", () => {
    const [error] = errorsOf(
      "class S<int n> { int v = !add(!div(1, n), S<!sub(n, 1)>.v); } def X { int x = S<90>.v; }",
    );
    expect(error.code).to.equal("division-by-zero");
    expect(error.notes.length).to.be.below(15);
  });

  it("can guard the use of an unset field", () => {
    const arm = "!if(!initialized(r.n), !add(r.n, !size(r.l)), 7)";
    expect(valueOf(`def r { int n; list<int> l; } def X { int x = ${arm}; }`)).to.equal("7");
  });

  it("do not fail in a branch of `if` that is not taken", () => {
    expect(defNames("defvar n = 0; if n then def A { int x = !div(1, n); } else def B;")).to.deep.equal(["B"]);
  });

  it("mix arms of convertible types", () => {
    expect(valueOf("def X { int x = !cond(true: 5, false: 0b11); }")).to.equal("5");
    expect(valueOf("def X { int x = !if(true, 0b11, 0b101); }")).to.equal("3");
    const slice = (code: number) => `
      class C<bit wide> { int narrow = ${code}; bits<4> x = 0; let x{3...1} = !cond(!not(wide): narrow, true: 0b110); }
      def X : C<false>;`;
    expect(valueOf(slice(5))).to.equal("{ 1, 0, 1, 0 }");
    expect(errorsOf(slice(9))[0].message).to.equal("9 does not fit in bits<3>, in the field 'x' of 'X'");
  });
});
