/** The emulator's floats, which are those of the generic opcodes. */
import { Op } from "../../../../runtime/index.js";
import { compute } from "../../../support/concrete.js";

/** `widths` are those of the operands. */
export function evaluateFloat(
  opcode: Op,
  bits: number,
  widths: readonly number[],
  operands: readonly bigint[],
): bigint {
  return compute(
    Op[opcode],
    bits,
    operands.map((operand, i) => [widths[i], operand]),
  );
}

export function compareFloats(predicate: string, bits: number, a: bigint, b: bigint): boolean {
  return (
    compute(
      "G_FCMP",
      1,
      [
        [bits, a],
        [bits, b],
      ],
      predicate,
    ) === 1n
  );
}

/** The one bit of `G_IS_FPCLASS`'s mask that a value has. */
export function floatClassOf(value: bigint, bits: number): number {
  const classes = Array.from({ length: 10 }, (_, i) => 1 << i);
  return classes.find(
    (mask) =>
      compute("G_IS_FPCLASS", 1, [
        [bits, value],
        [64, BigInt(mask)],
      ]) === 1n,
  );
}
