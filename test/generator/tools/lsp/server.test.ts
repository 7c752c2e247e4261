import { expect } from "chai";
import { scratchFolder } from "../../../support/files.js";
import { Client } from "./client.js";

const BASE = `// An operation.
class Op<int width> { int Width = width; int Lanes = !div(64, width); }
class Unit { Op Main; }
multiclass Both<int width> { def _a : Op<width>; def _b : Op<!mul(width, 2)>; }
`;
const PART = `def Add : Op<32> { let Width = 31; }
defm Sub : Both<8>;
def Alu : Unit { let Main = Sub_b; int Size = Add.Width; }
`;
const TARGET = `include "tdsel/Target.td"
def R0 : Register<"r0">;
def GPR : RegisterClass<"Toy", [i32], 32, (add R0)>;
def GPRBank : RegisterBank<"GPRB", [GPR]>;
def ADD : Instruction { let OutOperandList = (outs GPR:$rd); let InOperandList = (ins GPR:$a, GPR:$b); }
`;

describe("the language server", function () {
  this.timeout(20_000);
  const part = "my parts/part.td";
  let client: Client;
  const summary = (diagnostics) =>
    diagnostics.map(({ code, range: { start } }) => `${start.line + 1}:${start.character + 1} ${code}`);
  const hover = async (name: string, word: string) => (await client.ask("hover", name, word))?.contents.value;

  before(async () => {
    const files = { "main.td": `include "base.td"\ninclude "${part}"\n`, "lib/base.td": BASE, [part]: PART };
    client = new Client(scratchFolder(files));
    await client.start({ includePaths: ["lib"] });
  });
  after(async () => expect(await client.stop()).to.equal(0));

  it("checks a fragment within the description that includes it, as it is typed", async () => {
    expect(await client.type(part, PART)).to.deep.equal([]);
    const broken = await client.type(part, `def A : Op<1> { let Widht = 1; }\ndef B Op;\ndef C : Op<"é😀", 2>;`);
    expect(summary(broken)).to.deep.equal(["1:21 unknown-field", "2:7 syntax", "3:19 too-many-arguments"]);
    expect(broken[0].message).to.include("did you mean 'Width'?");
  });

  it("shows an error in a closed file where an open one causes it, and clears both", async () => {
    const [error] = await client.type(part, "def Zero : Op<0>;");
    expect(summary([error])).to.deep.equal(["1:12 division-by-zero"]);
    expect(client.place(error.relatedInformation[0].location)).to.equal("lib/base.td:2:54");
    await client.ask("documentSymbol", part);
    expect(summary(client.diagnostics.get("lib/base.td"))).to.deep.equal(["2:54 division-by-zero"]);
    await client.type(part, PART);
    await client.ask("documentSymbol", part);
    expect(client.diagnostics.get("lib/base.td")).to.deep.equal([]);
  });

  it("finds definitions and references, also in a broken file", async () => {
    await client.type(part, `${PART}def Unfinished : Op<`);
    const places = [];
    for (const word of ["Op<32>", "Width = 31", "Both", "Sub_b", "Add.Width"])
      places.push(client.place(await client.ask("definition", part, word)));
    expect(places).to.deep.equal([
      "lib/base.td:2:7",
      "lib/base.td:2:27",
      "lib/base.td:4:12",
      "lib/base.td:4:54",
      `${part}:1:5`,
    ]);
    const references = async (includeDeclaration: boolean) =>
      (await client.ask("references", part, "Width = 31", { context: { includeDeclaration } })).map((each) =>
        client.place(each),
      );
    expect(await references(false)).to.deep.equal([`${part}:1:24`, `${part}:3:51`]);
    expect(await references(true)).to.have.lengthOf(3);

    await client.type("main.td", `include "base.td"\ninclude "${part}"\n`);
    expect(client.place(await client.ask("definition", "main.td", "base.td"))).to.equal("lib/base.td:1:1");
  });

  it("gives an outline", async () => {
    await client.type(part, `${PART}let Width = 1 in def : Op<1>;\nclass K<bit b> { bit c = b; }`);
    const outline = (symbols) =>
      symbols.map(({ name, detail, children }) => `${name}:${detail}(${outline(children)})`).join(" ");
    expect(outline(await client.ask("documentSymbol", part))).to.equal(
      "Add:Op() Sub:Both() Alu:Unit(Size:int()) def:Op() K:(b:bit() c:bit())",
    );
  });

  it("hovers with evaluated fields", async () => {
    await client.type(part, PART);
    expect(await hover(part, "Sub_b")).to.equal(
      "```tablegen\ndef Sub_b {\t// Op\n  int Width = 16;\n  int Lanes = 4;\n}\n```",
    );
    expect(await hover(part, "Size")).to.include("int Size = 31");
    expect(await hover(part, "Op<32>")).to.include("// An operation.\nclass Op<int width = ?>");
    expect(await hover(part, "defm"))
      .to.include("2 records")
      .and.include("Sub_a, Sub_b");
  });

  const completions: [string, string[]][] = [
    ["def X : Op<1> { let |", ["Width", "Lanes"]],
    ["def X : |", ["Op", "Unit"]],
    ["defm X : Bo|", ["Both"]],
    ["defvar v = Alu.Main.|", ["Width", "Lanes"]],
    ["class K<Unit unit> { int x = unit.|", ["Main"]],
    ["defvar v = !listc|", ["listconcat"]],
    ["def X : Unit { let Main = Sub|; }", ["Sub_a", "Sub_b"]],
    ["multiclass M<int count> { def a : Op<cou|>; }", ["count"]],
  ];
  for (const [text, labels] of completions) {
    it(`completes ${text}`, async () => {
      await client.type(part, PART + text);
      expect((await client.ask("completion", part)).items.map(({ label }) => label)).to.deep.equal(labels);
    });
  }

  it("checks a target's patterns and shows their types", async () => {
    expect(await client.type("toy.td", `${TARGET}def : Pat<(add GPR:$x, $y), (ADD $x, $y)>;`)).to.deep.equal([]);
    expect(await hover("toy.td", "$y")).to.include("$x: i32\n$y: i32");
    const [error] = await client.type("toy.td", `${TARGET}def : Pat<(add GPR:$x, $y), (ADD $x, $z)>;`);
    expect([error.range.start.line + 1, error.severity]).to.deep.equal([6, 1]);
    expect(error.message).to.include("$z");
  });
});
