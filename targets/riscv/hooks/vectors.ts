/** What llc's passes over IR prepare for the vector extension, which is not described. */
import { instructionsOf, NOT_HANDED_OVER, Op, PassError, type PassHook } from "tdsel/runtime";

const VECTOR_INTRINSIC = /^llvm\.(?:riscv\.(?:v|s?seg|sf\.v)|masked\.|(?:experimental\.)?(?:vp|vector|get\.vector)\.)/;

export const leaveVectorCode: PassHook = (fn) => {
  for (const instr of instructionsOf(fn.blocks)) {
    if (instr.opcode === Op.G_VSCALE || (instr.intrinsic && VECTOR_INTRINSIC.test(instr.intrinsic)))
      throw new PassError(instr, NOT_HANDED_OVER, "it needs the vector extension");
  }
};
