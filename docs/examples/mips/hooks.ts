import { constantOf, imm, Op, type ComplexHook, type Operand, type OperandHook, type TestHook } from "tdsel/runtime";

/** A base register and an offset of 16 signed bits. */
export const selectIntAddr: ComplexHook = (_state, address) => {
  if (address.kind === "vreg" && address.def?.opcode === Op.G_PTR_ADD) {
    const offset = constantOf(address.def.reg(2));
    if (offset !== undefined && BigInt.asIntN(16, offset) === offset) return [address.def.reg(1), imm(offset)];
  }
  return [address, imm(0)];
};
export const selectAddrRegImm = selectIntAddr;

function halfOf(constant: Operand, shift: bigint): Operand {
  const value = constant.kind === "imm" ? constant.value : constant.kind === "vreg" ? constantOf(constant) : undefined;
  if (value === undefined) throw new Error("only a constant has halves");
  return imm(BigInt.asUintN(16, value >> shift));
}

export const HI16: OperandHook = (_builder, constant) => halfOf(constant, 16n);
export const LO16: OperandHook = (_builder, constant) => halfOf(constant, 0n);

/** A shift reads five bits of its amount, so a mask that keeps them does nothing. */
export const shiftMask_32: TestHook = (_state, masked) =>
  masked.kind === "vreg" && masked.def !== null && ((constantOf(masked.def.reg(2)) ?? 0n) & 31n) === 31n;
