/** Who writes and who reads a physical register, within one block. */
import { isMarkedDef, Property, RegFlag, type Instr, type PhysOperand, type Registers } from "../mir/index.js";

export interface Read {
  /** As the reader names it. */
  readonly name: string;
  readonly reader: Instr;
}

const NONE: readonly PhysOperand[] = [];

function physicalOperands({ ops, numDefs }: Instr, wantsWrites: boolean): readonly PhysOperand[] {
  let found = NONE;
  for (let i = 0; i < ops.length; i++) {
    const op = ops[i];
    if (op.isVReg === true || op.kind !== "phys" || op.value === "noreg") continue;
    const isWrite = i < numDefs || isMarkedDef(op);
    if (wantsWrites ? isWrite : !isWrite && !(op.flags & RegFlag.Undef)) found = [...found, op];
  }
  return found;
}

export function physicalWrites(instr: Instr): readonly PhysOperand[] {
  return physicalOperands(instr, true);
}

export function physicalReads(instr: Instr): readonly PhysOperand[] {
  return physicalOperands(instr, false);
}

export function touches(registers: Registers, operands: readonly PhysOperand[], name: string): boolean {
  return operands.some(({ value }) => registers.overlap(value, name));
}

/** The first operand, from `start` on, that reads some of what the register holds before `start`. */
export function nextRead(registers: Registers, start: Instr | null, name: string): Read | undefined {
  let held = registers.unitsOf(name);
  for (let instr = start; instr !== null && held.length > 0; instr = instr.next) {
    if (instr.has(Property.Debug)) continue;
    for (const read of physicalReads(instr)) {
      if (registers.unitsOf(read.value).some((unit) => held.includes(unit))) return { name: read.value, reader: instr };
    }
    for (const { value } of physicalWrites(instr))
      held = held.filter((unit) => !registers.unitsOf(value).includes(unit));
  }
  return undefined;
}

/** The last instruction, up to `end`, that writes some of the register. */
export function lastWriter(registers: Registers, end: Instr | null, name: string): Instr | null {
  let instr = end;
  while (instr !== null && !touches(registers, physicalWrites(instr), name)) instr = instr.prev;
  return instr;
}
