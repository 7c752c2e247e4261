/** Does an operation on a wide scalar in parts. A width that is no multiple of the part's is first widened to one. */

import { FAST_MATH_FLAGS, POISON_FLAGS, type Instr } from "../../../mir/instr.js";
import { Op } from "../../../mir/opcodes.js";
import type { Operand, VReg } from "../../../mir/operands.js";
import { scalar, type LLT } from "../../../mir/types.js";
import { Extension } from "../artifacts.js";
import { isIntrinsicOpcode } from "../legality.js";
import { libcall } from "../libcall.js";
import { lower } from "../lower/index.js";
import { times, type Rewriter } from "../rewriter.js";
import { narrowAccess } from "./memory.js";
import { narrowCompare, narrowCount, narrowProduct, narrowShift, narrowSum } from "./narrow-arithmetic.js";
import { byOpcode, changed, convertOperands, positionsOf, resizeUses, splitPhi, unmergeInRounds } from "./operands.js";
import { widen } from "./widen.js";

type Narrower = (b: Rewriter, instr: Instr, type: LLT, typeIndex: number) => boolean;

function inWholeParts(narrower: Narrower): Narrower {
  return (b, instr, type, typeIndex) => {
    const { bits } = instr.typeAt(typeIndex);
    if (bits % type.bits === 0) return narrower(b, instr, type, typeIndex);
    return widen(b, instr, typeIndex, scalar(Math.ceil(bits / type.bits) * type.bits));
  };
}

/** Each part of the result comes from the same part of the operands. */
const bitwise: Narrower = (b, instr, type, typeIndex) => {
  const positions = positionsOf(instr, typeIndex);
  const count = Math.ceil(instr.typeAt(typeIndex).bits / type.bits);
  if (instr.ops.slice(0, instr.numDefs).some((_, i) => !positions.includes(i))) return false;
  const columns = instr.ops.map((op, i): Operand[] => {
    if (!positions.includes(i)) return times(count, () => op);
    return i < instr.numDefs ? times(count, () => b.newReg(type)) : b.parts(instr.reg(i), type);
  });
  for (let part = 0; part < count; part++) {
    const ops = columns.map((column) => column[part]);
    b.clone(instr, ops).flags = instr.flags & ~POISON_FLAGS & ~FAST_MATH_FLAGS;
  }
  for (let i = 0; i < instr.numDefs; i++) b.joinInto(instr.reg(i), columns[i] as VReg[]);
  return b.finish(instr);
};

const reversal: Narrower = (b, instr, type) => {
  const parts = b.parts(instr.reg(1), type).reverse();
  const isWhole = instr.opcode === Op.G_BSWAP && type.bits === 8;
  b.joinInto(instr.reg(0), isWhole ? parts : parts.map((part) => b.unary(instr.opcode, type, part)));
  return b.finish(instr);
};

const extendedInPlace: Narrower = (b, instr, type) => {
  const low = b.slice(instr.reg(1), 0, Number(instr.imm(2)), scalar(Number(instr.imm(2))), Extension.Any);
  b.joinInto(instr.reg(0), b.parts(b.unary(Op.G_SEXT, instr.typeAt(0), low), type));
  return b.finish(instr);
};

/** For an amount, an index or an offset, whose upper bits cannot matter. */
const cut: Narrower = (b, instr, type, typeIndex) => {
  resizeUses(b, instr, typeIndex, type, Extension.Any);
  return changed(b, instr);
};

const amount: Narrower = (b, instr, type, typeIndex) =>
  2 ** type.bits >= instr.typeAt(0).bits && cut(b, instr, type, typeIndex);

const circularAmount: Narrower = (b, instr, type, typeIndex) => {
  const { bits } = instr.typeAt(0);
  const position = instr.desc.typeOperands[typeIndex];
  if (2 ** type.bits < bits) return false;
  if (bits & (bits - 1)) b.fn.setOperand(instr, position, b.binary(Op.G_UREM, instr.reg(position), bits));
  return cut(b, instr, type, typeIndex);
};

const address: Narrower = (b, instr, type, typeIndex) =>
  type.bits >= instr.typeAt(0).bits && cut(b, instr, type, typeIndex);

/** For a result that the narrow type holds whole. */
function smallResult(opcode: Op, needs: (instr: Instr) => number): Narrower {
  return (b, instr, type, typeIndex) =>
    type.bits >= needs(instr) &&
    convertOperands(
      b,
      instr,
      positionsOf(instr, typeIndex),
      () => type,
      (value) => b.resize(value, type, Extension.Any),
      (result, small) => b.op(opcode, result, small),
    );
}

const truth = smallResult(Op.G_ZEXT, () => 1);
const count = smallResult(Op.G_ZEXT, (instr) => 32 - Math.clz32(instr.typeAt(1).bits));
const addressBits = smallResult(Op.G_ZEXT, (instr) => instr.typeAt(1).bits);
const lowered: Narrower = (b, instr) => lower(b, instr);
/** Division cannot be done in parts, and its lowering takes several instructions for each bit. */
const division: Narrower = (b, instr) => libcall(b, instr) || lower(b, instr);
const phi: Narrower = (b, instr, type) =>
  splitPhi(b, instr, new Array<LLT>(instr.typeAt(0).bits / type.bits).fill(type));

// prettier-ignore
const NARROWERS = byOpcode<readonly (Narrower | null)[]>([
  [[Op.G_AND, Op.G_OR, Op.G_XOR, Op.G_FREEZE, Op.G_CONSTANT_FOLD_BARRIER], [bitwise]],
  [[Op.G_SELECT], [bitwise, cut]],
  [[Op.G_PHI], [inWholeParts(phi)]],
  [[Op.G_BRCOND], [cut]],
  [[Op.G_ADD, Op.G_SUB, Op.G_UADDO, Op.G_USUBO, Op.G_SADDO, Op.G_SSUBO], [inWholeParts(narrowSum), truth]],
  [[Op.G_UADDE, Op.G_USUBE, Op.G_SADDE, Op.G_SSUBE], [inWholeParts(narrowSum), truth]],
  [[Op.G_MUL, Op.G_UMULH], [inWholeParts(narrowProduct)]],
  [[Op.G_SHL, Op.G_LSHR, Op.G_ASHR], [inWholeParts(narrowShift), amount]],
  [[Op.G_USHLSAT, Op.G_SSHLSAT, Op.G_UBFX, Op.G_SBFX], [lowered, amount]],
  [[Op.G_ROTL, Op.G_ROTR, Op.G_FSHL, Op.G_FSHR], [lowered, circularAmount]],
  [[Op.G_ICMP], [truth, narrowCompare]],
  [[Op.G_FCMP, Op.G_IS_FPCLASS], [truth]],
  [[Op.G_CTPOP, Op.G_CTLZ, Op.G_CTLZ_ZERO_UNDEF, Op.G_CTTZ, Op.G_CTTZ_ZERO_UNDEF], [count, inWholeParts(narrowCount)]],
  [[Op.G_BSWAP, Op.G_BITREVERSE], [inWholeParts(reversal)]],
  [[Op.G_SEXT_INREG], [extendedInPlace]],
  [[Op.G_LOAD, Op.G_SEXTLOAD, Op.G_ZEXTLOAD, Op.G_STORE], [narrowAccess]],
  [[Op.G_PTR_ADD, Op.G_INTTOPTR], [null, address]],
  [[Op.G_PTRTOINT], [addressBits]],
  [[Op.G_BRJT, Op.G_DYN_STACKALLOC], [null, cut]],
  [[Op.G_EXTRACT_VECTOR_ELT, Op.G_INSERT_VECTOR_ELT, Op.G_MEMCPY, Op.G_MEMMOVE, Op.G_MEMSET], [null, null, cut]],
  [[Op.G_UNMERGE_VALUES], [null, unmergeInRounds]],
  [[Op.G_SMULH, Op.G_UMULO, Op.G_SMULO, Op.G_ABS, Op.G_SMIN, Op.G_SMAX, Op.G_UMIN, Op.G_UMAX], [lowered]],
  [[Op.G_UADDSAT, Op.G_USUBSAT, Op.G_SADDSAT, Op.G_SSUBSAT, Op.G_ABDS, Op.G_ABDU, Op.G_FNEG, Op.G_FABS], [lowered]],
  [[Op.G_UDIV, Op.G_UREM, Op.G_SDIV, Op.G_SREM], [division]],
  [[Op.G_UDIVREM, Op.G_SDIVREM, Op.G_ASSERT_SEXT, Op.G_ASSERT_ZEXT], [lowered]],
  [[Op.G_SCMP, Op.G_UCMP, Op.G_FCOPYSIGN], [lowered, lowered]],
  [[Op.G_FPTOSI, Op.G_FPTOUI, Op.G_FPTOSI_SAT, Op.G_FPTOUI_SAT], [lowered]],
  [[Op.G_SITOFP, Op.G_UITOFP], [null, lowered]],
]);

export function narrow(b: Rewriter, instr: Instr, typeIndex: number, type: LLT): boolean {
  const narrower = isIntrinsicOpcode(instr.opcode) ? bitwise : NARROWERS[instr.opcode]?.[typeIndex];
  return narrower?.(b, instr, type, typeIndex) ?? false;
}
