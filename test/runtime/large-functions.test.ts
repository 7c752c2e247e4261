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

  it("may be a chain of freezes that each have a user, and few of its copies stay", () => {
    const chain = each((i) => `%${i}:_(s64) = G_FREEZE %${i - 1}\nG_STORE %${i}, %p :: (volatile store (s64))`);
    const mir = mirFunction(`bb.0:\n%0:_(s64) = COPY $x10\n%p:_(p0) = COPY $x11\n${chain}\nPseudoRET`);
    const selected = compileMir(mir, loadBundledTarget("riscv64").target, { optLevel: 0, verify: true });
    expect(selected.match(/ SD /g)).to.have.length(SIZE);
    expect(selected.match(/ = COPY %/g)).to.have.length(Math.floor(SIZE / 256));
  });

  it("may not be one product whose code would fill the memory, unless most of its words are zero", () => {
    const product = (factor) => `%w:_(s65536) = G_SEXT %0\n%f:_(s65536) = ${factor} %0\n%m:_(s65536) = G_MUL %w, %f
      %top:_(s65536) = G_CONSTANT i65536 65520\n%t:_(s65536) = G_LSHR %m, %top\n%last:_(s16) = G_TRUNC %t`;
    expect(() => select(product("G_SEXT"), "MUL")).to.throw("524800 multiplications of s64; the limit is 262144");
    expect(select(product("G_ZEXT"), "MULHU")).to.be.within(1, 1024);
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

  it("may have a block of calls that each need a waterfall loop", async () => {
    const call = (i) => `ADJCALLSTACKUP 0, 0, implicit-def $scc
      $vgpr0 = COPY %${i}
      $sgpr30_sgpr31 = G_SI_CALL %callee, 0, csr_amdgpu, implicit $vgpr0, implicit-def $vgpr0
      %${i + 1}:_(s32) = COPY $vgpr0
      ADJCALLSTACKDOWN 0, 0, implicit-def $scc`;
    const mir = mirFunction(`bb.0:
      %callee:_(p0) = COPY $vgpr0_vgpr1
      %0:_(s32) = COPY $vgpr2
      ${Array.from({ length: 100 }, (_, i) => call(i)).join("\n")}
      $vgpr0 = COPY %100
      SI_RETURN implicit $vgpr0`);
    const { stdout, stderr } = await tdsel(["run", ...settings.gfx900.flags, "-verify-machineinstrs", "-"], mir);
    const bodies = stdout.split(/^ {2}bb\./m).filter((block) => /ADJCALLSTACK|SI_CALL/.test(block));
    expect(bodies, stderr).to.have.length(100);
    for (const body of bodies) expect(body).to.match(/ADJCALLSTACKUP.*SI_CALL.*ADJCALLSTACKDOWN.*SI_WATERFALL_LOOP/s);
  });

  for (const [name, setting] of Object.entries(settings)) {
    it(`keeps every step of a chain of blocks on ${name}`, async () => {
      const mir = shapes["many blocks"](SIZE, setting);
      const { stdout, stderr } = await tdsel(["run", ...setting.flags, "-", "-o", "-"], mir);
      expect(stdout.match(/= (?:XOR|V_XOR|OpBitwiseXor)/g), stderr).to.have.length.at.least(SIZE / 2);
    });
  }
});
