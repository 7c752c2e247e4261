/** The float formats. Generic MIR tells them apart by width alone; 16 bits are IEEE half precision. */

const FRACTION_BITS: Readonly<Record<number, number>> = { 16: 10, 32: 23, 64: 52, 80: 63, 128: 112 };

/** The bits after the binary point; 0 for a width that no format has. */
export function fractionBitsOf(bits: number): number {
  return FRACTION_BITS[bits] ?? 0;
}

/** The bits of 2 to the `exponent`: infinity above the format's range, and zero below its normal numbers. */
export function floatPow2(bits: number, exponent: bigint): bigint {
  const fraction = BigInt(fractionBitsOf(bits));
  // The 80-bit format stores its leading one.
  const [leading, position] = bits === 80 ? [1n << fraction, fraction + 1n] : [0n, fraction];
  const infinite = (1n << (BigInt(bits - 1) - position)) - 1n;
  const biased = exponent + (infinite >> 1n);
  return biased <= 0n ? 0n : ((biased < infinite ? biased : infinite) << position) | leading;
}
