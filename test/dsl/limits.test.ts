import { expect } from "chai";
import { errorsOf, load, printed } from "./support.js";

const chain = (count: number, step: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => step(i)).join("\n");
const includes = (count: number, text: (next: string) => string) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, i) => [
      i ? `${i}.td` : "main.td",
      i + 1 < count ? text(`include "${i + 1}.td"\n`) : "",
    ]),
  );

const STEPS = "10,000,000 evaluation steps in one statement";
const CASES: [string, string | Record<string, string>, string][] = [
  ["nested lists", `defvar x = ${"[".repeat(100_000)}`, "256 levels of nested syntax"],
  ["nested blocks", "if 1 then {".repeat(100_000), "256 levels of nested syntax"],
  ["nested types", `def a { ${"list<".repeat(100_000)}`, "256 levels of nested syntax"],
  ["a long chain of suffixes", `defvar x = a${".b".repeat(100_000)};`, "256 levels of nested syntax"],
  ["a deep dag", "def o; defvar x = !foldl((o), !range(5000), d, i, (o d));", "1,500 levels of nesting in a value"],
  ["a doubling dag", "def o; defvar x = !foldl((o), !range(99), d, i, (o d, d));", "16,777,216 parts in a value"],
  [
    "a doubling string",
    'defvar x = !foldl("a", !range(99), s, i, !strconcat(s, s));',
    "16,777,216 characters in a string",
  ],
  ["a doubling list", "defvar x = !foldl([1], !range(99), l, i, !listconcat(l, l));", "1,048,576 elements in a list"],
  ["a huge range", "defvar x = !range(0x7FFFFFFFFFFFFFFF);", "1,048,576 elements in a list"],
  ["a huge loop", "foreach i = 0...4000000000 in def a#i;", "1,048,576 elements in a list"],
  ["huge bits", "def a { bits<4000000000> b; }", "65,536 bits in a value"],
  ["a product of loops", "foreach i = 0...999 in foreach j = 0...999 in foreach k = 0...999 in def;", STEPS],
  [
    "a product of dependent loops",
    "foreach i = 0...9999 in foreach j = !range(!add(i, 900000)) in def a#i#_#j;",
    STEPS,
  ],
  [
    "a product of operators",
    "defvar r = !range(5000); defvar x = !foreach(i, r, !foreach(j, r, !foreach(k, r, !add(i, j, k))));",
    STEPS,
  ],
  [
    "runaway recursion",
    "class A<int n> { int v = A<!add(n, 1)>.v; } defvar x = A<0>;",
    "10,000 nested class instantiations",
  ],
  [
    "doubling superclasses",
    `class C0; ${chain(40, (i) => `class L${i} : C${i}; class R${i} : C${i}; class C${i + 1} : L${i}, R${i};`)}`,
    "2,000 superclasses",
  ],
  [
    "doubling multiclasses",
    `multiclass M0 { foreach i = 0...19999 in def a#i; } ${chain(40, (i) => `multiclass M${i + 1} { defm l : M${i}; defm r : M${i}; }`)}`,
    "100,000 records in a multiclass",
  ],
  ["deep includes", includes(300, (next) => next), "200 nested includes"],
  ["doubling includes", includes(40, (next) => next + next), "20,000 includes"],
];

describe("limits", () => {
  for (const [name, source, limit] of CASES) {
    it(`refuse ${name}`, () => {
      const errors = errorsOf(source);
      expect(errors.map(({ code, message }) => [code, message])).to.deep.equal([
        ["limit", `more than ${limit}, which is the limit`],
      ]);
      expect(errors[0].span).to.include.keys("file", "start");
    }).timeout(20_000);
  }

  it("leave room for the largest targets", () => {
    expect(load("foreach i = 0...299 in foreach j = 0...299 in def r#i#_#j;").defs).to.have.lengthOf(90_000);
    const table = "defvar l = !range(30000); def a { list<int> m = !foreach(i, l, !add(l[i], 1)); }";
    expect(load(table).def("a").ints("m").at(-1)).to.equal(30_000);
    const deep = "class C<int n> { int x = !foldl(n, !range(1490), a, i, !add(a, 1)); } def a : C<1>;";
    expect(printed(deep)).to.include("int x = 1491;");
    expect(
      load(`def a { int x = ${"!add(1, ".repeat(250)}0${")".repeat(250)}; }`)
        .def("a")
        .int("x"),
    ).to.equal(250);
  }).timeout(20_000);
});
