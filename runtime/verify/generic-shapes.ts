/** What each generic opcode demands of its operands, beyond the type indices that its declaration gives. */
import type { Instr } from "../mir/instr.js";
import { Op } from "../mir/opcodes.js";
import { NO_TYPE } from "../mir/types.js";
import { Property } from "../target/instr-desc.js";

/** Says what is wrong with a generic instruction, if anything. */
export function genericFault(instr: Instr): string | undefined {
  return typeIndexFault(instr) ?? opcodeFault(instr);
}

function typeIndexFault(instr: Instr): string | undefined {
  const { desc } = instr;
  if (desc.row.defs < 0) return undefined;
  for (let i = 0; i < desc.typeIndices.length; i++) {
    const typeIndex = desc.typeIndices[i];
    if (typeIndex < 0) continue;
    const { type } = instr.reg(i);
    if (type === NO_TYPE) return `operand ${i} has no type`;
    const first = desc.typeOperands[typeIndex];
    if (first !== i && type !== instr.reg(first).type) {
      return `operand ${i} is ${type.text}, but must have the type of operand ${first}, ${instr.reg(first).type.text}`;
    }
  }
  const needsAccess = instr.has(Property.MayLoad | Property.MayStore) && instr.memory.length === 0;
  return needsAccess && /^G_(\w*LOAD|STORE|ATOMIC\w+)$/.test(desc.name) && instr.opcode < Op.FirstTargetOpcode
    ? "it needs a memory operand"
    : undefined;
}

function unless(holds: boolean, fault: string): string | undefined {
  return holds ? undefined : fault;
}

function opcodeFault(instr: Instr): string | undefined {
  const { ops, numDefs } = instr;
  switch (instr.opcode) {
    case Op.G_CONSTANT:
    case Op.G_FCONSTANT:
      return unless(ops[1].kind === "imm" && !instr.typeAt(0).isVector, "it needs a scalar result and a literal");
    case Op.G_ANYEXT:
    case Op.G_ZEXT:
    case Op.G_SEXT:
    case Op.G_FPEXT:
      return laneFault(instr) ?? unless(instr.typeAt(0).bits > instr.typeAt(1).bits, "the result must be wider");
    case Op.G_TRUNC:
    case Op.G_FPTRUNC:
      return laneFault(instr) ?? unless(instr.typeAt(0).bits < instr.typeAt(1).bits, "the result must be narrower");
    case Op.G_BITCAST:
      return unless(instr.typeAt(0).size === instr.typeAt(1).size, "both types must have the same size");
    case Op.G_SEXT_INREG:
    case Op.G_ASSERT_SEXT:
    case Op.G_ASSERT_ZEXT:
      return unless(instr.imm(2) > 0n && instr.imm(2) <= instr.typeAt(0).bits, "the width must lie within the type");
    case Op.G_ICMP:
    case Op.G_FCMP:
      instr.operand(1, instr.opcode === Op.G_ICMP ? "intpred" : "floatpred");
      return laneFault(instr);
    case Op.G_SHL:
    case Op.G_LSHR:
    case Op.G_ASHR:
    case Op.G_PTR_ADD:
      return laneFault(instr);
    case Op.G_SELECT:
      return instr.typeAt(1).isVector ? laneFault(instr) : undefined;
    case Op.G_LOAD:
    case Op.G_STORE:
    case Op.G_SEXTLOAD:
    case Op.G_ZEXTLOAD:
      if (!instr.typeAt(1).isPointer) return "the address must be a pointer";
      if (instr.memory[0].bits === 0) return "the access must have a size";
      return unless(instr.memory[0].bits <= ((instr.typeAt(0).size + 7) & ~7), "the access is wider than the value");
    case Op.G_MERGE_VALUES:
    case Op.G_BUILD_VECTOR:
    case Op.G_CONCAT_VECTORS:
      return partsFault(instr, 1, instr.numExplicit, 0);
    case Op.G_UNMERGE_VALUES:
      return ops.length > numDefs ? partsFault(instr, 0, numDefs, numDefs) : "it needs a source";
    case Op.G_SHUFFLE_VECTOR: {
      const mask = instr.operand(3, "mask").value;
      const fits = mask.length === instr.typeAt(0).lanes && mask.every((lane) => lane < 2 * instr.typeAt(1).lanes);
      return unless(fits, "the mask must name a source lane for each lane of the result");
    }
    case Op.G_EXTRACT_VECTOR_ELT:
      return unless(instr.typeAt(1).isVector, "the source must be a vector");
    case Op.G_INSERT_VECTOR_ELT:
      return unless(instr.typeAt(0).isVector, "the result must be a vector");
    case Op.G_EXTRACT:
      return unless(
        instr.imm(2) >= 0n && instr.imm(2) <= instr.typeAt(1).size - instr.typeAt(0).size,
        "the part must lie within the whole",
      );
    case Op.G_INSERT:
      return unless(
        instr.imm(3) >= 0n && instr.imm(3) <= instr.typeAt(0).size - instr.typeAt(1).size,
        "the part must lie within the whole",
      );
    case Op.G_BR:
    case Op.G_BRCOND:
      return unless(ops[instr.numExplicit - 1].kind === "block", "it must name a block");
    case Op.G_INTRINSIC:
    case Op.G_INTRINSIC_W_SIDE_EFFECTS:
    case Op.G_INTRINSIC_CONVERGENT:
    case Op.G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS:
      return unless(instr.intrinsic !== null, "the first operand after the results must be an intrinsic");
    default:
      return undefined;
  }
}

function laneFault(instr: Instr): string | undefined {
  return unless(instr.typeAt(0).lanes === instr.typeAt(1).lanes, "both types must have the same number of lanes");
}

function partsFault(instr: Instr, from: number, to: number, whole: number): string | undefined {
  if (to - from < 2) return "it needs at least two parts";
  const { type } = instr.reg(from);
  for (let i = from; i < to; i++) if (instr.reg(i).type !== type) return "the parts must have one type";
  return unless(type.size * (to - from) === instr.reg(whole).type.size, "the parts must add up to the whole");
}
