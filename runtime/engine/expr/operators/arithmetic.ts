/** Operators on unbounded integers. A negative number has ones for ever to the left. */
import { bitLength, integer, lowMask } from "../../../mir/integers.js";
import { choice, pure, withArity, type Operator } from "../operator.js";

function popCount(value: bigint): bigint {
  return BigInt(value.toString(2).replaceAll(/[^1]/g, "").length);
}

function repeatBits(pattern: bigint, width: bigint, total: bigint): bigint {
  let result = 0n;
  for (let at = 0n; width > 0n && at < total; at += width) result |= BigInt.asUintN(Number(width), pattern) << at;
  return BigInt.asUintN(Number(total), result);
}

const one = ["int"] as const;
const two = ["int", "int"] as const;

/** With a fixed width this is two comparisons, which make no new number. */
function fits(
  cut: (bits: number, value: bigint) => bigint,
  lowest: (bits: bigint) => bigint,
): Operator<typeof two, "bool"> {
  const withFixedRest = (bits: bigint): ((value: bigint) => boolean) => {
    const low = lowest(bits);
    const high = low + (1n << bits);
    return (value) => low <= value && value < high;
  };
  return { ...pure(two, "bool", (a, bits) => cut(Number(bits), a) === a), withFixedRest };
}

export const ARITHMETIC = {
  add: withArity(
    "fold",
    pure(two, "int", (a, b) => a + b),
  ),
  sub: withArity(
    "fold",
    pure(two, "int", (a, b) => a - b),
  ),
  mul: withArity(
    "fold",
    pure(two, "int", (a, b) => a * b),
  ),
  and: withArity(
    "fold",
    pure(two, "int", (a, b) => a & b),
  ),
  or: withArity(
    "fold",
    pure(two, "int", (a, b) => a | b),
  ),
  xor: withArity(
    "fold",
    pure(two, "int", (a, b) => a ^ b),
  ),
  shl: pure(two, "int", (a, b) => a << b),
  sra: pure(two, "int", (a, b) => a >> b),
  quotientOf: pure(two, "int", (a, b) => a / b),
  remainderOf: pure(two, "int", (a, b) => a % b),
  minOf: withArity(
    "fold",
    pure(two, "int", (a, b) => (a < b ? a : b)),
  ),
  maxOf: withArity(
    "fold",
    pure(two, "int", (a, b) => (a > b ? a : b)),
  ),
  log2Of: pure(one, "int", (a) => integer(bitLength(a) - 1)),
  ceilPow2: pure(one, "int", (a) => 1n << BigInt(bitLength(a - 1n))),
  trailingZerosOf: pure(one, "int", (a) => integer(bitLength(a & -a) - 1)),
  popCountOf: pure(one, "int", popCount),
  signExtend: pure(two, "int", (a, bits) => BigInt.asIntN(Number(bits), a)),
  zeroExtend: pure(two, "int", (a, bits) => BigInt.asUintN(Number(bits), a)),
  lowMask: pure(one, "int", (bits) => lowMask(Number(bits))),
  repeatBits: pure(["int", "int", "int"], "int", repeatBits),

  isEq: pure(two, "bool", (a, b) => a === b),
  isNe: pure(two, "bool", (a, b) => a !== b),
  isLt: pure(two, "bool", (a, b) => a < b),
  isLe: pure(two, "bool", (a, b) => a <= b),
  isGt: pure(two, "bool", (a, b) => a > b),
  isGe: pure(two, "bool", (a, b) => a >= b),
  isOneOf: choice("int"),
  inRange: pure(["int", "int", "int"], "bool", (a, low, high) => low <= a && a <= high),
  isPow2: pure(one, "bool", (a) => a > 0n && (a & (a - 1n)) === 0n),
  isMultipleOf: pure(two, "bool", (a, b) => b !== 0n && a % b === 0n),
  fitsSigned: fits(BigInt.asIntN, (bits) => (bits === 0n ? 0n : -(1n << (bits - 1n)))),
  fitsUnsigned: fits(BigInt.asUintN, () => 0n),
  not: pure(["bool"], "bool", (a) => !a),
  isText: choice("text"),
};
