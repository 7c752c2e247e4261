/** Lowerings of the instructions that rearrange bits, into shifts and logic or into operations on single lanes. */
import { lowMask, Op, scalar, type Instr, type LLT, type VReg } from "../../../mir/index.js";
import { Extension, partBitsOf } from "../artifacts.js";
import type { Rewriter } from "../rewriter.js";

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
    case Op.G_TRUNC:
      return b.isLegalFor(Op.G_UNMERGE_VALUES, type, instr.typeAt(1)) && !type.isVector
        ? b.parts(instr.reg(1), type)[0]
        : null;
    case Op.G_MERGE_VALUES: {
      const bits = b.assemble(result, 0, type.size, type.shape, Extension.Any, partBitsOf(instr));
      return type.isPointer ? b.op(Op.G_INTTOPTR, type, bits) : bits;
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
    const integer = isPointer ? b.op(Op.G_PTRTOINT, shape, source) : source;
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
        const low = b.op(Op.G_TRUNC, scalar(type.size), b.shift(Op.G_LSHR, integer, (i * bits) / each));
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
