/** The constants with which rules are tried. */
import { remembered, type LLT } from "../../../../runtime/mir/index.js";
import { mix } from "../../prove/terms/term.js";
import { noise } from "./term-function.js";

/** Of exactly that many bits, odd, and with no pattern in the others. */
export function mixedNumber(bits: number, seed = 0): bigint {
  return noise(mix(bits, seed), bits) | (1n << BigInt(bits - 1)) | 1n;
}

export function inType({ bits }: LLT, values: readonly bigint[]): bigint[] {
  return [...new Set(values.map((value) => BigInt.asIntN(bits, value)))];
}

/** Small numbers, the edges of each width, and mixed ones of each length with and without low zeros. */
export const constantsOf = remembered((type: LLT): bigint[] => {
  const lengths = Array.from({ length: Math.min(type.bits, 64) }, (_, i) => i + 1);
  const small = [0, ...lengths].map(BigInt);
  const edges = lengths.flatMap((bits) => [-2n, -1n, 0n, 1n].map((near) => (1n << BigInt(bits - 1)) + near));
  const mixed = lengths.flatMap((bits) => [mixedNumber(bits), mixedNumber(1 + ((bits * 7) % 21), 1) << BigInt(bits)]);
  const belowSigns = [16, 32].flatMap((bits) =>
    [7, 11, 15].map((low) => (1n << BigInt(bits - 1)) - (1n << BigInt(low))),
  );
  return inType(
    type,
    [...small, ...edges, ...mixed, ...belowSigns].flatMap((value) => [value, -value]),
  );
});

/** For an operand that is an immediate already, which is a count of bits. */
export function countsBelow(bits: number): bigint[] {
  return Array.from({ length: bits - 1 }, (_, i) => BigInt(i + 1));
}
