/** IEEE 754 arithmetic on bit patterns, rounded to nearest even. It is exact at every width, so it can test a rule. */
import { fractionBitsOf } from "../../../runtime/analysis/float-formats.js";
import { bitLength } from "../../../runtime/expr/operators/arithmetic.js";
import type { Uninterpreted } from "../terms/term.js";

/** A finite number is `size` times two to the `exponent`. */
interface Real {
  readonly kind: "finite" | "infinite" | "nan";
  readonly isNegative: boolean;
  readonly size: bigint;
  readonly exponent: number;
}

const NAN: Real = { kind: "nan", isNegative: false, size: 1n, exponent: 0 };
const WIDTHS = [16, 32, 64, 128];
/** Extra bits of a quotient or a root, after which one sticky bit rounds right at any width. */
const GUARD_BITS = 256;

const finite = (isNegative: boolean, size: bigint, exponent = 0): Real => ({
  kind: "finite",
  isNegative,
  size,
  exponent,
});
const infinite = (isNegative: boolean): Real => ({ ...NAN, kind: "infinite", isNegative });
const whole = (value: bigint): Real => finite(value < 0n, value < 0n ? -value : value);
const scaled = ({ isNegative, size, exponent }: Real, to: number): bigint =>
  (isNegative ? -size : size) << BigInt(exponent - to);

function format(width: number): { fraction: number; top: number; lowest: number } {
  const fraction = fractionBitsOf(width);
  const top = 2 ** (width - 1 - fraction) - 1;
  return { fraction, top, lowest: 1 - (top >> 1) - fraction };
}

function decode(bits: bigint, width: number): Real {
  const { fraction, top, lowest } = format(width);
  const isNegative = bits >> BigInt(width - 1) === 1n;
  const [size, field] = [BigInt.asUintN(fraction, bits), Number((bits >> BigInt(fraction)) & BigInt(top))];
  if (field === top) return size === 0n ? infinite(isNegative) : NAN;
  return finite(isNegative, field === 0 ? size : size | (1n << BigInt(fraction)), lowest + Math.max(field - 1, 0));
}

/** Whether to round away from zero, given how what is dropped compares with a half. */
type Rounding = (versusHalf: number, isOdd: boolean, isNegative: boolean) => boolean;

const TO_EVEN: Rounding = (versusHalf, isOdd) => versusHalf > 0 || (versusHalf === 0 && isOdd);
const ROUNDINGS: Record<string, Rounding> = {
  FRINT: TO_EVEN,
  INTRINSIC_ROUND: (versusHalf) => versusHalf >= 0,
  INTRINSIC_TRUNC: () => false,
  FFLOOR: (_, __, isNegative) => isNegative,
  FCEIL: (_, __, isNegative) => !isNegative,
};

/** The size in units of two to the `unit`. */
function inUnits({ size, exponent, isNegative }: Real, unit: number, rounding: Rounding): bigint {
  const dropped = BigInt(unit - exponent);
  const kept = size >> dropped;
  const rest = dropped > 0n ? size - (kept << dropped) : 0n;
  const versusHalf = Math.sign(Number(2n * rest - (1n << dropped)));
  return rest !== 0n && rounding(versusHalf, (kept & 1n) === 1n, isNegative) ? kept + 1n : kept;
}

function encode(real: Real, width: number): bigint {
  const { fraction, top, lowest } = format(width);
  const infinity = BigInt(top) << BigInt(fraction);
  if (real.kind === "nan") return infinity | (1n << BigInt(fraction - 1));
  const unit = real.size === 0n ? lowest : Math.max(lowest, real.exponent + bitLength(real.size) - 1 - fraction);
  const size =
    real.kind === "finite" ? (BigInt(unit - lowest) << BigInt(fraction)) + inUnits(real, unit, TO_EVEN) : infinity;
  return (size < infinity ? size : infinity) | (BigInt(real.isNegative) << BigInt(width - 1));
}

function sum(a: Real, b: Real): Real {
  if (a.kind === "nan" || b.kind === "nan") return NAN;
  if (a.kind === "infinite") return b.kind === "infinite" && a.isNegative !== b.isNegative ? NAN : a;
  if (b.kind === "infinite") return b;
  const exponent = Math.min(a.exponent, b.exponent);
  const total = scaled(a, exponent) + scaled(b, exponent);
  return total === 0n ? finite(a.isNegative && b.isNegative, 0n) : { ...whole(total), exponent };
}

function product(a: Real, b: Real): Real {
  const isNegative = a.isNegative !== b.isNegative;
  if (a.kind === "finite" && b.kind === "finite") return finite(isNegative, a.size * b.size, a.exponent + b.exponent);
  return a.kind === "nan" || b.kind === "nan" || a.size * b.size === 0n ? NAN : infinite(isNegative);
}

function quotient(a: Real, b: Real): Real {
  const isNegative = a.isNegative !== b.isNegative;
  if (
    a.kind === "nan" ||
    b.kind === "nan" ||
    (a.kind === "infinite" && b.kind === "infinite") ||
    a.size + b.size === 0n
  )
    return NAN;
  if (a.kind === "infinite" || b.size === 0n) return infinite(isNegative);
  if (b.kind === "infinite") return finite(isNegative, 0n);
  const dividend = a.size << BigInt(GUARD_BITS);
  return finite(
    isNegative,
    (dividend / b.size) | BigInt(dividend % b.size !== 0n),
    a.exponent - b.exponent - GUARD_BITS,
  );
}

function rounded(a: Real, rounding: Rounding): Real {
  return a.kind === "finite" && a.exponent < 0 ? finite(a.isNegative, inUnits(a, 0, rounding)) : a;
}

/** The integer towards zero, and the nearest that the type holds. */
function toInteger(a: Real, width: number, isSigned: boolean): [exact: bigint, saturated: bigint] {
  const limit = 1n << BigInt(isSigned ? width - 1 : width);
  const value = a.kind === "infinite" ? finite(a.isNegative, 2n * limit) : rounded(a, ROUNDINGS.INTRINSIC_TRUNC);
  const [exact, low] = [a.kind === "nan" ? 0n : scaled(value, 0), isSigned ? -limit : 0n];
  return [exact, exact < low ? low : exact >= limit ? limit - 1n : exact];
}

const ON_FLOATS: Record<string, (...args: Real[]) => Real> = {
  ...Object.fromEntries(
    Object.entries(ROUNDINGS).map(([opcode, rounding]) => [opcode, (a: Real) => rounded(a, rounding)]),
  ),
  FADD: sum,
  FMUL: product,
  FDIV: quotient,
  FMA: (a, b, c) => sum(product(a, b), c),
  FPEXT: (a) => a,
  FPTRUNC: (a) => a,
};

/** Undefined if it is not known. `FPTOSI_FITS` and `FPTOUI_FITS` say whether an integer of `width` bits holds the value. */
export function floatArithmetic(opcode: string, width: number, widths: readonly number[]): Uninterpreted["compute"] {
  const isKnown = (...all: number[]): boolean => all.every((bits) => WIDTHS.includes(bits));
  const [from] = widths;
  if (/^[SU]ITOFP$/.test(opcode) && isKnown(width)) {
    return ([a]) => encode(whole(opcode === "SITOFP" ? BigInt.asIntN(from, a) : a), width);
  }
  if (/^FPTO[SU]I_(SAT|FITS)$/.test(opcode) && isKnown(from)) {
    return ([a]) => {
      const [exact, saturated] = toInteger(decode(a, from), width, opcode.startsWith("FPTOSI"));
      return opcode.endsWith("SAT") ? saturated : BigInt(exact === saturated);
    };
  }
  if (!Object.hasOwn(ON_FLOATS, opcode) || !isKnown(width, ...widths)) return undefined;
  return (args) => encode(ON_FLOATS[opcode](...args.map((bits, i) => decode(bits, widths[i]))), width);
}
