/**
 * Finds which bits of each value anything reads, from the users up, and removes operations that change only others.
 * Most of those are the extensions that widening leaves behind. Dead instructions go too.
 */
import { valueFactsOf, type ValueFacts } from "../../analysis/value-facts.js";
import { bitLength, constantOf, lowMask, Op, opcodeTest, POISON_FLAGS, Property, regOf } from "../../mir/index.js";
import type { Block, Instr, VReg } from "../../mir/index.js";
import type { CombineContext } from "./context.js";
import { eraseDead } from "../legalize/dead-code.js";
import { tuningOf } from "./tuning.js";

const ALL = -1n;

/** The opcodes that `demandOn` knows. Any other reads all of its operands, and is left as it is. */
// prettier-ignore
const readsSomeBits = opcodeTest([
  Op.G_ADD, Op.G_SUB, Op.G_MUL, Op.G_AND, Op.G_OR, Op.G_XOR, Op.G_PHI, Op.G_TRUNC, Op.G_ANYEXT, Op.G_ZEXT, Op.G_SELECT,
  Op.G_SEXT, Op.G_SEXT_INREG, Op.G_SHL, Op.G_LSHR, Op.G_ASHR, Op.G_STORE,
]);

export function simplifyDemandedBits(context: CombineContext, order: readonly Block[]): void {
  // By register id; null until a reader is met.
  const demands = new Array<bigint | null>(context.fn.numRegs).fill(null);
  const demand = ({ id }: VReg, bits: bigint): void => {
    while (demands.length <= id) demands.push(null);
    const earlier = demands[id];
    if (earlier !== ALL) demands[id] = earlier === null || bits === ALL || earlier === bits ? bits : earlier | bits;
  };
  const facts = valueFactsOf(context.fn);
  // A value that goes round a loop is reached before the phi that reads it.
  const seen = new Uint8Array(context.fn.numBlocks);
  for (const block of order) {
    for (let phi = block.first; phi?.isPhi; phi = phi.next) {
      for (let i = 1; i < phi.ops.length; i += 2)
        if (seen[phi.operand(i + 1, "block").value.id] === 0) demand(phi.reg(i), ALL);
    }
    seen[block.id] = 1;
  }
  for (let index = order.length - 1; index >= 0; index--) {
    for (let instr = order[index].last, prev: Instr | null; instr; instr = prev) {
      prev = instr.prev;
      if (instr.has(Property.Debug) || (instr.isDead && eraseDead(context.fn, instr))) continue;
      if (instr.opcode === Op.G_CONSTANT) continue;
      if (!readsSomeBits(instr.opcode)) {
        for (let i = instr.numDefs; i < instr.ops.length; i++) {
          const reg = regOf(instr.ops[i]);
          if (reg !== null) demand(reg, ALL);
        }
        continue;
      }
      const result = instr.numDefs === 1 && instr.has(Property.Generic) ? regOf(instr.ops[0]) : null;
      const wanted = result ? (demands[result.id] ?? ALL) & lowMask(result.type.bits) : ALL;
      const simpler = result && !result.regClass ? equalIn(facts, instr, wanted) : null;
      if (simpler) {
        demand(simpler, wanted);
        context.b.finish(instr, simpler);
        continue;
      }
      if (result) cheapen(context, instr, wanted);
      for (let i = instr.numDefs; i < instr.ops.length; i++) {
        const reg = regOf(instr.ops[i]);
        if (!reg) continue;
        const bits = demandOn(instr, i, wanted);
        // A flag promises something of bits that may now change.
        if (instr.flags !== 0 && ~bits & lowMask(reg.type.bits)) instr.flags &= ~POISON_FLAGS;
        demand(reg, bits);
      }
    }
  }
}

function amountOf(shift: Instr): bigint | null {
  const amount = constantOf(shift.ops[2]);
  return amount !== undefined && amount >= 0n && amount < shift.reg(0).type.bits ? amount : null;
}

function withSign(bits: bigint, width: number): bigint {
  return bits <= lowMask(width) ? bits : bits | (1n << BigInt(width - 1));
}

/** The bits of operand `index` that decide the bits `wanted` of the result. */
function demandOn(instr: Instr, index: number, wanted: bigint): bigint {
  switch (instr.opcode) {
    case Op.G_ADD:
    case Op.G_SUB:
    case Op.G_MUL:
      return lowMask(bitLength(wanted));
    case Op.G_AND:
      return index === 1 ? wanted & (constantOf(instr.ops[2]) ?? ALL) : wanted;
    case Op.G_OR:
      return index === 1 ? wanted & ~(constantOf(instr.ops[2]) ?? 0n) : wanted;
    case Op.G_XOR:
    case Op.G_PHI:
    case Op.G_TRUNC:
    case Op.G_ANYEXT:
    case Op.G_ZEXT:
      return wanted;
    case Op.G_SELECT:
      return index === 1 ? ALL : wanted;
    case Op.G_SEXT:
      return withSign(wanted, instr.typeAt(1).bits);
    case Op.G_SEXT_INREG:
      return withSign(wanted, Number(instr.imm(2))) & lowMask(Number(instr.imm(2)));
    case Op.G_SHL:
    case Op.G_LSHR:
    case Op.G_ASHR: {
      const amount = amountOf(instr);
      if (index === 2) return ALL;
      if (instr.opcode === Op.G_SHL) return amount === null ? lowMask(bitLength(wanted)) : wanted >> amount;
      if (amount === null) return ALL;
      return instr.opcode === Op.G_LSHR ? wanted << amount : withSign(wanted << amount, instr.typeAt(0).bits);
    }
    case Op.G_STORE:
      return index === 0 && instr.typeAt(0).isScalar && instr.memory[0]?.bits > 0 ? lowMask(instr.memory[0].bits) : ALL;
    default:
      return ALL;
  }
}

/** An operand that equals the result in the bits `wanted`. */
function equalIn(facts: ValueFacts, instr: Instr, wanted: bigint): VReg | null {
  switch (instr.opcode) {
    case Op.G_AND:
    case Op.G_OR:
    case Op.G_XOR:
    case Op.G_ADD:
      for (let kept = 1; kept <= 2; kept++) {
        const own = facts.of(instr.reg(kept));
        const other = facts.of(instr.reg(3 - kept));
        if (own.isUnknown && other.isUnknown && wanted !== 0n) return null;
        let differing = other.max;
        if (instr.opcode === Op.G_AND) differing = own.max & ~other.ones;
        else if (instr.opcode === Op.G_OR) differing = other.max & ~own.ones;
        else if (instr.opcode === Op.G_ADD) differing |= -differing;
        if ((differing & wanted) === 0n) return instr.reg(kept);
      }
      return null;
    case Op.G_SEXT_INREG:
      return wanted >> instr.imm(2) === 0n ? instr.reg(1) : null;
    case Op.G_LSHR:
    case Op.G_ASHR: {
      const [up, amount] = [instr.reg(1).def, amountOf(instr)];
      if (up?.opcode !== Op.G_SHL || amount === null || amountOf(up) !== amount) return null;
      return bitLength(wanted << amount) <= instr.typeAt(0).bits ? up.reg(1) : null;
    }
    default:
      return null;
  }
}

function isLogic(opcode: Op): boolean {
  return opcode === Op.G_AND || opcode === Op.G_OR || opcode === Op.G_XOR;
}

/** Changes an instruction in place to a cheaper one that gives the same bits `wanted`. */
function cheapen(context: CombineContext, instr: Instr, wanted: bigint): void {
  const { fn, isLate, mayBuild } = context;
  const { opcode } = instr;
  const { type } = instr.reg(0);
  if (opcode === Op.G_ZEXT || opcode === Op.G_SEXT) {
    const source = instr.typeAt(1);
    if (type.isVector || bitLength(wanted) > source.bits || !mayBuild(Op.G_ANYEXT, type, source)) return;
    fn.rewrite(instr, fn.target.desc(Op.G_ANYEXT), instr.ops, 1);
    instr.flags = 0;
    return;
  }
  if (!isLate || !type.isScalar || (!isLogic(opcode) && opcode !== Op.G_ADD && opcode !== Op.G_MUL)) return;
  const value = constantOf(instr.ops[2]);
  if (value !== undefined && wanted !== 0n && wanted !== lowMask(type.bits) && mayBuild(Op.G_CONSTANT, type))
    shortenConstant(context, instr, value, wanted);
}

function shortenConstant({ fn, b }: CombineContext, instr: Instr, value: bigint, wanted: bigint): void {
  const { opcode } = instr;
  const { type } = instr.reg(0);
  const choices = [BigInt.asIntN(bitLength(wanted), value), ...(isLogic(opcode) ? [value & wanted] : [])];
  // A mask of whole bytes may have an instruction of its own, so it gives way only to an immediate.
  for (const bits of [tuningOf(fn.subtarget, "local-bits"), ...(opcode === Op.G_AND ? [] : [32])]) {
    if (BigInt.asIntN(bits, value) === value) return;
    const shorter = choices.find((choice) => BigInt.asIntN(bits, choice) === choice);
    if (shorter === undefined) continue;
    fn.setOperand(instr, 2, b.before(instr).constant(type, shorter));
    instr.flags &= ~POISON_FLAGS;
    return;
  }
}
