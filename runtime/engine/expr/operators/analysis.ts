/** Operators that ask the analyses, and the arithmetic that lowerings and combines need. */
import { floatPow2, fractionBitsOf } from "../../../analysis/float-formats.js";
import { valueFactsOf } from "../../../analysis/value-facts.js";
import { integer, type LLT } from "../../../mir/index.js";
import { ofMatch, pure, withArity } from "../operator.js";
import { registerIn } from "./instructions.js";

function nearestType(type: LLT, ...choices: LLT[]): LLT {
  const kin = choices
    .filter((choice) => (type.isVector ? choice.isVector && type.element.matches(choice.element) : choice.isScalar))
    .sort((a, b) => a.size - b.size);
  return kin.find(({ size }) => size >= type.size) ?? kin.at(-1) ?? type.element;
}

/** The least shift at which the error of the rounded-up reciprocal cannot reach the quotient. */
function reciprocalShiftOf(divisor: bigint, width: bigint, active: bigint): bigint {
  for (let shift = 0n; ; shift++) {
    const scale = 1n << (width + shift);
    if (((divisor - (scale % divisor)) % divisor) << active <= scale) return shift;
  }
}

function reciprocalOf(divisor: bigint, width: bigint, active: bigint): bigint {
  return ((1n << (width + reciprocalShiftOf(divisor, width, active))) + divisor - 1n) / divisor;
}

/** Each round of Newton's method doubles the bits that are right. */
function inverseOf(odd: bigint, width: bigint): bigint {
  let inverse = 1n;
  for (let right = 1n; right < width; right *= 2n)
    inverse = BigInt.asUintN(Number(width), inverse * (2n - odd * inverse));
  return inverse;
}

const operand = ["operand"] as const;
const three = ["int", "int", "int"] as const;

export const ANALYSIS = {
  knownZerosOf: ofMatch(operand, "int", (state, op) => valueFactsOf(state.fn).of(registerIn(state, op)).zeros),
  knownOnesOf: ofMatch(operand, "int", (state, op) => valueFactsOf(state.fn).of(registerIn(state, op)).ones),
  signBitsOf: ofMatch(operand, "int", (state, op) =>
    integer(valueFactsOf(state.fn).of(registerIn(state, op)).signBits),
  ),
  nearestType: withArity("rest", pure(["type", "type"], "type", nearestType)),
  precisionOf: pure(["type"], "int", ({ bits }) => BigInt(fractionBitsOf(bits) + 1)),
  floatPow2: pure(["type", "int"], "int", ({ bits }, exponent) => floatPow2(bits, exponent)),
  reciprocalOf: pure(three, "int", reciprocalOf),
  reciprocalShiftOf: pure(three, "int", reciprocalShiftOf),
  inverseOf: pure(["int", "int"], "int", inverseOf),
};
