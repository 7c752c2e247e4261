/**
 * llc's translator cuts a `switch`'s value to the width of an address before it tests the range of a jump table, so a
 * wider value that is out of range would take a case. This tests the whole value.
 */
import { Builder, Op, type MachineFunction } from "../mir/index.js";

export function checkWholeRanges(fn: MachineFunction): void {
  for (const { last: jump } of fn.blocks) {
    const cut = jump?.opcode === Op.G_BRJT ? jump.reg(2).def : null;
    // The translator always subtracts the first case, so the program's own truncation is never met here.
    if (cut?.opcode !== Op.G_TRUNC || cut.reg(1).def?.opcode !== Op.G_SUB) continue;
    const [index, whole] = [cut.reg(0), cut.reg(1)];
    for (const test of index.users()) {
      if (test.opcode !== Op.G_ICMP || test.block !== cut.block || test.ops[2] !== index) continue;
      fn.setOperand(test, 3, new Builder(fn).before(test).op(Op.G_ZEXT, whole.type, test.reg(3)));
      fn.setOperand(test, 2, whole);
    }
  }
}
