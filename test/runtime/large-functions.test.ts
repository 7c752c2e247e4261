import { expect } from "chai";
import { loadBundledTarget } from "../../generator/index.js";
import { compileMir, MirFile } from "../../runtime/index.js";
import { settings, shapes } from "../bench/shapes.js";
import { tdsel } from "../support/cli.js";
import { mirFunction, toyTarget } from "../support/toy-target.js";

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

  it("keeps the uses of a wide phi right through replacements and edits", () => {
    const count = 40;
    const arms = Array.from({ length: count }, (_, i) => i + 1);
    const mir = mirFunction(`bb.0:
      successors: ${arms.map((i) => `%bb.${i}`).join(", ")}
      ${arms.map((i) => `%${i}:_(s32) = COPY $r0`).join("\n")}
      ${arms.map((i) => `bb.${i}:\nG_BR %bb.99`).join("\n")}
      bb.99:
      %0:_(s32) = G_PHI ${arms.map((i) => `%${i}, %bb.${i}`).join(", ")}`);
    const [fn] = new MirFile(mir).functions(() => toyTarget().subtarget());
    const phi = fn.blocks.at(-1).first;
    const [a, b, c, d] = [1, 3, 5, 7].map((index) => phi.reg(index));
    fn.replaceAllUses(a, b);
    fn.setOperand(phi, 5, b);
    fn.setOperand(phi, 3, a);
    fn.replaceAllUses(b, d);
    expect([1, 3, 5, 7].map((index) => phi.reg(index).name)).to.eql([4, 1, 4, 4]);
    expect([a, b, c, d].map((reg) => reg.useCount)).to.eql([1, 0, 0, 3]);
    expect([a, b, c, d].map((reg) => phi.reads(reg))).to.eql([true, false, false, true]);
  });

  for (const [name, setting] of Object.entries(settings)) {
    it(`keeps every step of a chain of blocks on ${name}`, async () => {
      const mir = shapes["many blocks"](SIZE, setting);
      const { stdout, stderr } = await tdsel(["run", ...setting.flags, "-", "-o", "-"], mir);
      expect(stdout.match(/= (?:XOR|V_XOR|OpBitwiseXor)/g), stderr).to.have.length.at.least(SIZE / 2);
    });
  }
});
