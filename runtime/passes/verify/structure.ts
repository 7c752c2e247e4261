/** Checks that a function is well formed. Every input passes through this, so that the passes can rely on it. */
import { NO_TYPE, Op, PassError, Property, regOf } from "../../mir/index.js";
import type { Block, Instr, MachineFunction } from "../../mir/index.js";
import { genericFault } from "./generic-shapes.js";
import { SsaChecker } from "./ssa.js";

function malformed(instr: Instr, fault: string): PassError {
  return new PassError(instr, "malformed-mir", `${instr.name} is malformed: ${fault}`);
}

export function verifyStructure(fn: MachineFunction): void {
  // The passes take generic code for SSA, whatever its header says.
  const ssa = fn.isSsa || fn.blocks.some(hasGenericCode) ? new SsaChecker(fn) : null;
  const isSelected = fn.header.is("selected");
  // By block id: the id of the latest block that it succeeds.
  const successorOf = new Int32Array(fn.numBlocks).fill(-1);
  const marks: PhiMarks = { byBlock: new Int32Array(fn.numBlocks), last: 0 };
  for (const block of fn.blocks) {
    let isPastTerminator = false;
    for (const edge of block.successors) successorOf[edge.block.id] = block.id;
    for (let instr = block.first; instr; instr = instr.next) {
      const { properties } = instr.desc;
      if ((properties & Property.Debug) !== 0) continue;
      if (ssa !== null) ssa.visit(instr, block);
      const isGeneric = (properties & Property.Generic) !== 0;
      // After selection, a compiler's later passes add operands and instructions as they see fit.
      if (!isSelected || isGeneric) {
        const fault = countFault(instr) ?? (isGeneric ? genericFault(instr) : copyFault(instr));
        if (fault !== undefined) throw malformed(instr, fault);
        if (isPastTerminator && !instr.has(Property.Terminator | Property.Undeclared))
          throw malformed(instr, "it follows a terminator");
      }
      if ((properties & Property.Terminator) !== 0) {
        isPastTerminator = true;
        verifyDestinations(instr, block, successorOf);
      }
      if (instr.isPhi) verifyPhi(instr, block, marks);
    }
  }
  ssa?.finish();
}

function verifyDestinations(terminator: Instr, block: Block, successorOf: Int32Array): void {
  for (const op of terminator.ops) {
    if (op.kind === "block" && successorOf[op.value.id] !== block.id)
      throw malformed(terminator, `bb.${op.value.number} is not among its block's successors`);
  }
}

function hasGenericCode(block: Block): boolean {
  return block.instructions().some((instr) => instr.has(Property.Generic));
}

function countFault(instr: Instr): string | undefined {
  const { row } = instr.desc;
  const isVariadic = instr.has(Property.Variadic);
  if (row.defs >= 0 && instr.numDefs !== row.defs) return `it has ${instr.numDefs} results, but needs ${row.defs}`;
  const count = instr.numExplicit;
  const needed = row.operands.length;
  if (count === needed || (isVariadic && count > needed)) return undefined;
  // Register masks stand among a call's explicit operands.
  if (count > needed && instr.has(Property.Call)) return undefined;
  return `it has ${count} operands, results included, but needs ${isVariadic ? "at least " : ""}${needed}`;
}

function copyFault(instr: Instr): string | undefined {
  if (instr.opcode !== Op.COPY) return undefined;
  const [to, from] = instr.ops;
  if (!regOf(from) && from.kind !== "phys") return "it must read a register";
  if (to.kind !== "vreg") return undefined;
  if (to.type === NO_TYPE) return to.regClass ? undefined : "its result has neither a type nor a class";
  const clashes = from.kind === "vreg" && from.type !== NO_TYPE && from.type.size !== to.type.size;
  return clashes && !to.regClass && !from.regClass ? "both sides must have the same size" : undefined;
}

/** Each phi takes two new numbers, for the predecessors that still lack a value and for those that have one. */
interface PhiMarks {
  readonly byBlock: Int32Array;
  last: number;
}

function verifyPhi(phi: Instr, block: Block, marks: PhiMarks): void {
  if (phi.prev && !phi.prev.isPhi) throw malformed(phi, "it must stand at the start of its block");
  const { byBlock } = marks;
  const lacking = ++marks.last;
  const given = ++marks.last;
  for (const from of block.predecessors) byBlock[from.id] = lacking;
  for (let i = 1; i < phi.ops.length; i += 2) {
    const from = phi.operand(i + 1, "block").value;
    if (byBlock[from.id] < lacking) throw malformed(phi, `bb.${from.number} is no predecessor of its block`);
    if (phi.opcode === Op.G_PHI && phi.reg(i).type !== phi.reg(0).type)
      throw malformed(phi, "its values must have one type");
    byBlock[from.id] = given;
  }
  for (const from of block.predecessors) {
    if (byBlock[from.id] === lacking) throw malformed(phi, `it has no value for the predecessor bb.${from.number}`);
  }
}
