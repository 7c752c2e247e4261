import { expect } from "chai";
import { loadBundledTarget } from "../../generator/index.js";
import { compileMir } from "../../runtime/index.js";
import { settings, shapes } from "../bench/shapes.js";
import { tdsel } from "../support/cli.js";
import { mirFunction } from "../support/toy-target.js";

/** More frames than the stack has room for, should anything recurse on a function's size. */
const SIZE = 15_000;
const each = (line: (i: number) => string) => Array.from({ length: SIZE }, (_, i) => line(i + 1)).join("\n");

function select(body: string, opcode: string) {
  const { target } = loadBundledTarget("riscv64");
  const whole = `bb.0:\n%x:_(s64) = COPY $x10\n%0:_(s16) = G_TRUNC %x\n${body}\n%r:_(s64) = G_ZEXT %last\n$x10 = COPY %r\nPseudoRET`;
  return compileMir(mirFunction(whole), target, { features: "+m" }).split(` ${opcode} `).length - 1;
}

describe("a very large function", () => {
  it("may be one chain, with one value that every link uses", () => {
    expect(
      select(`${each((i) => `%${i}:_(s16) = G_MUL %${i - 1}, %0`)}\n%last:_(s16) = COPY %${SIZE}`, "MUL"),
    ).to.equal(SIZE);
  });

  it("may be a chain of blocks", () => {
    const blocks = each(
      (i) =>
        `bb.${i}:\n%${i}:_(s16) = G_PHI %${i === 1 ? 0 : `m${i - 1}`}, %bb.${i - 1}\n%m${i}:_(s16) = G_MUL %${i}, %0`,
    );
    expect(select(`${blocks}\n%last:_(s16) = COPY %m${SIZE}`, "MUL")).to.equal(SIZE);
  });

  for (const [name, setting] of Object.entries(settings)) {
    it(`keeps every step of a chain of blocks on ${name}`, async () => {
      const mir = shapes["many blocks"](SIZE, setting);
      const { stdout, stderr } = await tdsel(["run", ...setting.flags, "-", "-o", "-"], mir);
      expect(stdout.match(/= (?:XOR|V_XOR|OpBitwiseXor)/g), stderr).to.have.length.at.least(SIZE / 2);
    });
  }
});
