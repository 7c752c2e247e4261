/** Floats as exact fractions, and back with one rounding. */
import { floatPow2, fractionBitsOf } from "../../../../runtime/analysis/float-formats.js";
import { bitLength, lowMask } from "../../../../runtime/mir/index.js";

/** `top / bottom`, neither negative. Infinity is 1/0, and NaN is 0/0. */
export interface Real {
  readonly negative: boolean;
  readonly top: bigint;
  readonly bottom: bigint;
}

export const NAN: Real = { negative: false, top: 0n, bottom: 0n };

export function isNan({ top, bottom }: Real): boolean {
  return top === 0n && bottom === 0n;
}

export function fromInteger(value: bigint): Real {
  return { negative: value < 0n, top: value < 0n ? -value : value, bottom: 1n };
}

export function scaled({ negative, top, bottom }: Real, exponent: number): Real {
  const by = BigInt(Math.abs(exponent));
  return exponent >= 0 ? { negative, top: top << by, bottom } : { negative, top, bottom: bottom << by };
}

export function layoutOf(bits: number): { fraction: number; stored: number; bias: number } {
  const fraction = fractionBitsOf(bits);
  const stored = bits === 80 ? fraction + 1 : fraction;
  return { fraction, stored, bias: 2 ** (bits - stored - 2) - 1 };
}

export function decode(value: bigint, bits: number): Real {
  const { fraction, stored, bias } = layoutOf(bits);
  const negative = value >> BigInt(bits - 1) !== 0n;
  const exponent = Number((value & lowMask(bits - 1)) >> BigInt(stored));
  const digits = value & lowMask(fraction);
  if (exponent > 2 * bias) return digits === 0n ? { negative, top: 1n, bottom: 0n } : NAN;
  const top = exponent === 0 ? digits : digits | (1n << BigInt(fraction));
  return scaled({ negative, top, bottom: 1n }, Math.max(exponent, 1) - bias - fraction);
}

export const ROUNDINGS = ["tonearest", "tonearestaway", "towardzero", "upward", "downward"] as const;
export type Rounding = (typeof ROUNDINGS)[number];

/** The magnitude of the integer that a finite number rounds to. */
function roundedMagnitude({ negative, top, bottom }: Real, rounding: Rounding): bigint {
  const [whole, twice] = [top / bottom, 2n * (top % bottom)];
  const goesAway = {
    tonearest: twice > bottom || (twice === bottom && whole % 2n === 1n),
    tonearestaway: twice >= bottom,
    towardzero: false,
    upward: twice > 0n && !negative,
    downward: twice > 0n && negative,
  };
  return goesAway[rounding] ? whole + 1n : whole;
}

export function toIntegral(real: Real, rounding: Rounding): Real {
  return real.bottom === 0n ? real : { negative: real.negative, top: roundedMagnitude(real, rounding), bottom: 1n };
}

/** Every NaN becomes the quiet one with no payload. */
export function encode(real: Real, bits: number, rounding: Rounding = "tonearest"): bigint {
  const { fraction, stored, bias } = layoutOf(bits);
  const infinity = floatPow2(bits, BigInt(bias + 1));
  if (isNan(real)) return infinity | (1n << BigInt(fraction - 1));
  const sign = real.negative ? 1n << BigInt(bits - 1) : 0n;
  if (real.bottom === 0n) return sign | infinity;
  let exponent = bitLength(real.top) - bitLength(real.bottom);
  const unit = scaled(real, -exponent);
  exponent = Math.max(unit.top < unit.bottom ? exponent - 1 : exponent, 1 - bias);
  let digits = roundedMagnitude(scaled(real, fraction - exponent), rounding);
  if (bitLength(digits) > fraction + 1) [digits, exponent] = [digits >> 1n, exponent + 1];
  if (bitLength(digits) <= fraction) return sign | digits;
  if (exponent > bias) {
    if (rounding !== "towardzero" && rounding !== (real.negative ? "upward" : "downward")) return sign | infinity;
    [digits, exponent] = [lowMask(fraction + 1), bias];
  }
  return sign | (BigInt(exponent + bias) << BigInt(stored)) | (digits & lowMask(stored));
}

export function toNumber(real: Real): number {
  return new Float64Array(BigUint64Array.of(encode(real, 64)).buffer)[0];
}

export function fromNumber(value: number): Real {
  return decode(new BigUint64Array(Float64Array.of(value).buffer)[0], 64);
}
