/** Float literals as LLVM spells them, to and from their bits. */

/** In bits, by the name of the type in LLVM's IR. */
export const FLOAT_WIDTHS: ReadonlyMap<string, number> = new Map(
  Object.entries({ half: 16, bfloat: 16, float: 32, double: 64, x86_fp80: 80, fp128: 128, ppc_fp128: 128 }),
);

const LETTERS: Readonly<Record<string, string>> = { H: "half", R: "bfloat", K: "x86_fp80", L: "fp128" };
const view = new DataView(new ArrayBuffer(8));
const SINGLE_NAN = 0x7f800000n;
const MANTISSA_GAP = 29n;

/** The bits of `float 1.0e+00` or `half 0xH3C00`, sign-extended; undefined if the text is no float. */
export function parseFloatLiteral(text: string): bigint | undefined {
  const match = /^(\w+) (?:0x([HRKL]?)([\dA-F]+)|([-+]?\d[\d.e+-]*))$/i.exec(text);
  if (!match || !FLOAT_WIDTHS.has(match[1])) return undefined;
  const [, type, letter, digits, decimal] = match;
  if (letter && LETTERS[letter] !== type) return undefined;
  if (letter === "L") return BigInt.asIntN(128, BigInt(`0x${digits.slice(16)}${digits.slice(0, 16)}`));
  if (letter) return BigInt.asIntN(letter === "K" ? 80 : 16, BigInt(`0x${digits}`));
  if (decimal && Number.isNaN(Number(decimal))) return undefined;
  if (decimal) view.setFloat64(0, Number(decimal));
  else view.setBigUint64(0, BigInt(`0x${digits}`));
  const double = view.getBigInt64(0);
  if (type === "double") return double;
  if (type === "half") return halfBits(view.getFloat64(0));
  if (type !== "float" && type !== "bfloat") return undefined;
  return singleBits(double) >> (type === "bfloat" ? 16n : 0n);
}

export function printFloatLiteral(bits: bigint, width: number): string {
  const hex = (value: bigint, size: number): string =>
    BigInt.asUintN(size, value)
      .toString(16)
      .toUpperCase()
      .padStart(size / 4, "0");
  if (width === 16) return `half 0xH${hex(bits, 16)}`;
  if (width === 32) return `float 0x${hex(widenedBits(bits), 64)}`;
  if (width === 80) return `x86_fp80 0xK${hex(bits, 80)}`;
  return width === 128 ? `fp128 0xL${hex(bits, 64)}${hex(bits >> 64n, 64)}` : `double 0x${hex(bits, 64)}`;
}

/** A NaN is converted by hand, since the host may change its payload. */
function singleBits(double: bigint): bigint {
  view.setBigInt64(0, double);
  const value = view.getFloat64(0);
  if (Number.isNaN(value)) return ((double >> 63n) << 31n) | SINGLE_NAN | BigInt.asUintN(23, double >> MANTISSA_GAP);
  view.setFloat32(0, value);
  return BigInt(view.getInt32(0));
}

function widenedBits(single: bigint): bigint {
  view.setInt32(0, Number(BigInt.asIntN(32, single)));
  const value = view.getFloat32(0);
  if (Number.isNaN(value))
    return ((single >> 31n) << 63n) | (0x7ffn << 52n) | (BigInt.asUintN(23, single) << MANTISSA_GAP);
  view.setFloat64(0, value);
  return view.getBigInt64(0);
}

/** Undefined unless a half holds the value exactly, which LLVM also demands. */
function halfBits(value: number): bigint | undefined {
  const size = Math.abs(value);
  const exponent = Math.max(-14, Math.floor(Math.log2(size)));
  const magnitude = size === Infinity ? 0x7c00 : (exponent + 14) * 1024 + size * 2 ** (10 - exponent);
  if (!Number.isInteger(magnitude) || magnitude > 0x7c00) return undefined;
  return BigInt(value < 0 || Object.is(value, -0) ? magnitude - 0x8000 : magnitude);
}
