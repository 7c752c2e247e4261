/** Lowering. The description's `Lowering` rules come first; code serves where the number of instructions varies. */

import type { Instr } from "../../../mir/instr.js";
import { Op } from "../../../mir/opcodes.js";
import type { Rewriter } from "../rewriter.js";
import { lowerAccess } from "../steps/memory.js";
import { lowerArtifact, lowerFreeze, lowerInsert, lowerUnmerge } from "./artifacts.js";
import { lowerBitReverse, lowerByteSwap, lowerDivision, lowerLeadingZeros, lowerPopCount } from "./bits.js";
import { lowerFloatClass } from "./float-class.js";
import { lowerBlockOperation, lowerInlineFill } from "./memory-blocks.js";
import { lowerStackOperation, lowerVariableArgument } from "./stack.js";
import { lowerCompress, lowerLaneAccess, lowerShuffle, REDUCTIONS, reduceInPieces } from "./vectors.js";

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
    case Op.G_ATOMIC_CMPXCHG_WITH_SUCCESS: {
      const old = b.op(Op.G_ATOMIC_CMPXCHG, instr.typeAt(0), ...instr.ops.slice(2));
      (old.def as Instr).memory = instr.memory;
      return b.finish(instr, old, b.icmp("eq", old, instr.reg(3), instr.typeAt(1)));
    }
    case Op.G_FREEZE:
      return lowerFreeze(b, instr);
    case Op.G_PREFETCH:
    case Op.G_INVOKE_REGION_START:
      return b.finish(instr);
    default:
      return REDUCTIONS.has(instr.opcode) ? reduceInPieces(b, instr, null) : lowerArtifact(b, instr);
  }
}
