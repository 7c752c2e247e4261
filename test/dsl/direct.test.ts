/** Compiled classes must give what substitution gives: the same records under the same names, and the same errors. */
import { expect } from "chai";
import { formatDiagnostic } from "../../dsl/index.js";
import { randomProgram } from "./random-program.js";
import { load, printed, thrownBy } from "./support.js";

const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 100);

function outcome(source: string, usesBeforeCompiling: number): string {
  let text = "";
  const errors = thrownBy(() => (text = printed(source, { usesBeforeCompiling })));
  return text + errors.map((error) => formatDiagnostic(error)).join("\n");
}

const inClass = (field: string) => `class A<int n> { int v = n; }
  class F<int p, list<int> l> { int f = !add(p, 10); list<int> m = !tail(l); ${field} A last = A<!add(p, 99)>; }
  def X { list<F> all = [F<0, [1]>, F<1, [1, 2, 3]>, F<2, [4, 0]>]; }`;

describe("compiled classes", () => {
  it("compute fields from arguments, other fields and loops", () => {
    const source = inClass(
      "list<int> r = !foreach(i, m, !foldl(f, l, sum, j, !add(sum, !mul(A<!add(i, j, f)>.v, 2))));",
    );
    const records = load(source, { usesBeforeCompiling: 0 });
    expect(records.classes.get("F").program).not.to.equal(undefined);
    const results = records.def("X").defs("all");
    expect(results.map((each) => each.ints("r"))).to.deep.equal([[], [101, 107], [68]]);
  });

  for (const field of [
    "int r = !if(f, 0, A<p>.v);",
    "int r = !if(f, 0, A<!if(p, f, 5)>.v);",
    "int r = !cond(1: f, p: A<f>.v);",
    "int r = !and(!sub(f, 10), A<p>.v);",
    "list<int> r = !foreach(i, m, !add(i, A<p>.v));",
    "list<int> r = !foreach(i, l, !if(!eq(f, 11), 0, A<i>.v));",
    "list<A> r = !foreach(i, m, A<!add(i, f)>);",
    "defvar two = [A<f>, A<!add(f, 5)>]; A r = two[!and(p, 1)];",
    "int r = !size([A<f>]);",
    "int r = !foldl(0, l, total, i, A<!add(i, f)>.v);",
    "int r = !div(f, p);",
    "int r = m[1];",
    "list<int> r = !listremove([f, 10], [10]);",
    "bits<2> b = p; dag r = (? !cond(p: b, true: 7), !isa<int>(f));",
    "int u; int r = !if(p, u, f);",
    "int r = !if(p, f, 0); int t = r; let r = !if(p, t, 0);",
    'A r = !cast<A>(!if(p, "missing", "other"));',
  ]) {
    it(`agree with substitution on ${field}`, () => {
      expect(outcome(inClass(field), 0)).to.equal(outcome(inClass(field), Infinity));
    });
  }

  it("serve a def that inherits from them", () => {
    const source = `class C<list<int> l, bit b> {
        list<int> odd = !filter(i, l, !and(i, 1)); string name = NAME # "!"; int flag = b; int twice = !mul(flag, 2);
      }
      def x : C<[1, 2, 3], 1> { let flag = 4; } def : C<[2], 0>;`;
    const [named, anonymous] = load(source, { usesBeforeCompiling: 0 }).defs;
    expect([named.ints("odd"), named.string("name"), named.int("twice")]).to.deep.equal([[1, 3], "x!", 8]);
    expect([anonymous.ints("odd"), anonymous.string("name")]).to.deep.equal([[], "anonymous_0!"]);
  });

  it("agree with substitution on random programs", function () {
    this.timeout(Math.max(20_000, ROUNDS * 100));
    for (let seed = 0; seed < ROUNDS; seed++) {
      const source = randomProgram(seed);
      expect(outcome(source, 0), `seed ${seed}`).to.equal(outcome(source, Infinity));
    }
  });
});
