/**
 * Patterns keep a carry or an overflow in a register, since each sees one instruction. Where nothing has written EFLAGS
 * since such a register was set from it, this pass has the reader use EFLAGS itself.
 */
import { imm, RegFlag, regOf, type Instr, type MachineFunction, type PassHook } from "tdsel/runtime";

const CARRY = 2n;
const EQUAL = 4n;
const NOT_EQUAL = 5n;

function flagsOperand({ ops }: Instr, isDef: boolean): number {
  return ops.findIndex(
    (op) => op.kind === "phys" && op.value === "eflags" && isDef === Boolean(op.flags & RegFlag.Def),
  );
}

/** A call, or anything else with a register mask, does so without naming EFLAGS. */
function clobbersFlags(instr: Instr): boolean {
  return (
    flagsOperand(instr, true) >= 0 || instr.ops.some((op) => op.kind === "text" && !op.value.startsWith("%subreg"))
  );
}

/** Whether `instr` only turns bit 0 of its operand back into the flags that the next instruction reads. */
function restoresFlags(instr: Instr, code: bigint): boolean {
  const { desc, ops, next } = instr;
  if (ops[instr.numExplicit - 1].kind !== "imm" || instr.imm(instr.numExplicit - 1) !== 1n) return false;
  if (!next || flagsOperand(next, false) < 0) return false;
  if (desc.name === "SHR8ri") return code === CARRY && instr.reg(0).useCount === 0;
  return /^(JCC|CMOV)/.test(next.desc.name) && [EQUAL, NOT_EQUAL].includes(next.imm(next.numExplicit - 1));
}

function forward(fn: MachineFunction, setter: Instr, restorer: Instr): void {
  const reader = restorer.next as Instr;
  if (restorer.desc.name === "TEST8ri") {
    const position = reader.numExplicit - 1;
    fn.setOperand(reader, position, imm(setter.imm(1) ^ (reader.imm(position) === EQUAL ? 1n : 0n)));
  }
  fn.erase(restorer);
  if (setter.isDead) fn.erase(setter);
}

export const reuseFlags: PassHook = (fn) => {
  for (const block of fn.blocks) {
    /** The SETcc instructions that have read the flags that are current. */
    let setters: Instr[] = [];
    for (let instr = block.first; instr; instr = instr.next) {
      const { name } = instr.desc;
      const setter = name === "SHR8ri" || name === "TEST8ri" ? regOf(instr.ops[instr.numDefs])?.def : null;
      if (setter && setters.includes(setter) && restoresFlags(instr, setter.imm(1))) forward(fn, setter, instr);
      else if (name === "SETCCr") setters.push(instr);
      else if (setters.length > 0 && clobbersFlags(instr)) setters = [];
    }
  }
};
