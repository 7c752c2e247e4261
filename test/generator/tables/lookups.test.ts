import { expect } from "chai";
import { transformSync } from "esbuild";
import { lookupSource } from "../../../generator/emit/lookup-source.js";
import * as runtime from "../../../runtime/index.js";
import { toyErrors, toyTarget } from "../../support/toy-target.js";

const ROWS = `include "tdsel/SearchableTable.td"
  class Color<int number> { int Number = number; }
  def Red : Color<4>;
  def Blue : Color<9>;
  def Colors : GenericEnum { let FilterClass = "Color"; let ValueField = "Number"; }
  def Ranks : GenericEnum { let FilterClass = "Color"; }
  def int_a_b : Intrinsic<[]>;
  class Row<string name, Color color, bit shown = true> {
    string Name = name; Color Tint = color; bit Shown = shown; list<int> Sizes = [1, 2]; Intrinsic Id = int_a_b;
  }
  def A : Row<"a\\"*/\`\${x}", Red>;
  def B : Row<"b", Red>;
  def C : Row<"c", Blue, false>;
  class Table : GenericTable {
    let FilterClass = "Row"; let Fields = ["Name", "Tint", "Shown", "Sizes", "Id"]; string TypeOf_Tint = "Colors";
  }`;

describe("searchable tables", () => {
  let source: string;
  let lookups;
  before(() => {
    const { tables } = toyTarget(`${ROWS}
      def Rows : Table { let PrimaryKey = ["Name"]; let PrimaryKeyName = "byName"; }
      def Visible : Table { let FilterClassField = "Shown"; }
      def allOf : SearchIndex { let Table = Rows; let Key = ["Tint", "Shown"]; let ReturnRange = true; }`);
    source = lookupSource(tables.lookups);
    const module = { exports: {} };
    new Function("module", "require", transformSync(source, { loader: "ts", format: "cjs" }).code)(
      module,
      () => runtime,
    );
    lookups = module.exports;
  });

  it("number an enum by a field, or by name", () => {
    expect([lookups.Colors.Red, lookups.Colors.Blue, lookups.Ranks.Blue, lookups.Ranks.Red]).to.deep.equal([
      4, 9, 0, 1,
    ]);
  });
  it("find a row by its primary key", () => {
    expect(lookups.byName("c")).to.deep.equal({ Name: "c", Tint: 9, Shown: false, Sizes: [1, 2], Id: "llvm.a.b" });
    expect(lookups.byName("d")).to.equal(undefined);
  });
  it("find a range by an index, and keep text as text", () => {
    expect(lookups.allOf(4, true).map(({ Name }) => Name)).to.deep.equal(['a"*/`${x}', "b"]);
  });
  it("leave out the rows that a field filters", () => expect(lookups.Visible).to.have.length(2));
  it("are typed", () => expect(source).to.include("allOf(byTint: Colors, byShown: boolean): readonly RowsRow[]"));

  const faults = {
    "two rows have the primary key": 'def T : Table { let PrimaryKey = ["Tint"]; let PrimaryKeyName = "f"; }',
    "must be one of the table's fields": 'def T : Table { let PrimaryKey = ["Hue"]; let PrimaryKeyName = "f"; }',
    "did you mean 'Name'": 'def T : Table { let Fields = ["Nme"]; }',
    "cannot be a name": 'def T : Table { let PrimaryKey = ["Name"]; let PrimaryKeyName = "f()"; }',
  };
  for (const [message, table] of Object.entries(faults)) {
    it(`report: ${message}`, () => expect(toyErrors(`${ROWS}\n${table}`).join()).to.include(message));
  }
});
