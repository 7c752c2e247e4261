/** Does an operation in a wider type. Most need only the right extension of their operands, which a table gives. */
import type { Instr } from "../../../mir/instr.js";
import { Op } from "../../../mir/opcodes.js";
import type { VReg } from "../../../mir/operands.js";
import type { LLT } from "../../../mir/types.js";
import { Extension, extensionOf, isExtended } from "../artifacts.js";
import { isIntrinsicOpcode } from "../legality.js";
import { lower } from "../lower/index.js";
import type { Rewriter } from "../rewriter.js";
import { widenAccess } from "./memory.js";
import { byOpcode, changed, convertOperands, positionsOf, resizeUses, swapResult } from "./operands.js";
import { WIDEN_ARITHMETIC } from "./widen-arithmetic.js";

export type Widener = (b: Rewriter, instr: Instr, type: LLT, typeIndex: number) => boolean;

function widenWith(b: Rewriter, instr: Instr, type: LLT, typeIndex: number, extension: Extension): true {
  resizeUses(b, instr, typeIndex, type, extension);
  const position = instr.desc.typeOperands[typeIndex];
  if (position >= instr.numDefs) return changed(b, instr);
  const old = swapResult(b, instr, position, type);
  changed(b, instr);
  b.truncateInto(old, instr.reg(position));
  return true;
}

const any: Widener = (b, instr, type, index) => widenWith(b, instr, type, index, Extension.Any);
const zero: Widener = (b, instr, type, index) => widenWith(b, instr, type, index, Extension.Zero);
const sign: Widener = (b, instr, type, index) => widenWith(b, instr, type, index, Extension.Sign);
/** A truth is 0 or 1 in a scalar, and 0 or -1 in a lane. */
const truth: Widener = (b, instr, type, index) => (type.isVector ? sign : zero)(b, instr, type, index);
/** For what has no wider form: its lowering is widened instead. */
const lowered: Widener = (b, instr) => lower(b, instr);

const float: Widener = (b, instr, type, index) =>
  convertOperands(
    b,
    instr,
    positionsOf(instr, index),
    () => type,
    (value) => b.unary(Op.G_FPEXT, type, value),
    (result, wide) => b.op(Op.G_FPTRUNC, result, wide),
  );

const compared: Widener = (b, instr, type, index) => {
  const predicate = instr.operand(1, "intpred").value;
  // Sign extension keeps the unsigned order too, so operands that have it already are left as they are.
  const isSigned = predicate[0] === "s" || (isSignExtended(instr.reg(2)) && isSignExtended(instr.reg(3)));
  return widenWith(b, instr, type, index, isSigned ? Extension.Sign : Extension.Zero);
};

function isSignExtended({ def, type }: VReg): boolean {
  if (def?.opcode !== Op.G_TRUNC) return def?.opcode === Op.G_CONSTANT;
  return isExtended(def.reg(1), type.bits, Extension.Sign);
}

/** An incoming value may not be legal yet, so it is looked into only where that takes nothing apart. */
const phi: Widener = (b, instr, type) => {
  for (let i = 1; i < instr.ops.length; i += 2) {
    const value = instr.reg(i);
    const source = value.def?.opcode === Op.G_TRUNC ? value.def.reg(1) : null;
    b.beforeTerminators(instr.operand(i + 1, "block").value);
    b.fn.setOperand(instr, i, source?.type === type ? source : b.unary(Op.G_ANYEXT, type, value));
  }
  const old = swapResult(b, instr, 0, type);
  changed(b, instr);
  b.after(instr).truncateInto(old, instr.reg(0));
  return true;
};

/** Only casts of vectors come here. */
const castResult: Widener = (b, instr, type) => {
  b.truncateInto(instr.reg(0), b.resize(instr.reg(1), type, extensionOf(instr.opcode) ?? Extension.Any));
  return b.finish(instr);
};

const castSource: Widener = (b, instr, type) => {
  const extension = extensionOf(instr.opcode) ?? Extension.Any;
  return b.finish(instr, b.resize(b.resize(instr.reg(1), type, extension), instr.typeAt(0), extension));
};

const floatResult: Widener = (b, instr, type, index) =>
  type.bits >= 2 * instr.typeAt(0).bits && float(b, instr, type, index);
const floatSource: Widener = (b, instr, type, index) =>
  type.bits < instr.typeAt(0).bits && float(b, instr, type, index);

/** The lanes of the vector, and the lane that is read or written, all become wider. */
const wholeVector: Widener = (b, instr, type) =>
  convertOperands(
    b,
    instr,
    [...positionsOf(instr, 0), ...positionsOf(instr, 1)].sort((x, y) => x - y),
    (old) => (old.bits < type.bits ? old.withBits(type.bits) : old),
    (value, wide) => b.resize(value, wide, Extension.Any),
    (result, wide) => (result.type === wide.type ? b.replace(result, wide) : b.truncateInto(result, wide)),
  );

const unmerged: Widener = (b, instr) => !instr.typeAt(1).isVector && lower(b, instr);

// prettier-ignore
const WIDENERS = byOpcode<readonly (Widener | null)[]>([
  [[Op.G_ADD, Op.G_SUB, Op.G_MUL, Op.G_AND, Op.G_OR, Op.G_XOR, Op.G_SEXT_INREG, Op.G_FREEZE, Op.G_PTRTOINT], [any]],
  [[Op.G_CONSTANT_FOLD_BARRIER, Op.G_VAARG], [any]],
  [[Op.G_UDIV, Op.G_UREM, Op.G_UMIN, Op.G_UMAX, Op.G_USUBSAT, Op.G_ABDU, Op.G_UAVGFLOOR, Op.G_UAVGCEIL], [zero]],
  [[Op.G_SDIV, Op.G_SREM, Op.G_SMIN, Op.G_SMAX, Op.G_ABS, Op.G_ABDS, Op.G_SAVGFLOOR, Op.G_SAVGCEIL], [sign]],
  [[Op.G_ASSERT_ZEXT], [zero]],
  [[Op.G_ASSERT_SEXT], [sign]],
  [[Op.G_SHL, Op.G_UBFX, Op.G_SBFX], [any, zero]],
  [[Op.G_LSHR], [zero, zero]],
  [[Op.G_ASHR], [sign, zero]],
  [[Op.G_ROTL, Op.G_ROTR, Op.G_FSHL, Op.G_FSHR], [lowered, zero]],
  [[Op.G_SMULFIX, Op.G_UMULFIX, Op.G_SMULFIXSAT, Op.G_UMULFIXSAT, Op.G_SDIVREM, Op.G_UDIVREM], [lowered]],
  [[Op.G_SDIVFIX, Op.G_UDIVFIX, Op.G_SDIVFIXSAT, Op.G_UDIVFIXSAT], [lowered]],
  [[Op.G_ICMP], [any, compared]],
  [[Op.G_UCMP], [any, zero]],
  [[Op.G_SCMP], [any, sign]],
  [[Op.G_SELECT], [any, truth]],
  [[Op.G_BRCOND], [truth]],
  [[Op.G_PHI], [phi]],
  [[Op.G_ANYEXT, Op.G_ZEXT, Op.G_SEXT, Op.G_TRUNC], [castResult, castSource]],
  [[Op.G_UNMERGE_VALUES], [unmerged]],
  [[Op.G_INTTOPTR, Op.G_BRJT, Op.G_DYN_STACKALLOC], [null, zero]],
  [[Op.G_PTR_ADD], [null, sign]],
  [[Op.G_LOAD, Op.G_SEXTLOAD, Op.G_ZEXTLOAD, Op.G_STORE], [widenAccess]],
  [[Op.G_MEMCPY, Op.G_MEMMOVE, Op.G_MEMCPY_INLINE], [null, null, zero]],
  [[Op.G_MEMSET], [null, zero, zero]],
  [[Op.G_ATOMICRMW_XCHG, Op.G_ATOMICRMW_ADD, Op.G_ATOMICRMW_SUB, Op.G_ATOMICRMW_AND, Op.G_ATOMICRMW_NAND], [any]],
  [[Op.G_ATOMICRMW_OR, Op.G_ATOMICRMW_XOR, Op.G_ATOMICRMW_MIN, Op.G_ATOMICRMW_MAX, Op.G_ATOMICRMW_UMIN], [any]],
  [[Op.G_ATOMICRMW_UMAX, Op.G_ATOMIC_CMPXCHG], [any]],
  [[Op.G_ATOMIC_CMPXCHG_WITH_SUCCESS], [lowered, any]],
  [[Op.G_EXTRACT_VECTOR_ELT], [any, wholeVector, zero]],
  [[Op.G_INSERT_VECTOR_ELT], [wholeVector, any, zero]],
  [[Op.G_SHUFFLE_VECTOR], [wholeVector, wholeVector]],
  [[Op.G_FADD, Op.G_FSUB, Op.G_FMUL, Op.G_FDIV, Op.G_FREM, Op.G_FMA, Op.G_FSQRT, Op.G_FPOW, Op.G_FCANONICALIZE], [float]],
  [[Op.G_FMINNUM, Op.G_FMAXNUM, Op.G_FMINNUM_IEEE, Op.G_FMAXNUM_IEEE, Op.G_FMINIMUM, Op.G_FMAXIMUM], [float]],
  [[Op.G_FMINIMUMNUM, Op.G_FMAXIMUMNUM, Op.G_FCEIL, Op.G_FFLOOR, Op.G_FRINT, Op.G_FNEARBYINT], [float]],
  [[Op.G_INTRINSIC_TRUNC, Op.G_INTRINSIC_ROUND, Op.G_INTRINSIC_ROUNDEVEN, Op.G_FEXP, Op.G_FEXP2, Op.G_FEXP10], [float]],
  [[Op.G_FLOG, Op.G_FLOG2, Op.G_FLOG10, Op.G_FSIN, Op.G_FCOS, Op.G_FTAN, Op.G_FASIN, Op.G_FACOS, Op.G_FATAN], [float]],
  [[Op.G_FATAN2, Op.G_FSINH, Op.G_FCOSH, Op.G_FTANH, Op.G_FSINCOS, Op.G_FMODF], [float]],
  [[Op.G_FNEG, Op.G_FABS, Op.G_FCOPYSIGN, Op.G_FMAD], [lowered, lowered]],
  [[Op.G_FPOWI, Op.G_FLDEXP, Op.G_FFREXP], [float, sign]],
  [[Op.G_FCMP, Op.G_FPTOSI, Op.G_FPTOUI, Op.G_LROUND, Op.G_LLROUND, Op.G_INTRINSIC_LRINT], [any, float]],
  [[Op.G_INTRINSIC_LLRINT], [any, float]],
  [[Op.G_FPTOSI_SAT, Op.G_FPTOUI_SAT], [WIDEN_ARITHMETIC.saturatedConversion, float]],
  [[Op.G_IS_FPCLASS], [any, lowered]],
  [[Op.G_SITOFP], [floatResult, sign]],
  [[Op.G_UITOFP], [floatResult, zero]],
  [[Op.G_FPEXT], [null, floatSource]],
  [[Op.G_UADDO, Op.G_USUBO, Op.G_SADDO, Op.G_SSUBO, Op.G_UMULO, Op.G_SMULO], [WIDEN_ARITHMETIC.overflow, any]],
  [[Op.G_UADDE, Op.G_USUBE, Op.G_SADDE, Op.G_SSUBE], [WIDEN_ARITHMETIC.overflow, truth]],
  [[Op.G_UADDSAT, Op.G_SADDSAT, Op.G_SSUBSAT], [WIDEN_ARITHMETIC.saturating]],
  [[Op.G_USHLSAT, Op.G_SSHLSAT], [WIDEN_ARITHMETIC.saturatingShift, zero]],
  [[Op.G_UMULH, Op.G_SMULH], [WIDEN_ARITHMETIC.highProduct]],
  [[Op.G_BSWAP, Op.G_BITREVERSE], [WIDEN_ARITHMETIC.reversal]],
  [[Op.G_CTPOP, Op.G_CTLZ, Op.G_CTLZ_ZERO_UNDEF, Op.G_CTTZ, Op.G_CTTZ_ZERO_UNDEF], [any, WIDEN_ARITHMETIC.count]],
]);

export function widen(b: Rewriter, instr: Instr, typeIndex: number, type: LLT): boolean {
  const widener = WIDENERS[instr.opcode]?.[typeIndex];
  if (widener) return widener(b, instr, type, typeIndex);
  if (!isIntrinsicOpcode(instr.opcode)) return false;
  const read = (value: VReg): VReg => b.resize(value, type, Extension.Any);
  const define = (result: VReg, wide: VReg): unknown => b.truncateInto(result, wide);
  return convertOperands(b, instr, positionsOf(instr, typeIndex), () => type, read, define);
}
