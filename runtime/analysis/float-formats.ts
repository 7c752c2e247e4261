/** The float formats. Generic MIR tells them apart by width alone; 16 bits are IEEE half precision. */

const FRACTION_BITS: Readonly<Record<number, number>> = { 16: 10, 32: 23, 64: 52, 80: 63, 128: 112 };

/** The bits after the binary point; 0 for a width that no format has. */
export function fractionBitsOf(bits: number): number {
  return FRACTION_BITS[bits] ?? 0;
}
