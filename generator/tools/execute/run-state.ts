/** The values of a concrete run, and how its undefined bits are filled. */
import { fractionBitsOf } from "../../../runtime/analysis/float-formats.js";
import { integer, lowMask, Op, regOf, scalar } from "../../../runtime/mir/index.js";
import type { Instr, LLT, Operand, VReg } from "../../../runtime/mir/index.js";
import { valueFrom, type Contents } from "../prove/semantics/contents.js";
import { World } from "../prove/semantics/world.js";
import { Draws } from "../prove/solve/sampling.js";
import { constant, mix, TRUE, type Term } from "../prove/terms/term.js";
import { noise, REGISTER_BITS, type Inputs } from "./inputs.js";
import { Memory, Misbehaviour } from "./memory.js";
import type { Program } from "./program.js";
import { nameOfInput, PhysicalRegisters, type Bitwise, type Held, type Reading } from "./registers.js";

export interface RunOptions {
  readonly isSource: boolean;
  /** Chooses the undefined bits: 0 gives zeros and 1 ones. In the source, any but 0 also chooses NaNs. */
  readonly filling: number;
  /** The most instructions to execute. */
  readonly fuel: number;
  /** Poison is then just the bits that the operation gives. */
  readonly ignoresPoison?: boolean;
  /** Hears of each value that a virtual register is given. */
  readonly onValue?: (instr: Instr, reg: VReg, value: Held<bigint>) => void;
}

/** The ABI's promise about a register, which the instruction that reads its copy states. */
export function readingOf(copy: VReg, type: LLT): Reading {
  const { lastUser: user } = copy;
  const isSigned = user?.opcode === Op.G_ASSERT_SEXT;
  return isSigned || user?.opcode === Op.G_ASSERT_ZEXT
    ? { type, extension: [Number(user.imm(2)), isSigned] }
    : { type };
}

export class RunState implements Bitwise<bigint> {
  /** By the id of each virtual register. */
  readonly bits: bigint[];
  readonly poison: bigint[];
  readonly registers: PhysicalRegisters<bigint>;
  readonly memory: Memory;
  /** Whether another filling could give another outcome. */
  hasChosen = false;
  private choices = 0;

  constructor(
    readonly program: Program,
    readonly inputs: Inputs,
    readonly options: RunOptions,
  ) {
    this.bits = new Array<bigint>(program.fn.numRegs).fill(0n);
    this.poison = new Array<bigint>(program.fn.numRegs).fill(0n);
    this.registers = new PhysicalRegisters(this, (root) => program.isKeptByCalls(root));
    this.memory = new Memory(program, inputs, options.isSource);
  }

  slice({ bits, poison }: Held<bigint>, low: number, width: number): Held<bigint> {
    const [by, mask] = [integer(low), lowMask(width)];
    return { bits: (bits >> by) & mask, poison: poison === 0n ? 0n : (poison >> by) & mask, width };
  }

  join(low: Held<bigint>, high: Held<bigint>): Held<bigint> {
    const by = integer(low.width);
    return {
      bits: low.bits | (high.bits << by),
      poison: low.poison | (high.poison << by),
      width: low.width + high.width,
    };
  }

  undefinedBits(width: number): Held<bigint> {
    return { bits: this.choose(width), poison: 0n, width };
  }

  given(name: string, reading: Reading): Held<bigint> {
    const { stackPointer } = this.program;
    const isStack = stackPointer && name === nameOfInput(stackPointer.root, 0);
    if (isStack) this.memory.knowsStack = true;
    return {
      bits: isStack ? BigInt(this.program.map.stackPointer()) : this.inputs.register(name, reading),
      poison: 0n,
      width: REGISTER_BITS,
    };
  }

  choose(width: number): bigint {
    const { filling, isSource } = this.options;
    this.hasChosen = true;
    if (filling < 2) return filling === 0 ? 0n : lowMask(width);
    const number = mix(filling, this.choices++);
    return isSource && filling % 2 === 1 ? new Draws(number).value(width, []) : noise(number, width);
  }

  /** Each use of the source's G_IMPLICIT_DEF may see another value. */
  bitsOf(reg: VReg): bigint {
    const isFickle = this.options.isSource && reg.def?.opcode === Op.G_IMPLICIT_DEF;
    return isFickle ? this.choose(reg.type.size) : this.bits[reg.id];
  }

  held(reg: VReg): Held<bigint> {
    return { bits: this.bitsOf(reg), poison: this.poison[reg.id], width: this.program.typeHeldBy(reg).size };
  }

  define(instr: Instr, reg: VReg, bits: bigint, poison: bigint): void {
    const { ignoresPoison, onValue } = this.options;
    this.bits[reg.id] = bits;
    this.poison[reg.id] = ignoresPoison ? 0n : poison;
    onValue?.(instr, reg, { bits, poison: this.poison[reg.id], width: this.program.typeHeldBy(reg).size });
  }

  /** With undefined bits above a value that is narrower than the register. */
  defineFrom(instr: Instr, reg: VReg, value: Held<bigint>): void {
    const { size } = this.program.typeHeldBy(reg);
    if (value.width < size) value = this.join(value, this.undefinedBits(size - value.width));
    else if (value.width > size) value = this.slice(value, 0, size);
    this.define(instr, reg, value.bits, value.poison);
  }

  /** An immediate, or the address of a block or a symbol. */
  numberOf(operand: Operand): bigint {
    if (operand.kind === "imm") return operand.value;
    if (operand.kind === "block") return BigInt(this.program.map.addressOfBlock(operand.value));
    const { value: symbol } = operand as Operand & { kind: "symbol" };
    return (
      BigInt(this.program.ownAddressOf(symbol) ?? this.inputs.symbols.addressOf(symbol, this.program.fn)) +
      symbol.offset
    );
  }

  /** Such as the lane that runs, or the base of a segment, which is aligned as a pointer is. */
  named(name: string, width: number): bigint {
    return this.inputs.register(name, { type: scalar(width) }) & (width < 32 ? lowMask(width) : 0xfff000n);
  }

  isPoison(operand: Operand): boolean {
    const reg = regOf(operand);
    return reg !== null && this.poison[reg.id] !== 0n;
  }

  /** The result of float arithmetic may be any NaN where it is one. */
  withAnyNaNs(bits: bigint, laneBits: number, width: number): bigint {
    const fraction = fractionBitsOf(laneBits);
    const infinity = lowMask(laneBits - 1) - lowMask(fraction);
    for (let low = 0; low < width && fraction > 0; low += laneBits) {
      const by = BigInt(low);
      if (((bits >> by) & lowMask(laneBits - 1)) <= infinity) continue;
      const any = this.choose(laneBits) | infinity;
      if (this.options.filling > 0)
        bits = (bits & ~(lowMask(laneBits) << by)) | (((any & lowMask(fraction)) === 0n ? any | 1n : any) << by);
    }
    return bits;
  }
}

/** Lets the semantics of an opcode act on a run, with terms that are all constants. */
export class ConcreteWorld extends World {
  constructor(private readonly state: RunState) {
    super(null);
  }

  override arbitrary(width: number): Term {
    return constant(width, this.state.choose(width));
  }

  override undefinedIf(condition: Term): void {
    if (condition === TRUE) throw new Misbehaviour("the routine is not defined for these arguments");
  }

  override load(address: Term, bytes: number): Contents {
    this.state.memory.admit(address.value, address.width, bytes, false, { align: 1 });
    return valueFrom(constant(8 * bytes, this.state.memory.read(address.value, bytes).bits));
  }

  override store(address: Term, { lanes, type }: Contents): void {
    const bits = lanes.reduceRight((high, lane) => (high << BigInt(lane.width)) | lane.value, 0n);
    this.state.memory.admit(address.value, address.width, type.size / 8, true, { align: 1 });
    this.state.memory.write(address.value, type.size / 8, { bits, poison: 0n });
  }
}
