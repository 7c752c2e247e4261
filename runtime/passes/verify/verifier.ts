/** `-verify-machineinstrs`: checks that the passes so far have kept their promises. */
import { instructionsOf, isMarkedDef, PassError, Property, regOf } from "../../mir/index.js";
import type { Instr, MachineFunction, VReg } from "../../mir/index.js";
import { verifyTokens } from "../convergence/verify-tokens.js";
import { isLegal } from "../legalize/legality.js";
import { verifyOperandLimits } from "../select/operand-limits.js";
import { findLostValue } from "./physical.js";
import { verifyStructure } from "./structure.js";

/** Only the legalizer promises `mustBeLegal`: later passes may build whatever the target can select. */
export function verifyFunction(fn: MachineFunction, mustBeLegal = false): void {
  verifyStructure(fn);
  verifyTokens(fn);
  const [hasBanks, isSelected] = [fn.header.is("regBankSelected"), fn.header.is("selected")];
  const uses = new Map<VReg, number>();
  const instrs = instructionsOf(fn.blocks).filter((instr) => !instr.has(Property.Debug));
  for (const instr of instrs) {
    if (mustBeLegal && instr.has(Property.Generic) && !isLegal(instr, fn))
      throw broken(instr, "an instruction is not legal after the legalizer");
    if (isSelected && instr.has(Property.Generic)) throw broken(instr, "a generic instruction is left after selection");
    if (isSelected) verifyOperandLimits(instr, fn);
    instr.ops.forEach((op, index) => {
      const reg = regOf(op);
      if (!reg) return;
      if (index >= instr.numDefs && !isMarkedDef(op)) uses.set(reg, (uses.get(reg) ?? 0) + 1);
      else if (fn.isSsa && reg.def !== instr) throw broken(instr, `%${reg.name} has another definition`);
      if (isSelected) verifyClass(instr, index, reg);
      else if (hasBanks && !reg.bank && !reg.regClass && reg.type.size > 0)
        throw broken(instr, `%${reg.name} has no bank`);
    });
  }
  for (const block of fn.blocks) {
    const lost = findLostValue(block, fn.target.registers);
    if (lost) throw broken(lost.reader, `$${lost.name} is read after ${lost.overwriter.desc.name} has overwritten it`);
  }
  for (const [reg, count] of uses) {
    if (reg.def && reg.useCount !== count) {
      throw broken(reg.def, `an operand that reads %${reg.name} was changed without MachineFunction.setOperand`);
    }
  }
}

function verifyClass(instr: Instr, index: number, { regClass, name }: VReg): void {
  if (!regClass) throw broken(instr, `%${name} has no class`);
  const op = instr.ops[index];
  const wanted = op.kind === "marked" && op.text ? null : instr.desc.classes[index];
  if (wanted && regClass.bits > 0 && !wanted.includes(regClass)) {
    throw broken(instr, `operand ${index} needs the class ${wanted.name}, but %${name} is ${regClass.name}`);
  }
}

function broken(instr: Instr, fault: string): PassError {
  return new PassError(instr, "verifier", `the machine verifier found a fault: ${fault}`);
}
