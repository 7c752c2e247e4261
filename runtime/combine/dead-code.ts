import type { MachineFunction } from "../mir/function.js";
import type { Instr } from "../mir/instr.js";
import { Op } from "../mir/opcodes.js";
import { imm, regOf, type VReg } from "../mir/operands.js";
import { Property } from "../target/instr-desc.js";

/** Erases an instruction that only debug instructions read. They keep a constant, or the register that has the bits. */
export function eraseDead(fn: MachineFunction, instr: Instr): true {
  const result = instr.reg(0);
  if (!result.type.isVector && mayHaveDebugUser(result)) {
    if (instr.opcode === Op.G_TRUNC) fn.replaceAllUses(result, instr.reg(1));
    else if (instr.opcode === Op.G_CONSTANT && result.type.bits <= 64) {
      for (const user of result.users()) {
        user.ops.forEach((op, i) => regOf(op) === result && fn.setOperand(user, i, imm(instr.imm(1))));
      }
    }
  }
  fn.erase(instr);
  return true;
}

/** Asking for the users would search each former one's operands, and a phi may have thousands. */
function mayHaveDebugUser({ lastUser, earlierUsers }: VReg): boolean {
  for (let list = earlierUsers; list !== null; list = list.earlier) if (list.user.has(Property.Debug)) return true;
  return lastUser !== null && lastUser.has(Property.Debug);
}
