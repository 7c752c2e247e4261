/** Erases dead instructions, and tells the debug instructions that read them where else the bits are. */
import { isJoin, partBitsOf } from "./artifacts.js";
import {
  describedBits,
  describeInPieces,
  imm,
  narrowDescription,
  NO_REGISTER,
  Op,
  Property,
  regOf,
} from "../../mir/index.js";
import type { Instr, MachineFunction, ValuePiece, VReg } from "../../mir/index.js";

/** The widest constant that a debug instruction takes. */
const CONSTANT_BITS = 64;

/** Erases an instruction that only debug instructions read. They keep constants, or the registers that have the bits. */
export function eraseDead(fn: MachineFunction, instr: Instr): true {
  const result = instr.reg(0);
  const pieces = mayHaveDebugUser(result) ? piecesOf(instr) : null;
  if (pieces) {
    // What a target's annotation says of this register need not hold of another with the same bits.
    for (const user of result.users().filter(({ opcode }) => opcode < Op.FirstTargetOpcode)) {
      narrowDescription(fn, user, result.type.size);
      const [{ source, bits }] = pieces;
      if (bits < describedBits(fn, user)) describeInPieces(fn, user, pieces);
      else user.ops.forEach((op, i) => regOf(op) === result && fn.setOperand(user, i, source));
    }
  }
  fn.erase(instr);
  return true;
}

/** Where the bits of a result are, lowest first; null if the instruction computes them. */
function piecesOf(instr: Instr): ValuePiece[] | null {
  const { size, isVector } = instr.reg(0).type;
  if (isJoin(instr.opcode)) return instr.ops.slice(1).map((source) => ({ source, bits: partBitsOf(instr) }));
  switch (instr.opcode) {
    case Op.G_CONSTANT:
    case Op.G_FCONSTANT:
      return constantPieces(instr.imm(1), size);
    case Op.G_BITCAST:
      return [{ source: instr.reg(1), bits: size }];
    case Op.G_TRUNC:
      return isVector ? null : [{ source: instr.reg(1), bits: size }];
    case Op.G_EXTRACT:
    case Op.G_EXTRACT_SUBVECTOR:
      return instr.imm(2) === 0n ? [{ source: instr.reg(1), bits: size }] : null;
    case Op.G_ANYEXT:
    case Op.G_SEXT:
    case Op.G_ZEXT: {
      const source = instr.reg(1);
      const rest = size - source.type.size;
      const above = instr.opcode === Op.G_ZEXT ? constantPieces(0n, rest) : [{ source: NO_REGISTER, bits: rest }];
      return isVector ? null : [{ source, bits: source.type.size }, ...above];
    }
    default:
      return null;
  }
}

function constantPieces(value: bigint, size: number): ValuePiece[] {
  const pieces: ValuePiece[] = [];
  for (let offset = 0; offset < size; offset += CONSTANT_BITS) {
    const bits = Math.min(CONSTANT_BITS, size - offset);
    pieces.push({ source: imm(BigInt.asIntN(bits, value >> BigInt(offset))), bits });
  }
  return pieces;
}

/** Asking for the users would search each former one's operands, and a phi may have thousands. */
function mayHaveDebugUser({ lastUser, earlierUsers }: VReg): boolean {
  for (let list = earlierUsers; list !== null; list = list.earlier) if (list.user.has(Property.Debug)) return true;
  return lastUser !== null && lastUser.has(Property.Debug);
}
