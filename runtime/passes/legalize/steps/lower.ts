/** Lowering. The description's `Lowering` rules come first; code serves where the number of instructions varies. */

import { constantOf, Op, scalar, type Instr, type VReg } from "../../../mir/index.js";
import { isJoin } from "../artifacts.js";
import type { Rewriter } from "../rewriter.js";
import { fewerElements } from "./lanes.js";
import { lowerAccess } from "./memory.js";
import { lowerArtifact, lowerInsert, lowerUnmerge } from "../lower/artifacts.js";
import { lowerBitReverse, lowerByteSwap, lowerDivision, lowerLeadingZeros, lowerPopCount } from "../lower/bits.js";
import { lowerFloatClass } from "../lower/float-class.js";
import { lowerBlockOperation, lowerInlineFill } from "../lower/memory-blocks.js";
import { lowerStackOperation, lowerVariableArgument } from "../lower/stack.js";
import { lowerCompress, lowerLaneAccess, lowerShuffle, reduceInPieces } from "../lower/vectors.js";
import { narrow } from "./narrow.js";
import { widen } from "./widen.js";
import type { Outcome } from "./operands.js";

export function lower(b: Rewriter, instr: Instr): boolean {
  if (b.legality.lowerings.apply(instr, b)) return true;
  b.before(instr);
  switch (instr.opcode) {
    case Op.G_LOAD:
    case Op.G_SEXTLOAD:
    case Op.G_ZEXTLOAD:
    case Op.G_STORE:
      return lowerAccess(b, instr);
    case Op.G_UNMERGE_VALUES:
      return lowerUnmerge(b, instr, [instr.reg(instr.numDefs)]);
    case Op.G_INSERT:
    case Op.G_INSERT_SUBVECTOR:
      return lowerInsert(b, instr);
    case Op.G_EXTRACT_VECTOR_ELT:
    case Op.G_INSERT_VECTOR_ELT:
      return lowerLaneAccess(b, instr);
    case Op.G_SHUFFLE_VECTOR:
      return lowerShuffle(b, instr);
    case Op.G_VECTOR_COMPRESS:
      return lowerCompress(b, instr);
    case Op.G_BSWAP:
      return lowerByteSwap(b, instr);
    case Op.G_BITREVERSE:
      return lowerBitReverse(b, instr);
    case Op.G_CTPOP:
      return lowerPopCount(b, instr);
    case Op.G_CTLZ:
      return lowerLeadingZeros(b, instr);
    case Op.G_UDIV:
    case Op.G_UREM:
      return lowerDivision(b, instr);
    case Op.G_IS_FPCLASS:
      return lowerFloatClass(b, instr);
    case Op.G_MEMCPY:
    case Op.G_MEMCPY_INLINE:
    case Op.G_MEMMOVE:
    case Op.G_MEMSET:
      return lowerBlockOperation(b, instr, Infinity);
    case Op.G_INTRINSIC_W_SIDE_EFFECTS:
      return instr.intrinsic === "llvm.memset.inline" && lowerInlineFill(b, instr);
    case Op.G_STACKSAVE:
    case Op.G_STACKRESTORE:
    case Op.G_DYN_STACKALLOC:
      return lowerStackOperation(b, instr);
    case Op.G_VAARG:
      return lowerVariableArgument(b, instr);
    case Op.G_FREEZE:
      return lowerFreeze(b, instr) === true;
    default:
      return instr.desc.traits.crossesLanes && instr.desc.traits.baseOpcode !== null
        ? reduceInPieces(b, instr, null)
        : lowerArtifact(b, instr);
  }
}

/**
 * Freezes in a scalar type for which that is legal. A target that has none gets the operand, as selection would give it:
 * a register holds one value even if that stands for poison, and only an undefined part has no register.
 */
function lowerFreeze(b: Rewriter, instr: Instr): Outcome {
  const source = instr.reg(1);
  const { type } = source;
  const legal = [8, 16, 32, 64].map(scalar).filter((each) => b.isLegalFor(Op.G_FREEZE, each));
  if (legal.length > 0 && !type.isPointer && !legal.includes(type)) {
    if (type.isVector) return fewerElements(b, instr, 0, type.element);
    const wider = legal.find(({ bits }) => bits > type.bits);
    return wider ? widen(b, instr, 0, wider) : narrow(b, instr, 0, legal[legal.length - 1]);
  }
  const parts = source.def && isJoin(source.def.opcode) ? (source.def.ops.slice(1) as VReg[]) : [];
  if (!source.def || !parts.some((part) => b.isTransparent(part) && constantOf(part) === undefined))
    return b.finish(instr, source);
  return b.finish(
    instr,
    b.op(source.def.desc, source.type, ...parts.map((part) => b.op(Op.G_FREEZE, part.type, part))),
  );
}
