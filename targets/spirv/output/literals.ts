/** Literals as spirv-as reads them. */

export function quoted(text: string): string {
  return `"${text.replaceAll(/["\\]/g, "\\$&")}"`;
}

/** Exact, also for infinities and NaNs, which spirv-as reads as numbers with the exponent one too large. */
export function hexFloat(bits: bigint, width: number): string {
  const fractionBits = width === 16 ? 10 : width === 32 ? 23 : 52;
  const bias = 2 ** (width - fractionBits - 2) - 1;
  const sign = bits >> BigInt(width - 1) ? "-" : "";
  let exponent = Number(BigInt.asUintN(width - 1, bits) >> BigInt(fractionBits)) - bias;
  let fraction = BigInt.asUintN(fractionBits, bits);
  if (exponent === -bias) {
    if (fraction === 0n) return `${sign}0x0p+0`;
    const shift = fractionBits + 1 - fraction.toString(2).length;
    fraction = BigInt.asUintN(fractionBits, fraction << BigInt(shift));
    exponent += 1 - shift;
  }
  const digits = Math.ceil(fractionBits / 4);
  const hex = (fraction << BigInt(4 * digits - fractionBits)).toString(16).padStart(digits, "0").replace(/0+$/, "");
  return `${sign}0x1${hex && `.${hex}`}p${exponent < 0 ? "" : "+"}${exponent}`;
}
