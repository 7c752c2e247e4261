/**
 * `ASSIGN_TYPE %value, &type` records a value's type. Like a debug instruction it is no use of the value and defines
 * nothing, so rules neither see nor edit it, and a value may have any number of real users. When a rule replaces one
 * value by another, that one gains a second assignment further down: the first is the one that counts.
 */
import {
  instructionsOf,
  symbol,
  type Builder,
  type Instr,
  type MachineFunction,
  type Operand,
  type VReg,
} from "tdsel/runtime";
import { sourceOfModule } from "./source.js";
import type { Type } from "./type.js";

export function isAssignment(instr: Instr): boolean {
  return instr.desc.name === "ASSIGN_TYPE";
}

export function typeOperand({ text }: Type): Operand {
  return symbol("external", /^\w+$/.test(text) ? `&${text}` : `&"${text}"`);
}

export function typeAtOperand(fn: MachineFunction, instr: Instr, index: number): Type {
  return fn.module.state(sourceOfModule).type(instr.operand(index, "symbol").value.base.replaceAll(/^&|"/g, ""));
}

export function assignType(builder: Builder, value: VReg, type: Type): void {
  builder.instr("ASSIGN_TYPE", [], [value, typeOperand(type)]);
}

/** Each value's first assignment among `instrs`. */
export function readAssignments(fn: MachineFunction, instrs: readonly Instr[]): Map<VReg, Type> {
  const types = new Map<VReg, Type>();
  for (const instr of instrs) {
    const [value] = instr.ops;
    if (isAssignment(instr) && value?.kind === "vreg" && !types.has(value))
      types.set(value, typeAtOperand(fn, instr, 1));
  }
  return types;
}

/** For `fn.state`, once `spirv-assign-types` has given every value one assignment. */
export function assignedTypes(fn: MachineFunction): Map<VReg, Type> {
  return readAssignments(fn, instructionsOf(fn.blocks));
}
