/** The float operations on one lane, exactly as IEEE 754 rounds them, for every format. Values are bit patterns. */
import { fractionBitsOf } from "../../../../runtime/analysis/float-formats.js";
import { bitLength, lowMask } from "../../../../runtime/mir/integers.js";
import { Op } from "../../../../runtime/mir/opcodes.js";
import { decode, encode, fromInteger, isNan, NAN, nearestEven, scaled, type Real } from "./float-encoding.js";

function negate(a: Real): Real {
  return { ...a, negative: !a.negative };
}

function signedTop({ negative, top }: Real): bigint {
  return negative ? -top : top;
}

function add(a: Real, b: Real): Real {
  if (a.bottom === 0n && b.bottom === 0n) return isNan(b) || a.negative !== b.negative ? NAN : a;
  const sum = fromInteger(signedTop(a) * b.bottom + signedTop(b) * a.bottom);
  return {
    negative: sum.top === 0n ? a.negative && b.negative : sum.negative,
    top: sum.top,
    bottom: a.bottom * b.bottom,
  };
}

function multiply(a: Real, b: Real): Real {
  return { negative: a.negative !== b.negative, top: a.top * b.top, bottom: a.bottom * b.bottom };
}

/** A root that is not exact lies strictly between two integers, so a half stands for the rest. */
function squareRoot(a: Real): Real {
  if (a.top === 0n) return a;
  if (a.negative || a.bottom === 0n) return a.negative ? NAN : a;
  const square = (a.top * a.bottom) << 256n;
  let root = 1n << BigInt(Math.ceil(bitLength(square) / 2));
  for (let next = (root + square / root) / 2n; next < root; next = (root + square / root) / 2n) root = next;
  return { negative: false, top: 2n * root + (root * root === square ? 0n : 1n), bottom: a.bottom << 129n };
}

function remainder(a: Real, b: Real): Real {
  if (a.bottom === 0n || b.top === 0n) return NAN;
  return b.bottom === 0n ? a : { ...a, top: (a.top * b.bottom) % (b.top * a.bottom), bottom: a.bottom * b.bottom };
}

/** Below 0, 0 or above 0; NaN if either is. */
function compare(a: Real, b: Real): number {
  if (isNan(a) || isNan(b)) return NaN;
  const bothInfinite = a.bottom === 0n && b.bottom === 0n;
  return Number(bothInfinite ? signedTop(a) - signedTop(b) : signedTop(a) * b.bottom - signedTop(b) * a.bottom);
}

/** -0 counts as below +0. */
function extreme(a: Real, b: Real, wantsLeast: boolean, keepsNan: boolean): Real {
  if (isNan(a) || isNan(b)) return keepsNan ? NAN : isNan(a) ? b : a;
  const order = compare(a, b) || Number(b.negative) - Number(a.negative);
  return order < 0 === wantsLeast ? a : b;
}

function rounded(a: Real, magnitude: (a: Real) => bigint): Real {
  return a.bottom === 0n ? a : { negative: a.negative, top: magnitude(a), bottom: 1n };
}

const down = ({ top, bottom }: Real): bigint => top / bottom;
const up = ({ top, bottom }: Real): bigint => (top + bottom - 1n) / bottom;
const halfUp = ({ top, bottom }: Real): bigint => (2n * top + bottom) / (2n * bottom);

const ARITHMETIC: Partial<Record<Op, (...operands: Real[]) => Real>> = {
  [Op.G_FADD]: add,
  [Op.G_FSUB]: (a, b) => add(a, negate(b)),
  [Op.G_FMUL]: multiply,
  [Op.G_FDIV]: (a, b) => multiply(a, { ...b, top: b.bottom, bottom: b.top }),
  [Op.G_FREM]: remainder,
  [Op.G_FMA]: (a, b, c) => add(multiply(a, b), c),
  [Op.G_FSQRT]: squareRoot,
  [Op.G_FPEXT]: (a) => a,
  [Op.G_FPTRUNC]: (a) => a,
  [Op.G_FCANONICALIZE]: (a) => a,
  [Op.G_FMINNUM]: (a, b) => extreme(a, b, true, false),
  [Op.G_FMAXNUM]: (a, b) => extreme(a, b, false, false),
  [Op.G_FMINNUM_IEEE]: (a, b) => extreme(a, b, true, false),
  [Op.G_FMAXNUM_IEEE]: (a, b) => extreme(a, b, false, false),
  [Op.G_FMINIMUMNUM]: (a, b) => extreme(a, b, true, false),
  [Op.G_FMAXIMUMNUM]: (a, b) => extreme(a, b, false, false),
  [Op.G_FMINIMUM]: (a, b) => extreme(a, b, true, true),
  [Op.G_FMAXIMUM]: (a, b) => extreme(a, b, false, true),
  [Op.G_FFLOOR]: (a) => rounded(a, a.negative ? up : down),
  [Op.G_FCEIL]: (a) => rounded(a, a.negative ? down : up),
  [Op.G_INTRINSIC_TRUNC]: (a) => rounded(a, down),
  [Op.G_INTRINSIC_ROUND]: (a) => rounded(a, halfUp),
  [Op.G_INTRINSIC_ROUNDEVEN]: (a) => rounded(a, nearestEven),
  [Op.G_FRINT]: (a) => rounded(a, nearestEven),
  [Op.G_FNEARBYINT]: (a) => rounded(a, nearestEven),
};

function toInteger(opcode: Op, a: Real, bits: number): bigint | null {
  const isSigned = opcode === Op.G_FPTOSI || opcode === Op.G_FPTOSI_SAT;
  const [least, most] = isSigned ? [~lowMask(bits - 1), lowMask(bits - 1)] : [0n, lowMask(bits)];
  const whole = a.bottom === 0n ? signedTop(a) << BigInt(bits + 1) : signedTop(a) / a.bottom;
  const clamped = whole < least ? least : whole > most ? most : whole;
  const saturates = opcode === Op.G_FPTOSI_SAT || opcode === Op.G_FPTOUI_SAT;
  return saturates || (clamped === whole && !isNan(a)) ? BigInt.asUintN(bits, clamped) : null;
}

/** The result's bits; null for poison, and undefined for an opcode that is not known here. `widths` are the operands'. */
export function evaluateFloat(
  opcode: Op,
  bits: number,
  widths: readonly number[],
  operands: readonly bigint[],
): bigint | null | undefined {
  const real = (i: number): Real => decode(operands[i], widths[i]);
  const arithmetic = ARITHMETIC[opcode];
  if (arithmetic) return encode(arithmetic(...operands.map((_, i) => real(i))), bits);
  const [a, b] = operands;
  switch (opcode) {
    case Op.G_FNEG:
      return a ^ (1n << BigInt(bits - 1));
    case Op.G_FABS:
      return a & lowMask(bits - 1);
    case Op.G_FCOPYSIGN:
      return (a & lowMask(bits - 1)) | ((b >> BigInt(widths[1] - 1)) << BigInt(bits - 1));
    case Op.G_FMAD:
      return encode(add(decode(encode(multiply(real(0), real(1)), bits), bits), real(2)), bits);
    case Op.G_FLDEXP:
      return encode(scaled(real(0), Math.max(-40000, Math.min(40000, Number(BigInt.asIntN(widths[1], b))))), bits);
    case Op.G_UITOFP:
    case Op.G_SITOFP:
      return encode(fromInteger(opcode === Op.G_SITOFP ? BigInt.asIntN(widths[0], a) : a), bits);
    case Op.G_FPTOSI:
    case Op.G_FPTOUI:
    case Op.G_FPTOSI_SAT:
    case Op.G_FPTOUI_SAT:
      return toInteger(opcode, real(0), bits);
    default:
      return undefined;
  }
}

/** Decides a predicate such as `olt` or `une`. */
export function compareFloats(predicate: string, bits: number, a: bigint, b: bigint): boolean {
  if (predicate === "true" || predicate === "false") return predicate === "true";
  const order = compare(decode(a, bits), decode(b, bits));
  if (Number.isNaN(order)) return predicate[0] === "u";
  const relation = predicate.slice(1);
  return (
    order < 0 ? ["lt", "le", "ne", "rd"] : order > 0 ? ["gt", "ge", "ne", "rd"] : ["eq", "le", "ge", "rd"]
  ).includes(relation);
}

/** The one bit of `G_IS_FPCLASS`'s mask that a value has. */
export function floatClassOf(value: bigint, bits: number): number {
  const real = decode(value, bits);
  const fraction = fractionBitsOf(bits);
  if (isNan(real)) return (value >> BigInt(fraction - 1)) & 1n ? 2 : 1;
  const rank = real.top === 0n ? 0 : real.bottom === 0n ? 3 : bitLength(value & lowMask(bits - 1)) > fraction ? 2 : 1;
  return real.negative ? 32 >> rank : 64 << rank;
}
