/** Lowerings of bit operations and division, whose length grows with the width. */
import { valueFactsOf } from "../../../analysis/value-facts.js";
import { bitLength, lowMask, Op, type Instr, type VReg } from "../../../mir/index.js";
import { Extension } from "../artifacts.js";
import type { Rewriter } from "../rewriter.js";

/** Division without a loop grows with the square of the width. */
const MAX_DIVISION_BITS = 1024;

/** Ones in the low half of every group of `2 * run` bits. */
function alternating(run: number, bits: number): bigint {
  return lowMask(Math.ceil(bits / (2 * run)) * 2 * run) / ((1n << BigInt(run)) + 1n);
}

function inPow2Bits(b: Rewriter, value: VReg, extension: Extension): VReg {
  return b.resize(value, value.type.withBits(2 ** Math.ceil(Math.log2(value.type.bits))), extension);
}

/** The power of two from which on a value's bits are known to be zero. A widened value needs fewer steps. */
function activeSpanOf(b: Rewriter, value: VReg): number {
  return 2 ** Math.ceil(Math.log2(Math.max(1, bitLength(valueFactsOf(b.fn).of(value).max))));
}

/** Exchanges neighbouring runs of bits, for each length from `longest` down to `shortest`. */
function exchangeRuns(b: Rewriter, value: VReg, longest: number, shortest: number): VReg {
  const { type } = value;
  for (let run = longest; run >= shortest; run /= 2) {
    const mask = 2 * run === type.bits ? null : b.constant(type, alternating(run, type.bits));
    const down = b.binary(Op.G_LSHR, value, run);
    const up = b.binary(Op.G_SHL, mask ? b.binary(Op.G_AND, value, mask) : value, run);
    value = b.binary(Op.G_OR, mask ? b.binary(Op.G_AND, down, mask) : down, up);
  }
  return value;
}

function finishReversed(b: Rewriter, instr: Instr, reversed: VReg): true {
  const type = instr.typeAt(0);
  return b.finish(instr, b.resize(b.shift(Op.G_LSHR, reversed, reversed.type.bits - type.bits), type, Extension.Any));
}

export function lowerByteSwap(b: Rewriter, instr: Instr): true {
  const value = inPow2Bits(b, instr.reg(1), Extension.Any);
  return finishReversed(b, instr, exchangeRuns(b, value, value.type.bits / 2, 8));
}

export function lowerBitReverse(b: Rewriter, instr: Instr): true {
  const value = inPow2Bits(b, instr.reg(1), Extension.Any);
  const { type } = value;
  const bytes = type.bits >= 16 ? b.op(Op.G_BSWAP, type, value) : value;
  return finishReversed(b, instr, exchangeRuns(b, bytes, Math.min(4, type.bits / 2), 1));
}

/** Adds neighbouring counts in ever wider fields. */
export function lowerPopCount(b: Rewriter, instr: Instr): true {
  let value = inPow2Bits(b, instr.reg(1), Extension.Zero);
  const { type } = value;
  const bits = activeSpanOf(b, instr.reg(1));
  for (let run = 1; run < bits; run *= 2) {
    if (run === 8 && bits > 16 && bits <= 128 && b.isLegalFor(Op.G_MUL, type)) {
      value = b.binary(Op.G_LSHR, b.binary(Op.G_MUL, value, lowMask(bits) / 255n), bits - 8);
      if (bits < type.bits) value = b.binary(Op.G_AND, value, 255);
      break;
    }
    const mask = b.constant(type, alternating(run, bits));
    const high = b.binary(Op.G_LSHR, value, run);
    if (run === 1) value = b.binary(Op.G_SUB, value, b.binary(Op.G_AND, high, mask));
    else if (run === 2) value = b.binary(Op.G_ADD, b.binary(Op.G_AND, value, mask), b.binary(Op.G_AND, high, mask));
    else value = b.binary(Op.G_AND, b.binary(Op.G_ADD, value, high), mask);
  }
  return b.finish(instr, b.resize(value, instr.typeAt(0), Extension.Zero));
}

/** Sets every bit below the highest one, and counts the others. */
export function lowerLeadingZeros(b: Rewriter, instr: Instr): true {
  let value = instr.reg(1);
  const { bits } = value.type;
  const span = Math.min(bits, activeSpanOf(b, value));
  for (let run = 1; run < span; run *= 2) value = b.binary(Op.G_OR, value, b.binary(Op.G_LSHR, value, run));
  const count = b.op(Op.G_CTPOP, instr.typeAt(0), b.binary(Op.G_XOR, value, lowMask(span)));
  return b.finish(instr, span < bits ? b.binary(Op.G_ADD, count, bits - span) : count);
}

/** Long division, a bit at a time and without branches: the last resort of a target with no instruction and no library. */
export function lowerDivision(b: Rewriter, instr: Instr): boolean {
  const [dividend, divisor] = [instr.reg(1), instr.reg(2)];
  const { type } = dividend;
  if (type.bits > MAX_DIVISION_BITS) return false;
  let quotient = b.constant(type, 0);
  let remainder = quotient;
  for (let bit = type.bits - 1; bit >= 0; bit--) {
    const next = b.binary(Op.G_AND, b.shift(Op.G_LSHR, dividend, bit), 1);
    // The remainder is at most the bits taken so far, so doubling it cannot overflow.
    remainder = b.binary(Op.G_OR, b.binary(Op.G_ADD, remainder, remainder), next);
    const fits = b.icmp("uge", remainder, divisor);
    remainder = b.select(fits, b.binary(Op.G_SUB, remainder, divisor), remainder);
    quotient = b.binary(Op.G_OR, b.binary(Op.G_ADD, quotient, quotient), b.resize(fits, type, Extension.Zero));
  }
  return b.finish(instr, instr.opcode === Op.G_UDIV ? quotient : remainder);
}
