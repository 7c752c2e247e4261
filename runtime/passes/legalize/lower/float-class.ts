/** Lowers `G_IS_FPCLASS`. The classes are ranges of a float's bits, so each run of classes is one range check. */
import { fractionBitsOf } from "../../../analysis/float-formats.js";
import { lowMask, Op, type Instr, type VReg } from "../../../mir/index.js";
import type { Rewriter } from "../rewriter.js";

/** The bits of the test's mask for zero, subnormal, normal, infinity, signalling NaN and quiet NaN. */
const POSITIVE = [6, 7, 8, 9, 0, 1];
const NEGATIVE = [5, 4, 3, 2, 0, 1];

export function lowerFloatClass(b: Rewriter, instr: Instr): boolean {
  const value = instr.reg(1);
  const { bits } = value.type;
  const resultType = instr.typeAt(0);
  const fraction = fractionBitsOf(bits);
  if (fraction === 0) return false;
  // The 80-bit format stores its leading one.
  const leading = bits === 80 ? 1n << BigInt(fraction) : 0n;
  const unit = leading ? 2n * leading : 1n << BigInt(fraction);
  const signBit = 1n << BigInt(bits - 1);
  const infinity = signBit - unit + leading;
  const starts = [0n, 1n, unit, infinity, infinity + 1n, infinity + (1n << BigInt(fraction - 1)), signBit];
  const mask = Number(instr.imm(2));
  const [positive, negative] = [POSITIVE, NEGATIVE].map((order) => order.map((bit) => ((mask >> bit) & 1) === 1));
  const isSymmetric = positive.every((wanted, i) => wanted === negative[i]);
  const tested = isSymmetric ? b.binary(Op.G_AND, value, lowMask(bits - 1)) : value;
  const wanted = isSymmetric ? positive : [...positive, ...negative];
  const startOf = (i: number): bigint => (i <= 6 ? starts[i] : signBit + starts[i - 6]);
  let result: VReg | null = null;
  for (let first = wanted.indexOf(true); first >= 0;) {
    const end = [...wanted, false].indexOf(false, first);
    const moved = first === 0 ? tested : b.binary(Op.G_ADD, tested, -startOf(first));
    const isInside = b.icmp("ule", moved, b.constant(value.type, startOf(end) - startOf(first) - 1n), resultType);
    result = result ? b.binary(Op.G_OR, result, isInside) : isInside;
    first = wanted.indexOf(true, end);
  }
  return b.finish(instr, result ?? b.constant(resultType, 0));
}
