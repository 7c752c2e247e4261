/** What an immediate of a result may be, and what a rule may ask, in terms of the constants that it matches. */
import { bitLength } from "../../../../runtime/mir/index.js";

/** `of` takes the constants. `text` is the same as an expression of the description. */
export interface Formula<Result = bigint> {
  readonly text: string;
  readonly of: (numbers: readonly bigint[]) => Result;
}

export type Condition = Formula<boolean>;

export interface Widths {
  /** Of the values that the rule works on, and of their registers. */
  readonly values: readonly number[];
  /** Of the machine's immediates. */
  readonly fields: readonly number[];
}

/** No formula shifts further, so that a wild constant makes no huge number. */
const MOST_BITS = 128n;

function amount(bits: bigint): bigint {
  return bits < 0n ? 0n : bits > MOST_BITS ? MOST_BITS : bits;
}

type Argument = Formula | number | bigint;

export function literal(value: number | bigint): Formula {
  const text = value >= 4095 ? `0x${value.toString(16)}` : String(value);
  return { text, of: () => BigInt(value) };
}

function operator<Result = bigint>(
  name: string,
  compute: (...args: bigint[]) => Result,
): (...args: Argument[]) => Formula<Result> {
  return (...given) => {
    const args = given.map((arg) => (typeof arg === "object" ? arg : literal(arg)));
    const text = `(${name} ${args.map((arg) => arg.text).join(", ")})`;
    return { text, of: (numbers) => compute(...args.map((arg) => arg.of(numbers))) };
  };
}

const add = operator("add", (a, b) => a + b);
const sub = operator("sub", (a, ...others) => others.reduce((rest, b) => rest - b, a));
const and = operator("and", (a, b) => a & b);
const xor = operator("xor", (a, b) => a ^ b);
const shl = operator("shl", (a, b) => a << amount(b));
const sra = operator("sra", (a, b) => a >> amount(b));
const log2 = operator("log2Of", (a) => BigInt(bitLength(a) - 1));
const lowZeros = operator("trailingZerosOf", (a) => BigInt(bitLength(a & -a) - 1));
const lowMask = operator("lowMask", (bits) => (1n << amount(bits)) - 1n);
const signExtend = operator("signExtend", (a, bits) => BigInt.asIntN(Number(amount(bits)), a));
const zeroExtend = operator("zeroExtend", (a, bits) => BigInt.asUintN(Number(amount(bits)), a));
const isPow2 = operator("isPow2", (a) => a > 0n && (a & (a - 1n)) === 0n);
const isNe = operator("isNe", (a, b) => a !== b);
const isEq = operator("isEq", (a, b) => a === b);
const isLt = operator("isLt", (a, b) => a < b);
const isGt = operator("isGt", (a, b) => a > b);
const inRange = operator("inRange", (a, low, high) => a >= low && a <= high);
const isMultipleOf = operator("isMultipleOf", (a, b) => a % b === 0n);
const fitsSigned = operator("fitsSigned", (a, bits) => BigInt.asIntN(Number(bits), a) === a);
const fitsUnsigned = operator("fitsUnsigned", (a, bits) => BigInt.asUintN(Number(bits), a) === a);

export function numberName(index: number): string {
  return `$${"cde"[index] ?? `c${index}`}`;
}

function named(index: number): Formula {
  return { text: numberName(index), of: (numbers) => numbers[index] };
}

/** Where the fields of a constant may start. */
function offsetsOf({ values, fields }: Widths): number[] {
  const top = Math.max(...values);
  return [...new Set(fields.flatMap((bits) => [bits, 2 * bits, 3 * bits]))].filter((bits) => bits < top);
}

/** The upper part of a constant, beside a lower one that is unsigned or signed. */
function upperParts(c: Formula, offset: number): Formula[] {
  return [sra(c, offset), sra(add(c, 1n << BigInt(offset - 1)), offset)];
}

function pairsOf<Item>(some: readonly Item[], others: readonly Item[]): (readonly [Item, Item])[] {
  return some.flatMap((a) => others.map((b) => [a, b] as const));
}

/** The numbers of bits that a constant may stand for: as an amount, as a power of two, as a low mask, or by its low zeros. */
function countsOf(c: Formula): Formula[] {
  return [c, log2(c), log2(add(c, 1)), lowZeros(c)];
}

function formulasOfOne(c: Formula, widths: Widths): Formula[] {
  const { values, fields } = widths;
  const cut = (value: Formula): Formula[] =>
    fields.flatMap((bits) => [zeroExtend(value, bits), signExtend(value, bits)]);
  return [
    ...[c, sub(0, c), add(c, 1), sub(c, 1), xor(c, -1), ...countsOf(c), log2(sub(c, 1)), log2(xor(c, -1))],
    ...[lowMask(c), shl(1, c), sra(c, 1), sub(c, sra(c, 1)), sra(c, lowZeros(c))],
    ...values.flatMap((bits) => [zeroExtend(c, bits), and(sub(0, c), bits - 1), and(c, bits - 1)]),
    ...values.flatMap((bits) => countsOf(c).map((count) => sub(bits, count))),
    ...cut(c),
    ...offsetsOf(widths).flatMap((offset) => upperParts(c, offset).flatMap((upper) => [upper, ...cut(upper)])),
  ];
}

/** For immediates, the simplest first. */
export function formulasFor(count: number, widths: Widths): Formula[] {
  const all = Array.from({ length: count }, (_, index) => named(index));
  const ofTwo = pairsOf(all, all).flatMap(([c, d]) => {
    if (c === d) return [];
    const counts = pairsOf(countsOf(c), countsOf(d)).flatMap(([m, n]) => [
      ...[add(m, n), sub(m, n)],
      ...widths.values.flatMap((bits) => [sub(bits, m, n), add(sub(bits, m), n)]),
    ]);
    return [...counts, sra(c, d), shl(c, d)];
  });
  return [...all.flatMap((c) => formulasOfOne(c, widths)), ...ofTwo].sort((a, b) => a.text.length - b.text.length);
}

/** Constants in a register that may serve an instruction better than the one that it has. */
export function neighboursOfConstant(): Formula[] {
  const c = named(0);
  return [add(c, 1), sub(c, 1), sub(0, c), xor(c, -1)];
}

/** Smaller constants from which one that is too large for any instruction can be built. */
export function partsOfConstant(widths: Widths): Formula[] {
  const c = named(0);
  const uppers = widths.fields.flatMap((bits) => upperParts(c, bits));
  return [...uppers, sra(c, lowZeros(c)), ...offsetsOf(widths).map((bits) => zeroExtend(c, bits))];
}

export function conditionsFor(count: number, widths: Widths): Condition[] {
  const all = Array.from({ length: count }, (_, index) => named(index));
  const { values, fields } = widths;
  const sizes = [...new Set([...values, ...pairsOf(fields, fields).map(([a, b]) => a + b), ...fields])];
  const ofOne = all.flatMap((c) => [
    ...[isNe(c, 0), isNe(c, -1), isGt(c, 0), isGt(c, -1), isLt(c, 0)],
    ...[c, add(c, 1), sub(c, 1), sub(0, c), xor(c, -1)].map((value) => isPow2(value)),
    ...values.flatMap((bits) => [isNe(c, (1n << BigInt(bits - 1)) - 1n), isNe(c, -(1n << BigInt(bits - 1)))]),
    ...values.flatMap((bits) => [inRange(c, 0, bits - 1), inRange(c, 1, bits - 1), isEq(and(c, bits - 1), bits - 1)]),
    ...[1, ...offsetsOf(widths)].map((bits) => isMultipleOf(c, 1n << BigInt(bits))),
    ...sizes.flatMap((bits) => [fitsSigned(c, bits), fitsUnsigned(c, bits)]),
  ]);
  const ofTwo = pairsOf(all, all).flatMap(([c, d]) => {
    if (c === d) return [];
    const counts = pairsOf(countsOf(c), countsOf(d));
    return counts.flatMap(([m, n]) => [isLt(m, n), isEq(m, n), ...values.map((bits) => isLt(add(m, n), bits))]);
  });
  return [...ofOne, ...ofTwo, ...pairsOf(all, all).flatMap(([c, d]) => (c === d ? [] : isPow2(add(sra(c, d), 1))))];
}
