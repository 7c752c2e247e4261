/** Where a variable is said to be, once its value has been split. */
import { expect } from "chai";
import { compiled, linesOf, machine, OPTIMIZING } from "./machines.js";

/** Doubles a value from memory. Returns each `DBG_VALUE` as what is stored from its register, and its expression. */
function locations(type: string, expression = "", target = "Word64", directness = "$noreg"): string[] {
  return described(
    `%x:_(${type}) = G_LOAD %p :: (load (${type}), align 16)
    %v:_(${type}) = G_ADD %x, %x
    DBG_VALUE %v, ${directness}, !1, !DIExpression(${expression})
    G_STORE %v, %p :: (store (${type}), align 16)`,
    target,
  );
}

function described(instructions: string, target = "Word64"): string[] {
  const body = `%p:_(p0) = COPY $r0\n${instructions}`;
  const isCode = (line: string) => !line.startsWith("DBG_VALUE");
  for (const passes of [["legalizer"], OPTIMIZING]) {
    const without = linesOf(compiled(machine(target), body.replace(/.*DBG_VALUE.*\n?/, ""), passes));
    expect(linesOf(compiled(machine(target), body, passes)).filter(isCode)).to.eql(without);
  }
  const lines = linesOf(compiled(machine(target), body, ["legalizer"]));
  const stored = lines.flatMap((line) => /^G_STORE (%\w+)/.exec(line)?.[1] ?? []);
  return lines.flatMap((line) => {
    const [, place, text] = /^DBG_VALUE ([^(,]+).*!DIExpression\((.*)\)/.exec(line) ?? [];
    if (!place) return [];
    const where = stored.includes(place) ? `store ${stored.indexOf(place)}` : place;
    return `${where}: ${text.replace("DW_OP_LLVM_", "")}`;
  });
}

describe("a variable whose value is split", () => {
  it("has a fragment for each word", () => {
    expect(locations("s128")).to.eql(["store 0: fragment, 0, 64", "store 1: fragment, 64, 64"]);
    expect(locations("s64", "", "Word32")).to.eql(["store 0: fragment, 0, 32", "store 1: fragment, 32, 32"]);
  });

  it("has none for the bits by which it was widened", () => {
    expect(locations("s96").map((text) => text.split(": ")[1])).to.eql(["fragment, 0, 64", "fragment, 64, 32"]);
  });

  it("has one for each lane, or for each part of a long vector", () => {
    expect(locations("<2 x s32>")).to.eql(["store 0: fragment, 0, 32", "store 1: fragment, 32, 32"]);
    expect(locations("<8 x s32>", "", "Vector128")).to.eql([
      "store 0: fragment, 0, 128",
      "store 1: fragment, 128, 128",
    ]);
  });

  it("stays within the fragment that it was already", () => {
    expect(locations("s128", "DW_OP_stack_value, DW_OP_LLVM_fragment, 32, 80")).to.eql([
      "store 0: DW_OP_stack_value, fragment, 32, 64",
      "store 1: DW_OP_stack_value, fragment, 96, 16",
    ]);
    expect(locations("s128", "DW_OP_LLVM_fragment, 8, 64")).to.eql(["store 0: fragment, 8, 64"]);
  });

  it("has no location if it is computed from the value, or lies at that address", () => {
    const sum = "DW_OP_plus_uconst, 1, DW_OP_stack_value";
    expect(locations("s128", sum)).to.eql([`$noreg: ${sum}`]);
    expect(locations("s128", "", "Word64", "0")).to.eql(["$noreg: "]);
  });

  it("keeps the words of a constant, and what is known of an extension", () => {
    const of = (definition: string) =>
      described(`%x:_(s64) = COPY $r1\nG_STORE %x, %p :: (store (s64))
        %v:_(s128) = ${definition}\nDBG_VALUE %v, $noreg, !1, !DIExpression()`);
    expect(of(`G_CONSTANT i128 ${(7n << 64n) + 5n}`)).to.eql(["5: fragment, 0, 64", "7: fragment, 64, 64"]);
    expect(of("G_ZEXT %x")).to.eql(["store 0: fragment, 0, 64", "0: fragment, 64, 64"]);
    expect(of("G_SEXT %x")).to.eql(["store 0: fragment, 0, 64", "$noreg: fragment, 64, 64"]);
  });
});
