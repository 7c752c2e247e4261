/** What follows from the way in which the ABI passes values. */
import { Op, phys, symbol, type MachineFunction, type Operand, type OperandHook, type PassHook } from "tdsel/runtime";

/** Makes true what the call lowering asserts of a narrow argument that it has loaded from the stack. */
export const extendStackArguments: PassHook = (fn) => {
  for (let instr = fn.blocks[0]?.first ?? null; instr; instr = instr.next) {
    if (instr.opcode !== Op.G_ASSERT_SEXT && instr.opcode !== Op.G_ASSERT_ZEXT) continue;
    const load = instr.reg(1).def;
    if (load?.opcode !== Op.G_LOAD || (load.memory[0]?.bits ?? Infinity) >= load.typeAt(0).size) continue;
    fn.rewrite(load, fn.target.desc(instr.opcode === Op.G_ASSERT_SEXT ? Op.G_SEXTLOAD : Op.G_ZEXTLOAD), load.ops, 1);
  }
};

/** llc keeps a frame pointer only in a function whose header asks for one. */
export const framePointer: OperandHook = ({ fn }) => {
  fn.header.setField("frameInfo", "isFrameAddressTaken", "true");
  return phys(fn.subtarget.pointerType().bits === 64 ? "rbp" : "ebp");
};

function newTransferSlot(fn: MachineFunction): Operand {
  return symbol("frame", `%stack.${fn.header.addRow("stack", { size: "8", alignment: "8" })}`);
}

export const transferSlot: OperandHook = ({ fn }) => fn.state(newTransferSlot);
