/** The search for an address mode: base + index * scale + symbol + displacement, in a segment. */
import {
  imm,
  NO_REGISTER,
  Op,
  phys,
  sourceOf,
  symbol,
  type ComplexHook,
  type DeferredOperand,
  type Instr,
  type MachineFunction,
  type Operand,
  type SymbolReference,
  type VReg,
} from "tdsel/runtime";

/** Deeper sums are left to be computed, so that the search takes constant time. */
const MAX_DEPTH = 5;
/** The small code model leaves this much room around every symbol. */
const MAX_SYMBOL_OFFSET = 1 << 24;
/** This leaves room for the offset of a frame slot, which is added later. */
const MAX_DISPLACEMENT = 1 << 30;

const RIP = phys("rip");
const SEGMENTS: Readonly<Record<number, Operand>> = { 256: phys("gs"), 257: phys("fs"), 258: phys("ss") };
const SCALES: readonly Operand[] = Array.from({ length: 9 }, (_, scale) => imm(scale));
const ZERO = SCALES[0];

class Address {
  base: Operand | null = null;
  index: VReg | null = null;
  scale = 1;
  displacement = 0;
  symbol: SymbolReference | null = null;

  constructor(private readonly fn: MachineFunction) {}

  /** Adds a term. If that fails, nothing has changed. */
  add(term: VReg, depth: number): boolean {
    const { def } = sourceOf(term);
    if (def && depth < MAX_DEPTH && this.fold(def, depth + 1)) return true;
    if (this.base) return this.addIndex(term, 1);
    this.base = term;
    return true;
  }

  private fold(def: Instr, depth: number): boolean {
    switch (def.opcode) {
      case Op.G_CONSTANT:
        return this.displace(Number(def.imm(1)));
      case Op.G_PTR_ADD:
      case Op.G_ADD:
        return this.addBoth(def.reg(1), def.reg(2), depth);
      case Op.G_SHL:
        return this.addIndex(def.reg(1), 2 ** factorOf(def));
      case Op.G_MUL:
        return this.addIndex(def.reg(1), factorOf(def));
      case Op.G_FRAME_INDEX:
        if (this.base) return false;
        this.base = def.ops[1];
        return true;
      case Op.G_GLOBAL_VALUE:
      case Op.G_CONSTANT_POOL:
        return this.addSymbol(def.operand(1, "symbol").value);
      default:
        return false;
    }
  }

  /** Tries to fold both sides, and then each side beside the other as a plain register. */
  private addBoth(left: VReg, right: VReg, depth: number): boolean {
    const { base, index, scale, displacement, symbol: named } = this;
    for (let attempt = 0; attempt < 3; attempt++) {
      const [first, second] = [attempt === 0 ? depth : MAX_DEPTH, attempt < 2 ? depth : MAX_DEPTH];
      if (this.add(left, first) && this.add(right, second)) return true;
      Object.assign(this, { base, index, scale, displacement, symbol: named });
    }
    return false;
  }

  private addIndex(index: VReg, scale: number): boolean {
    if (this.index || this.base === RIP || (scale !== 1 && scale !== 2 && scale !== 4 && scale !== 8)) return false;
    this.index = index;
    this.scale = scale;
    return true;
  }

  private displace(bytes: number): boolean {
    const total = this.displacement + bytes;
    if (this.symbol ? !this.isNearSymbol(total) : Math.abs(total) >= MAX_DISPLACEMENT) return false;
    this.displacement = total;
    return true;
  }

  /** The kernel's first symbol may have the lowest address that 32 bits can give. */
  private isNearSymbol(offset: number): boolean {
    return Math.abs(offset) < MAX_SYMBOL_OFFSET && (offset >= 0 || this.fn.subtarget.codeModel !== "kernel");
  }

  private addSymbol(named: SymbolReference): boolean {
    if (this.symbol || !this.isNearSymbol(this.displacement)) return false;
    const { subtarget, module } = this.fn;
    const declared = named.kind === "global" ? module.global(named.base) : undefined;
    const is64Bit = subtarget.has("64bit-mode");
    if (declared?.isThreadLocal || (is64Bit && declared?.isLocal === false)) return false;
    if (subtarget.positionIndependent) {
      if (!is64Bit || this.base || this.index) return false;
      this.base = RIP;
    }
    this.symbol = named;
    return true;
  }
}

function factorOf(def: Instr): number {
  const amount = sourceOf(def.reg(2)).def;
  return amount?.opcode === Op.G_CONSTANT ? Number(amount.imm(1)) : NaN;
}

/** The stack pointer cannot be an index. */
function asIndex(index: VReg): DeferredOperand {
  return (builder) => {
    const regClass = builder.fn.target.registers.class(`gr${index.type.bits}_nosp`);
    index.regClass ??= regClass;
    if (regClass.includes(index.regClass)) return index;
    const copy = builder.fn.cloneReg(index);
    copy.regClass = regClass;
    return builder.copy(copy, index);
  };
}

export const matchAddress: ComplexHook = ({ fn }, pointer) => {
  if (pointer.kind !== "vreg") return null;
  const address = new Address(fn);
  address.add(pointer, 0);
  const { base, index, scale, displacement, symbol: named } = address;
  const segment = pointer.type.addressSpace === 0 ? undefined : SEGMENTS[pointer.type.addressSpace];
  // A frame slot's offset cannot be added to a symbol.
  if (named && base?.kind === "symbol") return [pointer, SCALES[1], NO_REGISTER, ZERO, segment ?? NO_REGISTER];
  const offset = displacement === 0 ? ZERO : imm(displacement);
  return [
    base ?? (named && !index && pointer.type.bits === 64 ? RIP : NO_REGISTER),
    SCALES[scale],
    index ? asIndex(index) : NO_REGISTER,
    named ? symbol(named.kind, named.base, named.offset + BigInt(displacement)) : offset,
    segment ?? NO_REGISTER,
  ];
};
