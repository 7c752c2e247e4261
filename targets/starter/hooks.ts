/** What the description cannot say as data. Each export is the hook of that name. */
import { type ComplexHook, constantOf, imm, Op } from "tdsel/runtime";

/** Walks up a chain of constant offsets for as long as their sum fits a load or a store. */
export const matchAddress: ComplexHook = (_state, address) => {
  let base = address;
  let offset = 0n;
  while (base.kind === "vreg" && base.def?.opcode === Op.G_PTR_ADD) {
    const step = constantOf(base.def.reg(2));
    if (step === undefined || BigInt.asIntN(12, offset + step) !== offset + step) break;
    offset += step;
    base = base.def.reg(1);
  }
  return [base, imm(offset)];
};
