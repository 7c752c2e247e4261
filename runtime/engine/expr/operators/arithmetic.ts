/** Operators on unbounded integers. A negative number has ones for ever to the left. */
import { bitLength, integer, lowMask } from "../../../mir/index.js";
import { pure, withArity, type Operator } from "../operator.js";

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

function folding(evaluate: (a: bigint, b: bigint) => bigint): Operator<typeof two, "int"> & { readonly arity: "fold" } {
  return withArity("fold", pure(two, "int", evaluate));
}

function isAmong<Choice>(value: Choice, ...choices: Choice[]): boolean {
  return choices.includes(value);
}

export const ARITHMETIC = {
  add: folding((a, b) => a + b),
  sub: folding((a, b) => a - b),
  mul: folding((a, b) => a * b),
  and: folding((a, b) => a & b),
  or: folding((a, b) => a | b),
  xor: folding((a, b) => a ^ b),
  shl: pure(two, "int", (a, b) => a << b),
  sra: pure(two, "int", (a, b) => a >> b),
  quotientOf: pure(two, "int", (a, b) => a / b),
  remainderOf: pure(two, "int", (a, b) => a % b),
  minOf: folding((a, b) => (a < b ? a : b)),
  maxOf: folding((a, b) => (a > b ? a : b)),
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
  isOneOf: withArity("rest", pure(two, "bool", isAmong<bigint>)),
  inRange: pure(["int", "int", "int"], "bool", (a, low, high) => low <= a && a <= high),
  isPow2: pure(one, "bool", (a) => a > 0n && (a & (a - 1n)) === 0n),
  isMultipleOf: pure(two, "bool", (a, b) => b !== 0n && a % b === 0n),
  fitsSigned: pure(two, "bool", (a, bits) => BigInt.asIntN(Number(bits), a) === a),
  fitsUnsigned: pure(two, "bool", (a, bits) => BigInt.asUintN(Number(bits), a) === a),
  not: pure(["bool"], "bool", (a) => !a),
  isText: withArity("rest", pure(["text", "text"], "bool", isAmong<string>)),
};
