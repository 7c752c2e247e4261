/** Unbounded integers, as immediates hold them. */

const SMALL_INTEGERS = Array.from({ length: 257 }, (_, value) => BigInt(value));

/** `BigInt` calls into V8's runtime and allocates, and most counts and widths are small. */
export function integer(value: number): bigint {
  return value >= 0 && value < SMALL_INTEGERS.length ? SMALL_INTEGERS[value] : BigInt(value);
}

/** The number of bits up to the highest one that is set; 0 for anything below 1. */
export function bitLength(value: bigint): number {
  if (value <= 0xffffffffn) return value <= 0n ? 0 : 32 - Math.clz32(Number(value));
  if (value <= 0xffffffffffffffffn) return value > 0x7fffffffffffffffn ? 64 : 64 - Math.clz32(Number(value >> 32n));
  const digits = value.toString(16);
  return (digits.length - 1) * 4 + 32 - Math.clz32(parseInt(digits[0], 16));
}

const LOW_MASKS = Array.from({ length: 129 }, (_, bits) => (1n << BigInt(bits)) - 1n);

export function lowMask(bits: number): bigint {
  return LOW_MASKS[bits] ?? (1n << BigInt(bits)) - 1n;
}
