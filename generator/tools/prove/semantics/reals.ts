/** Exact arithmetic on what floats stand for. Nothing here rounds to a format. */
import { bitLength, lowMask } from "../../../../runtime/mir/index.js";
import { fromInteger, isNan, NAN, scaled, type Real, type Rounding } from "./float-encoding.js";

function signedTop({ negative, top }: Real): bigint {
  return negative ? -top : top;
}

/** The rounding decides only the sign of a sum that is zero. */
export function add(a: Real, b: Real, rounding: Rounding = "tonearest"): Real {
  if (a.bottom === 0n && b.bottom === 0n) return isNan(b) || a.negative !== b.negative ? NAN : a;
  const sum = fromInteger(signedTop(a) * b.bottom + signedTop(b) * a.bottom);
  return {
    negative:
      sum.top !== 0n ? sum.negative : rounding === "downward" ? a.negative || b.negative : a.negative && b.negative,
    top: sum.top,
    bottom: a.bottom * b.bottom,
  };
}

export function multiply(a: Real, b: Real): Real {
  return { negative: a.negative !== b.negative, top: a.top * b.top, bottom: a.bottom * b.bottom };
}

export function divide(a: Real, b: Real): Real {
  return multiply(a, { ...b, top: b.bottom, bottom: b.top });
}

/** A root that is not exact lies strictly between two integers, so a half stands for the rest. */
export function squareRoot(a: Real): Real {
  if (a.top === 0n) return a;
  if (a.negative || a.bottom === 0n) return a.negative ? NAN : a;
  const square = (a.top * a.bottom) << 256n;
  let root = 1n << BigInt(Math.ceil(bitLength(square) / 2));
  for (let next = (root + square / root) / 2n; next < root; next = (root + square / root) / 2n) root = next;
  return { negative: false, top: 2n * root + (root * root === square ? 0n : 1n), bottom: a.bottom << 129n };
}

export function remainder(a: Real, b: Real): Real {
  if (a.bottom === 0n || b.top === 0n) return NAN;
  return b.bottom === 0n ? a : { ...a, top: (a.top * b.bottom) % (b.top * a.bottom), bottom: a.bottom * b.bottom };
}

/** Toward zero, and whether it had to be clamped to the integers of this width. NaN gives 0. */
export function toInteger(a: Real, bits: number, isSigned: boolean): { value: bigint; fits: boolean } {
  const [least, most] = isSigned ? [~lowMask(bits - 1), lowMask(bits - 1)] : [0n, lowMask(bits)];
  const whole = a.bottom === 0n ? signedTop(a) << BigInt(bits + 1) : signedTop(a) / a.bottom;
  const value = whole < least ? least : whole > most ? most : whole;
  return { value, fits: value === whole && !isNan(a) };
}

/** The power of 2 that leaves a magnitude from a half up to 1; 0 if there is none. */
export function exponentOf({ top, bottom }: Real): number {
  if (top === 0n || bottom === 0n) return 0;
  const guess = bitLength(top) - bitLength(bottom);
  const unit = scaled({ negative: false, top, bottom }, -guess);
  return unit.top < unit.bottom ? guess : guess + 1;
}
