/** Widening of the operations whose result depends on their width. */
import { lowMask, Op, type Instr, type LLT, type VReg } from "../../../mir/index.js";
import { Extension } from "../artifacts.js";
import type { Rewriter } from "../rewriter.js";
import { signednessOf, type Outcome } from "./operands.js";

function finishWide(b: Rewriter, instr: Instr, wide: VReg): true {
  b.truncateInto(instr.reg(0), wide);
  return b.finish(instr);
}

function clamp(b: Rewriter, value: VReg, bits: number, extension: Extension): VReg {
  if (extension === Extension.Zero) return b.binary(Op.G_UMIN, value, lowMask(bits));
  return b.binary(Op.G_SMAX, b.binary(Op.G_SMIN, value, lowMask(bits - 1)), ~lowMask(bits - 1));
}

function overflow(b: Rewriter, instr: Instr, type: LLT): true {
  const extension = signednessOf(instr);
  const { bits } = instr.typeAt(0);
  const flag = instr.reg(1);
  const [left, right] = [2, 3].map((i) => b.resize(instr.reg(i), type, extension));
  const base = instr.desc.traits.baseOpcode as Op;
  const wideFlag = base === Op.G_MUL && type.bits < 2 * bits ? b.newReg(flag.type) : null;
  let wide = wideFlag
    ? b.instr(instr.desc, [b.newReg(type), wideFlag], [left, right]).reg(0)
    : b.binary(base, left, right);
  if (instr.numExplicit > 4)
    wide = b.binary(base, wide, b.binary(Op.G_AND, b.resize(instr.reg(4), type, Extension.Any), 1));
  const lost = b.icmp("ne", wide, b.extendInPlace(wide, bits, extension), flag.type);
  b.replace(flag, wideFlag ? b.binary(Op.G_OR, lost, wideFlag) : lost);
  return finishWide(b, instr, wide);
}

function saturating(b: Rewriter, instr: Instr, type: LLT): true {
  const extension = signednessOf(instr);
  const { bits } = instr.typeAt(0);
  if (b.isLegalFor(instr.opcode, type)) return atTop(b, instr, type);
  const [left, right] = [1, 2].map((i) => b.resize(instr.reg(i), type, extension));
  return finishWide(b, instr, clamp(b, b.binary(instr.desc.traits.baseOpcode as Op, left, right), bits, extension));
}

/** At the top of the wider type, a value saturates where it would in its own. */
function atTop(b: Rewriter, instr: Instr, type: LLT): true {
  const spare = type.bits - instr.typeAt(0).bits;
  const raised = (i: number): VReg => b.binary(Op.G_SHL, b.resize(instr.reg(i), type, Extension.Any), spare);
  const wide = b.binary(instr.opcode, raised(1), instr.desc.traits.baseOpcode === Op.G_SHL ? instr.reg(2) : raised(2));
  return finishWide(b, instr, b.binary(Op.G_LSHR, wide, spare));
}

function saturatedConversion(b: Rewriter, instr: Instr, type: LLT): true {
  const wide = b.op(instr.opcode, type, instr.reg(1));
  return finishWide(b, instr, clamp(b, wide, instr.typeAt(0).bits, signednessOf(instr)));
}

function highProduct(b: Rewriter, instr: Instr, type: LLT): true {
  const { bits } = instr.typeAt(0);
  const [left, right] = [1, 2].map((i) => b.resize(instr.reg(i), type, signednessOf(instr)));
  if (type.bits >= 2 * bits) return finishWide(b, instr, b.binary(Op.G_LSHR, b.binary(Op.G_MUL, left, right), bits));
  return finishWide(b, instr, b.binary(instr.opcode, b.binary(Op.G_SHL, left, type.bits - bits), right));
}

function reversal(b: Rewriter, instr: Instr, type: LLT): Outcome {
  if (instr.opcode === Op.G_BSWAP && type.bits % 16 !== 0) return "lower";
  const reversed = b.op(instr.opcode, type, b.resize(instr.reg(1), type, Extension.Any));
  return finishWide(b, instr, b.binary(Op.G_LSHR, reversed, type.bits - instr.typeAt(0).bits));
}

function count(b: Rewriter, instr: Instr, type: LLT): true {
  const { opcode } = instr;
  const { bits } = instr.typeAt(1);
  const readsTop = opcode === Op.G_CTLZ || opcode === Op.G_CTPOP;
  const value = b.resize(instr.reg(1), type, readsTop ? Extension.Zero : Extension.Any);
  let total: VReg;
  if (opcode === Op.G_CTPOP) total = b.op(opcode, type, value);
  else if (opcode === Op.G_CTLZ) total = b.binary(Op.G_ADD, b.op(opcode, type, value), bits - type.bits);
  else if (opcode === Op.G_CTLZ_ZERO_UNDEF) total = b.op(opcode, type, b.binary(Op.G_SHL, value, type.bits - bits));
  else {
    const stopped = opcode === Op.G_CTTZ ? b.binary(Op.G_OR, value, -1n << BigInt(bits)) : value;
    total = b.op(Op.G_CTTZ_ZERO_UNDEF, type, stopped);
  }
  if (instr.typeAt(0).bits < type.bits) return finishWide(b, instr, total);
  return b.finish(instr, b.resize(total, instr.typeAt(0), Extension.Zero));
}

export const WIDEN_ARITHMETIC = { overflow, saturating, atTop, saturatedConversion, highProduct, reversal, count };
