/**
 * Digs a range of bits out of any value. It looks through the artifacts that define the value down to the registers
 * that hold those bits, so a value of an illegal type is never needed. Lane 0 of a vector has its lowest bits.
 */
import { Builder, imm, lowMask, Op, scalar, vector } from "../../mir/index.js";
import type { Instr, LLT, MachineFunction, VReg } from "../../mir/index.js";
import { Extension, EXTENSION_OPCODES, extensionOf, isArtifactOpcode, isExtended, partBitsOf } from "./artifacts.js";
import { legalityOf, type Legality } from "./legality.js";
import type { ActionName } from "./tables.js";

interface Split {
  readonly parts: readonly VReg[];
  readonly earlier: Split | null;
}

export class BitResolver extends Builder {
  readonly legality: Legality;
  /** The artifact that a step is taking apart, which is looked through even if it is legal. */
  dissolving: Instr | null = null;
  /** The vector truncations that stand for widened lanes. Other vector casts are ordinary operations. */
  protected widenedLanes: Set<Instr> | undefined;
  /** Where the range starts in the operand that `holder` returned. */
  protected heldAt = 0;
  private splits: Map<VReg, Split> | undefined;

  constructor(fn: MachineFunction) {
    super(fn);
    this.legality = legalityOf(fn.subtarget);
  }

  actionFor(opcode: Op, ...types: LLT[]): ActionName {
    return this.legality.actionFor(this.fn, opcode, types);
  }

  isLegalFor(opcode: Op, ...types: LLT[]): boolean {
    return this.legality.actionFor(this.fn, opcode, types) === "legal";
  }

  /** Whether an instruction only rearranges bits, and so is left alone until it is known to be needed. */
  isArtifact(instr: Instr): boolean {
    if (!isArtifactOpcode(instr.opcode)) return false;
    if (!(instr.ops[0] as VReg).type?.isVector) return true;
    return (
      (instr.opcode !== Op.G_TRUNC && extensionOf(instr.opcode) === undefined) || this.widenedLanes?.has(instr) === true
    );
  }

  /** Whether the bits of a value are found elsewhere. A legal bitcast of a computed value is as good as its source. */
  isTransparent({ def }: VReg): boolean {
    if (!def || !this.isArtifact(def)) return false;
    if (def.opcode !== Op.G_BITCAST || def === this.dissolving || !this.legality.accepts(def, this.fn)) return true;
    return this.isTransparent(def.reg(1));
  }

  /** An operation whose result has the type of its first operand; a number stands for a constant of that type. */
  binary(opcode: Op, left: VReg, right: VReg | bigint | number): VReg {
    return this.op(opcode, left.type, left, typeof right === "object" ? right : this.constant(left.type, right));
  }

  shift(opcode: Op, value: VReg, amount: number): VReg {
    return amount === 0 ? value : this.binary(opcode, value, amount);
  }

  /** Fills the bits of each lane from `width` up. */
  extendInPlace(value: VReg, width: number, extension: Extension): VReg {
    if (extension === Extension.Any || width >= value.type.bits) return value;
    if (extension === Extension.Zero) return this.binary(Op.G_AND, value, lowMask(width));
    return this.op(Op.G_SEXT_INREG, value.type, value, imm(width));
  }

  /** `width` bits of `value` from `offset` on, extended to `type`, which is no vector. */
  slice(value: VReg, offset: number, width: number, type: LLT, extension: Extension): VReg {
    for (;;) {
      if (value.type === type && offset === 0 && (extension === Extension.Any || width === type.bits)) return value;
      const { def } = value;
      if (def?.opcode === Op.G_TRUNC && !value.type.isVector) {
        value = def.reg(1);
        continue;
      }
      if (!def || !isArtifactOpcode(def.opcode) || !this.isTransparent(value)) break;
      const holder = this.holder(def, offset, width);
      if (!holder) {
        if (type.isPointer) return this.pointerFrom(value, offset, type);
        return this.sliceArtifact(def, offset, width, type, extension);
      }
      value = holder;
      offset = this.heldAt;
    }
    if (value.type.isVector) return this.sliceVector(value, offset, width, type, extension);
    if (type.isPointer) return this.pointerFrom(value, offset, type);
    if (offset === 0 && !value.type.isPointer) return this.fit(value, width, type, extension);
    return this.sliceScalar(value, offset, width, type, extension);
  }

  /** Puts a range together from pieces that end at multiples of `step`. */
  assemble(value: VReg, offset: number, width: number, type: LLT, extension: Extension, step: number): VReg {
    let result: VReg | null = null;
    for (let done = 0; done < width;) {
      const size = Math.min(width - done, step - ((offset + done) % step));
      const isTop = done + size === width;
      const fill = !isTop ? Extension.Zero : width === type.bits ? Extension.Any : extension;
      const piece = this.shift(Op.G_SHL, this.slice(value, offset + done, size, type, fill), done);
      result = result ? this.binary(Op.G_OR, result, piece) : piece;
      done += size;
    }
    return result as VReg;
  }

  /** The operand of an artifact that has the whole range, if one does. */
  protected holder(def: Instr, offset: number, width: number): VReg | null {
    this.heldAt = offset;
    switch (def.opcode) {
      case Op.G_CONSTANT:
      case Op.G_FCONSTANT:
      case Op.G_IMPLICIT_DEF:
        return null;
      case Op.G_BITCAST:
        return def.reg(1);
      case Op.G_EXTRACT:
      case Op.G_EXTRACT_SUBVECTOR:
        this.heldAt += Number(def.imm(2)) * (def.opcode === Op.G_EXTRACT ? 1 : def.reg(0).type.bits);
        return def.reg(1);
      case Op.G_ANYEXT:
      case Op.G_ZEXT:
      case Op.G_SEXT:
        return offset + width <= def.reg(1).type.bits ? def.reg(1) : null;
    }
    const step = partBitsOf(def);
    const index = Math.floor(offset / step);
    this.heldAt = offset % step;
    if (this.heldAt + width > step) return null;
    if (def.opcode !== Op.G_TRUNC) return def.reg(1 + index);
    this.heldAt += index * def.reg(1).type.bits;
    return def.reg(1);
  }

  /** Gives each lane of a computed value another width; `width` of its bits count. */
  protected fit(value: VReg, width: number, type: LLT, extension: Extension): VReg {
    const have = value.type.bits;
    if (width === type.bits) extension = Extension.Any;
    const isClean = extension === Extension.Any || width === have || isExtended(value, width, extension);
    if (have > type.bits) value = this.op(Op.G_TRUNC, type, value);
    else if (have < type.bits) value = this.op(isClean ? EXTENSION_OPCODES[extension] : Op.G_ANYEXT, type, value);
    return isClean ? value : this.extendInPlace(value, width, extension);
  }

  /** One of the equal parts of a computed value. All share one `G_UNMERGE_VALUES`, which follows the definition. */
  protected part(value: VReg, type: LLT, index: number): VReg {
    const known = this.splits?.get(value) ?? null;
    let split = known;
    while (split !== null && split.parts[0].type !== type) split = split.earlier;
    if (split?.parts[index]?.def) return split.parts[index];
    const { block, position, line, trailer } = this;
    if (value.def) this.after(value.def);
    // Lowering this unmerge may read the parts of a legal one, which must therefore come first.
    while (this.position && this.isLegalUnmergeOf(value, this.position)) this.position = this.position.next;
    const parts = this.unmerge(type, value);
    (this.splits ??= new Map()).set(value, { parts, earlier: known });
    this.at(block, position);
    this.line = line;
    this.trailer = trailer;
    return parts[index];
  }

  private isLegalUnmergeOf(value: VReg, instr: Instr): boolean {
    const isUnmerge = instr.opcode === Op.G_UNMERGE_VALUES && instr.ops[instr.numDefs] === value;
    return isUnmerge && this.isLegalFor(Op.G_UNMERGE_VALUES, instr.typeAt(0), value.type);
  }

  protected canUnmerge(whole: LLT, part: LLT): boolean {
    if (whole.size <= part.size || whole.size % part.size !== 0) return false;
    const action = this.actionFor(Op.G_UNMERGE_VALUES, part, whole);
    return action === "legal" || action === "custom";
  }

  private pointerFrom(value: VReg, offset: number, type: LLT): VReg {
    return this.op(Op.G_INTTOPTR, type, this.slice(value, offset, type.bits, type.shape, Extension.Any));
  }

  private sliceScalar(value: VReg, offset: number, width: number, type: LLT, extension: Extension): VReg {
    const inPart = offset % type.bits;
    if (inPart + width <= type.bits && this.canUnmerge(value.type, type)) {
      return this.slice(this.part(value, type, (offset - inPart) / type.bits), inPart, width, type, extension);
    }
    if (value.type.isPointer) value = this.op(Op.G_PTRTOINT, value.type.shape, value);
    const { bits } = value.type;
    if (offset === 0) return this.fit(value, width, type, extension);
    if (extension === Extension.Sign && width < type.bits) {
      const signed = this.fit(value, offset + width, value.type, extension);
      return this.fit(this.binary(Op.G_ASHR, signed, offset), bits, type, extension);
    }
    return this.fit(this.binary(Op.G_LSHR, value, offset), offset + width === bits ? bits : width, type, extension);
  }

  private sliceVector(value: VReg, offset: number, width: number, type: LLT, extension: Extension): VReg {
    const { bits, size, element } = value.type;
    if ((offset % bits) + width <= bits) {
      return this.slice(this.part(value, element, Math.floor(offset / bits)), offset % bits, width, type, extension);
    }
    if (type.isPointer) return this.pointerFrom(value, offset, type);
    for (const wider of new Set([width, type.bits, size])) {
      const view = size % wider === 0 && (offset % wider) + width <= wider && vector(size / wider, scalar(wider));
      if (view && this.isLegalFor(Op.G_BITCAST, view, value.type)) {
        const cast = this.op(Op.G_BITCAST, view, value);
        const lane = view.isVector ? this.part(cast, view.element, Math.floor(offset / wider)) : cast;
        return this.sliceScalar(lane, offset % wider, width, type, extension);
      }
    }
    if (
      width === type.bits &&
      offset % bits === 0 &&
      width % bits === 0 &&
      this.isLegalFor(Op.G_MERGE_VALUES, type, element)
    ) {
      const lane = (i: number): VReg => this.slice(value, offset + i * bits, bits, element.shape, Extension.Any);
      return this.merge(
        type,
        Array.from({ length: width / bits }, (_, i) => lane(i)),
      );
    }
    return this.assemble(value, offset, width, type, extension, bits);
  }

  /** For a range that no single operand of the artifact has. */
  private sliceArtifact(def: Instr, offset: number, width: number, type: LLT, extension: Extension): VReg {
    if (def.opcode === Op.G_IMPLICIT_DEF)
      return extension === Extension.Any ? this.undef(type) : this.constant(type, 0);
    if (def.opcode === Op.G_CONSTANT || def.opcode === Op.G_FCONSTANT) {
      const bits = offset === 0 ? def.imm(1) : def.imm(1) >> BigInt(offset);
      // Where the upper bits are free, those of the sign keep a small negative number small, and zeros keep a truth.
      const isUnsigned = extension === Extension.Zero || (extension === Extension.Any && width === 1);
      return this.constant(type, isUnsigned ? BigInt.asUintN(width, bits) : BigInt.asIntN(width, bits));
    }
    const own = extensionOf(def.opcode);
    if (own !== undefined) return this.sliceExtension(def.reg(1), own, offset, width, type, extension);
    const value = def.reg(0);
    const step = partBitsOf(def);
    const isWorthMerging = type.bits > step && type.bits % step === 0 && (width === type.bits || step >= 32);
    if (!isWorthMerging) return this.assemble(value, offset, width, type, extension, step);
    const parts: VReg[] = [];
    const partType = scalar(step);
    for (let done = 0; done < type.bits; done += step) {
      if (done < width) parts.push(this.slice(value, offset + done, Math.min(step, width - done), partType, extension));
      else if (done - step >= width) parts.push(parts[parts.length - 1]);
      else parts.push(this.filling(value, offset + width - 1, partType, extension));
    }
    return this.merge(type, parts);
  }

  private sliceExtension(
    source: VReg,
    own: Extension,
    offset: number,
    width: number,
    type: LLT,
    asked: Extension,
  ): VReg {
    const inside = source.type.bits - offset;
    const fill = own === Extension.Any ? asked : own;
    const extended =
      inside > 0
        ? this.slice(source, offset, inside, type, fill)
        : this.filling(source, offset + inside - 1, type, fill);
    return fill === Extension.Sign && asked === Extension.Zero ? this.extendInPlace(extended, width, asked) : extended;
  }

  /** What extends a range that ends with bit `top` of `value`. */
  protected filling(value: VReg, top: number, type: LLT, extension: Extension): VReg {
    if (extension === Extension.Sign) return this.slice(value, top, 1, type, extension);
    return extension === Extension.Zero ? this.constant(type, 0) : this.undef(type);
  }
}
