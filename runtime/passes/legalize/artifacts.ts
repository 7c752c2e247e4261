/**
 * Artifacts are the instructions that only name or rearrange bits. A step that changes a type defines the old result
 * with one, later steps look through it, and it dies unless an instruction that is legal reads it.
 */
import { constantOf, Op, opcodeTest, type Instr, type VReg } from "../../mir/index.js";

/** What fills the bits above a value. */
export enum Extension {
  Any,
  Zero,
  Sign,
}

export const EXTENSION_OPCODES: readonly Op[] = [Op.G_ANYEXT, Op.G_ZEXT, Op.G_SEXT];

export function extensionOf(opcode: Op): Extension | undefined {
  if (opcode === Op.G_ANYEXT) return Extension.Any;
  if (opcode === Op.G_ZEXT) return Extension.Zero;
  return opcode === Op.G_SEXT ? Extension.Sign : undefined;
}

const JOINS = [Op.G_MERGE_VALUES, Op.G_BUILD_VECTOR, Op.G_BUILD_VECTOR_TRUNC, Op.G_CONCAT_VECTORS];
const LITERALS = [Op.G_CONSTANT, Op.G_FCONSTANT, Op.G_IMPLICIT_DEF];
const VIEWS = [Op.G_TRUNC, Op.G_BITCAST, Op.G_EXTRACT, Op.G_EXTRACT_SUBVECTOR, ...EXTENSION_OPCODES];

export const isArtifactOpcode = opcodeTest([...JOINS, ...LITERALS, ...VIEWS]);

/** Whether an opcode lays its operands side by side. */
export function isJoin(opcode: Op): boolean {
  return JOINS.includes(opcode);
}

/** The width of the pieces that a join, or a truncation of lanes, lays side by side. */
export function partBitsOf(def: Instr): number {
  const { type } = def.reg(0);
  return def.opcode === Op.G_MERGE_VALUES || def.opcode === Op.G_CONCAT_VECTORS ? def.reg(1).type.size : type.bits;
}

/** The value that `parts` are all the parts of, in order. */
export function wholeOf(parts: readonly VReg[]): VReg | null {
  const { def } = parts[0];
  if (def?.opcode !== Op.G_UNMERGE_VALUES || def.numDefs !== parts.length) return null;
  return parts.every((part, i) => part === def.ops[i]) ? def.reg(def.numDefs) : null;
}

/** Whether one look at its definition shows that each lane of a value is extended from `width` bits. */
export function isExtended({ def, type }: VReg, width: number, extension: Extension): boolean {
  const isSigned = extension === Extension.Sign;
  const zerosFrom = isSigned ? width - 1 : width;
  switch (def?.opcode) {
    case Op.G_ICMP:
    case Op.G_FCMP:
      return type.isVector ? isSigned : zerosFrom >= 1;
    case Op.G_ZEXTLOAD:
      return !type.isVector && def.memory.length > 0 && def.memory[0].bits <= zerosFrom;
    case Op.G_SEXTLOAD:
      return !type.isVector && def.memory.length > 0 && isSigned && def.memory[0].bits <= width;
    case Op.G_ASSERT_ZEXT:
      return Number(def.imm(2)) <= zerosFrom;
    case Op.G_ASSERT_SEXT:
    case Op.G_SEXT_INREG:
      return isSigned && Number(def.imm(2)) <= width;
    case Op.G_AND:
      return (constantOf(def.ops[2]) ?? -1n) >> BigInt(zerosFrom) === 0n;
    default:
      return false;
  }
}
