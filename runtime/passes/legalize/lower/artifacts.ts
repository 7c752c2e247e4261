/** Lowerings of the instructions that rearrange bits, into shifts and logic or into operations on single lanes. */
import { lowMask } from "../../../mir/integers.js";
import { constantOf } from "../../../mir/constants.js";
import type { Instr } from "../../../mir/instr.js";
import { Op } from "../../../mir/opcodes.js";
import type { VReg } from "../../../mir/operands.js";
import { scalar, type LLT } from "../../../mir/types.js";
import { Extension, extensionOf, isJoin, partBitsOf } from "../artifacts.js";
import type { Rewriter } from "../rewriter.js";
import { fewerElements } from "../steps/lanes.js";
import { narrow } from "../steps/narrow.js";
import { widen } from "../steps/widen.js";

function laneIndex(b: Rewriter, lane: number): VReg {
  return b.constant(b.fn.subtarget.pointerType().shape, lane);
}

export function lowerArtifact(b: Rewriter, instr: Instr): boolean {
  b.dissolving = instr;
  const value = instr.numDefs === 1 ? replacementOf(b, instr) : null;
  b.dissolving = null;
  return value !== null && b.finish(instr, value);
}

function replacementOf(b: Rewriter, instr: Instr): VReg | null {
  const result = instr.reg(0);
  const { type } = result;
  const byLanes = (): VReg => b.gatherPieces(result, 0, type.size, type, type.element);
  switch (instr.opcode) {
    case Op.G_IMPLICIT_DEF:
      return b.constant(type, 0);
    case Op.G_CONSTANT:
      return type.isPointer ? b.unary(Op.G_INTTOPTR, type, b.constant(type.shape, instr.imm(1))) : null;
    case Op.G_FCONSTANT:
      return b.constant(type, instr.imm(1));
    case Op.G_ZEXT:
    case Op.G_SEXT: {
      const source = instr.reg(1);
      const extension = extensionOf(instr.opcode) ?? Extension.Any;
      return b.extendInPlace(b.unary(Op.G_ANYEXT, type, source), source.type.bits, extension);
    }
    case Op.G_ANYEXT:
      return b.isLegalFor(Op.G_ZEXT, type, instr.typeAt(1)) ? b.unary(Op.G_ZEXT, type, instr.reg(1)) : null;
    case Op.G_TRUNC:
      return b.isLegalFor(Op.G_UNMERGE_VALUES, type, instr.typeAt(1)) && !type.isVector
        ? b.parts(instr.reg(1), type)[0]
        : null;
    case Op.G_MERGE_VALUES: {
      const bits = b.assemble(result, 0, type.size, type.shape, Extension.Any, partBitsOf(instr));
      return type.isPointer ? b.unary(Op.G_INTTOPTR, type, bits) : bits;
    }
    case Op.G_BUILD_VECTOR:
      return insertLanes(b, instr, type);
    case Op.G_BUILD_VECTOR_TRUNC:
    case Op.G_CONCAT_VECTORS:
    case Op.G_EXTRACT_SUBVECTOR:
      return byLanes();
    case Op.G_EXTRACT:
      return b.read(instr.reg(1), Number(instr.imm(2)), type);
    case Op.G_BITCAST:
      return b.read(instr.reg(1), 0, type);
    case Op.G_SPLAT_VECTOR: {
      const lane = b.resize(instr.reg(1), type.element, Extension.Any);
      return b.join(type, type.lanes, () => lane);
    }
    default:
      return null;
  }
}

/**
 * Freezes in a scalar type for which that is legal. A target that has none gets the operand, as selection would give it:
 * a register holds one value even if that stands for poison, and only an undefined part has no register.
 */
export function lowerFreeze(b: Rewriter, instr: Instr): boolean {
  const source = instr.reg(1);
  const { type } = source;
  const legal = [8, 16, 32, 64].map(scalar).filter((each) => b.isLegalFor(Op.G_FREEZE, each));
  if (legal.length > 0 && !type.isPointer && !legal.includes(type)) {
    if (type.isVector) return fewerElements(b, instr, 0, 1);
    const wider = legal.find(({ bits }) => bits > type.bits);
    return wider ? widen(b, instr, 0, wider) : narrow(b, instr, 0, legal[legal.length - 1]);
  }
  const parts = source.def && isJoin(source.def.opcode) ? (source.def.ops.slice(1) as VReg[]) : [];
  if (!source.def || !parts.some((part) => b.isTransparent(part) && constantOf(part) === undefined))
    return b.finish(instr, source);
  return b.finish(
    instr,
    b.op(source.def.desc, source.type, ...parts.map((part) => b.unary(Op.G_FREEZE, part.type, part))),
  );
}

function insertLanes(b: Rewriter, instr: Instr, type: LLT): VReg {
  let value = b.undef(type);
  for (let i = 0; i < type.lanes; i++) {
    const lane = instr.reg(1 + i);
    if (lane.def?.opcode !== Op.G_IMPLICIT_DEF)
      value = b.op(Op.G_INSERT_VECTOR_ELT, type, value, lane, laneIndex(b, i));
  }
  return value;
}

/** `sources` are the value that is taken apart, in equal pieces. */
export function lowerUnmerge(b: Rewriter, instr: Instr, sources: readonly VReg[]): true {
  const { type } = instr.reg(0);
  const each = sources[0].type.size / type.size;
  sources.forEach((source, index) => {
    const { element, bits, isVector, isPointer, shape } = source.type;
    const extract = (lane: number): VReg => b.op(Op.G_EXTRACT_VECTOR_ELT, element, source, laneIndex(b, lane));
    const integer = isPointer ? b.unary(Op.G_PTRTOINT, shape, source) : source;
    for (let i = 0; i < each; i++) {
      const result = instr.reg(index * each + i);
      if (each === 1) b.replace(result, b.read(source, 0, type));
      else if (isVector && type === element) b.op(Op.G_EXTRACT_VECTOR_ELT, result, source, laneIndex(b, i));
      else if (isVector && type.element === element)
        b.replace(
          result,
          b.join(type, type.lanes, (j) => extract(i * type.lanes + j)),
        );
      else if (isVector)
        b.replace(result, b.read(b.join(source.type, source.type.lanes, extract), i * type.size, type));
      else {
        const low = b.unary(Op.G_TRUNC, scalar(type.size), b.shift(Op.G_LSHR, integer, (i * bits) / each));
        b.replace(result, b.read(low, 0, type));
      }
    }
  });
  return b.finish(instr);
}

export function lowerInsert(b: Rewriter, instr: Instr): true {
  const [outer, inner] = [instr.reg(1), instr.reg(2)];
  const { type } = outer;
  const { size } = inner.type;
  const offset = Number(instr.imm(3)) * (instr.opcode === Op.G_INSERT ? 1 : type.bits);
  if (type.isVector && offset === 0 && outer.def?.opcode === Op.G_IMPLICIT_DEF)
    return b.finish(instr, b.read(inner, 0, type));
  if (type.isVector && offset % type.bits === 0 && size % type.bits === 0) {
    const fits = inner.type.element === type.element && offset % size === 0 && type.size % size === 0;
    const piece = fits ? inner.type : type.element;
    const pieceAt = (at: number): VReg =>
      at >= offset && at < offset + size ? b.read(inner, at - offset, piece) : b.read(outer, at, piece);
    return b.finish(
      instr,
      b.join(type, type.size / piece.size, (i) => pieceAt(i * piece.size)),
    );
  }
  const whole = scalar(type.size);
  const kept = b.binary(Op.G_AND, b.read(outer, 0, whole), ~(lowMask(size) << BigInt(offset)));
  const placed = b.shift(Op.G_SHL, b.slice(inner, 0, size, whole, Extension.Zero), offset);
  return b.finish(instr, b.read(b.binary(Op.G_OR, kept, placed), 0, type));
}
