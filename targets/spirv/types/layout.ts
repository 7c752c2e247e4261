/** Sizes and offsets in bytes, by the data layout that LLVM gives SPIR-V. */
import { arrayType, BYTE, existsInMemory, pointerType, type Type } from "./type.js";

const WIDEST_SCALAR_ALIGNMENT = 8;

function roundUp(value: number, step: number): number {
  return Math.ceil(value / step) * step;
}

function bytesFor(bits: number): number {
  return 2 ** Math.ceil(Math.log2(Math.ceil(bits / 8)));
}

export class Layout {
  constructor(readonly pointerBits: number) {}

  alignOf(type: Type): number {
    if (type.kind === "array") return this.alignOf(type.element);
    if (type.kind === "struct") return type.isPacked ? 1 : Math.max(1, ...type.members.map((m) => this.alignOf(m)));
    const natural = bytesFor(this.bitsOf(type));
    return type.kind === "int" ? Math.min(natural, WIDEST_SCALAR_ALIGNMENT) : natural;
  }

  /** With the padding at its end. */
  sizeOf(type: Type): number {
    if (type.kind === "array") return type.count * this.sizeOf(type.element);
    const bytes = type.kind === "struct" ? this.offsetOf(type, type.members.length) : this.bitsOf(type) / 8;
    return roundUp(bytes, this.alignOf(type));
  }

  /** Where a composite's part starts; one past a struct's last member is where that member ends. */
  offsetOf(type: Type, index: number): number {
    if (type.kind !== "struct") return "element" in type ? index * this.sizeOf(type.element) : 0;
    let offset = 0;
    for (const [position, member] of type.members.entries()) {
      if (!type.isPacked) offset = roundUp(offset, this.alignOf(member));
      if (position === index) break;
      offset += this.sizeOf(member);
    }
    return offset;
  }

  /** What a variable of this type is declared as: itself, or as many bytes if SPIR-V lacks it. */
  storageOf(type: Type): Type {
    const stored = expressible(type);
    return existsInMemory(stored) ? stored : arrayType(Math.max(1, this.sizeOf(type)), BYTE);
  }

  pointerToStorage(type: Type, space: number): Type {
    return pointerType(this.storageOf(type), space);
  }

  private bitsOf(type: Type): number {
    if (type.kind === "vector") return type.count * this.bitsOf(type.element);
    return "bits" in type ? type.bits : this.pointerBits;
  }
}

/** A pointer to something that SPIR-V lacks becomes a pointer to bytes. */
export function expressible(type: Type): Type {
  if (type.kind !== "pointer") return type;
  const pointee = expressible(type.pointee);
  return pointerType(existsInMemory(pointee) ? pointee : BYTE, type.space);
}
