/**
 * Places constants and addresses near their uses, so that they hold no register for long. Each block makes a cheap one
 * anew; a costly one is made once, as late as it can be and still reach all of its uses.
 */
import { Dominators } from "../../analysis/cfg/dominators.js";
import { Builder, instructionsOf, Op, Property } from "../../mir/index.js";
import type { Block, Instr, MachineFunction, VReg } from "../../mir/index.js";
import type { PassHook } from "../../pipeline/pass.js";
import { eraseDead } from "../legalize/dead-code.js";
import { tuningOf } from "./tuning.js";

/** All the definitions of one value, and its uses by the block that needs it. The first use in a block comes first. */
interface Constant {
  readonly defs: Instr[];
  readonly uses: Map<Block, [user: Instr, index: number][]>;
}

function keyOf({ opcode, ops }: Instr): string | null {
  const isLiteral = opcode === Op.G_CONSTANT || opcode === Op.G_FCONSTANT;
  if (!isLiteral && opcode !== Op.G_FRAME_INDEX && opcode !== Op.G_GLOBAL_VALUE) return null;
  const [result, what] = ops;
  if (result.kind !== "vreg" || result.regClass || ops.length > 2) return null;
  const content =
    what.kind === "symbol" ? Object.values(what.value).join(" ") : what.kind === "imm" ? what.value : null;
  return content === null ? null : `${opcode} ${result.type.id} ${result.bank?.id} ${content}`;
}

function findValues(fn: MachineFunction): Iterable<Constant> {
  const byKey = new Map<string, Constant>();
  const byReg = new Array<Constant | undefined>(fn.numRegs).fill(undefined);
  const instrs = instructionsOf(fn.blocks);
  for (const instr of instrs) {
    const key = keyOf(instr);
    if (key === null) continue;
    const value: Constant = byKey.get(key) ?? { defs: [], uses: new Map() };
    value.defs.push(instr);
    byKey.set(key, value);
    byReg[instr.reg(0).id] = value;
  }
  for (const user of instrs) if (!user.isPhi && !user.has(Property.Debug)) noteUses(user, byReg);
  for (const user of instrs) if (user.isPhi) noteUses(user, byReg);
  return byKey.values();
}

function noteUses(user: Instr, byReg: readonly (Constant | undefined)[]): void {
  for (let i = user.numDefs; i < user.ops.length; i++) {
    const op = user.ops[i];
    const uses = op.isVReg === true ? byReg[op.id]?.uses : undefined;
    if (uses === undefined) continue;
    const block = user.isPhi ? user.operand(i + 1, "block").value : (user.block as Block);
    if (!uses.get(block)?.push([user, i])) uses.set(block, [[user, i]]);
  }
}

function isCheap(def: Instr, bits: number): boolean {
  if (def.opcode === Op.G_CONSTANT) return BigInt.asIntN(bits, def.imm(1)) === def.imm(1);
  return def.opcode === Op.G_FCONSTANT ? def.imm(1) === 0n : def.opcode === Op.G_FRAME_INDEX;
}

/** The search is bounded, and falls back on the entry. */
function commonDominator(dominators: Dominators, blocks: readonly Block[], entry: Block): Block {
  let common: Block | null = blocks[0];
  let steps = 64;
  for (const block of blocks) {
    while (common && !dominators.dominates(common, block))
      common = steps-- > 0 ? dominators.immediateDominator(common) : null;
  }
  return common ?? entry;
}

export const localize: PassHook = (fn) => {
  const builder = new Builder(fn);
  const dominators = new Dominators(fn);
  const cheapBits = tuningOf(fn.subtarget, "local-bits");
  for (const { defs, uses } of findValues(fn)) {
    const [model] = defs;
    const define = (block: Block): VReg => {
      const first = uses.get(block)?.[0][0];
      if (first && !first.isPhi && !first.has(Property.Terminator)) builder.before(first);
      else builder.before(model).beforeTerminators(block);
      return builder.insert(model.desc, [fn.cloneReg(model.reg(0)), model.ops[1]], 1).reg(0);
    };
    const blocks = isCheap(model, cheapBits) ? [] : [...uses.keys()].filter((block) => dominators.isReachable(block));
    const shared = blocks.length > 1 ? define(commonDominator(dominators, blocks, fn.blocks[0])) : null;
    for (const [block, users] of uses) {
      const reg = shared && dominators.isReachable(block) ? shared : define(block);
      for (const [user, index] of users) fn.setOperand(user, index, reg);
    }
    for (const def of defs) if (def.isDead) eraseDead(fn, def);
  }
};
