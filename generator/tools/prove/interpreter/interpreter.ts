/**
 * Runs generic MIR, so that a test can check that a pass keeps a function's meaning. Undefined bits and poison are
 * whatever `arbitrary` gives, so code that relies on them computes wrong values; undefined behaviour throws.
 */
import type { Block } from "../../../../runtime/mir/block.js";
import { PassError } from "../../../../runtime/mir/errors.js";
import type { MachineFunction } from "../../../../runtime/mir/function.js";
import type { Instr } from "../../../../runtime/mir/instr.js";
import { Op } from "../../../../runtime/mir/opcodes.js";
import type { Operand, VReg } from "../../../../runtime/mir/operands.js";
import { Property } from "../../../../runtime/mir/target/instr-desc.js";
import { UndefinedBehaviour } from "./integers.js";
import { evaluate, pack, unpack, type Environment } from "./values.js";

export interface InterpreterOptions {
  /** Gives that many bits that may be anything. */
  readonly arbitrary: (bits: number) => bigint;
  /** Does the work of a call. `callee` is as MIR writes it, such as `&memcpy`. */
  readonly call?: (callee: string, machine: Interpreter) => void;
  readonly maxSteps?: number;
}

const FRAME_START = 0x4000_0000n;
const FRAME_OBJECT_ROOM = 0x10_0000n;

export class Interpreter implements Environment {
  /** The physical registers, by their names without `$`. */
  readonly registers = new Map<string, bigint>();
  /** Little-endian, a byte an entry. */
  readonly memory = new Map<bigint, number>();
  /** Whether any instruction has made poison, even if nothing read it. */
  madePoison = false;
  private readonly values = new Map<VReg, bigint>();
  private readonly symbols = new Map<string, bigint>();

  constructor(private readonly options: InterpreterOptions) {}

  /** Runs until a terminator that is not generic, such as a return. */
  run(fn: MachineFunction): void {
    let steps = this.options.maxSteps ?? 1_000_000;
    const following = new Map(fn.blocks.map((block, i) => [block, fn.blocks[i + 1]]));
    for (let block: Block | undefined = fn.blocks[0]; block;) {
      let next = following.get(block);
      for (let instr = block.firstNonPhi(); instr; instr = instr.next) {
        if (steps-- === 0) throw new PassError(instr, "interpreter", "the function does not end");
        if (instr.opcode === Op.G_BR || (instr.opcode === Op.G_BRCOND && this.isTaken(instr))) {
          next = instr.operand(instr.ops.length - 1, "block").value;
          break;
        }
        if (!instr.has(Property.Terminator | Property.Debug)) this.execute(instr);
        else if (instr.has(Property.Terminator) && !instr.has(Property.Generic)) return;
        else if (instr.has(Property.Terminator) && instr.opcode !== Op.G_BRCOND) throw unknown(instr);
      }
      if (next) this.enter(next, block);
      block = next;
    }
  }

  read(reg: VReg): bigint {
    const value = this.values.get(reg);
    if (value === undefined) throw new UndefinedBehaviour(`%${reg.name} is read before it is defined`);
    return value;
  }

  arbitrary(bits: number): bigint {
    return this.options.arbitrary(bits);
  }

  poison(bits: number): bigint {
    this.madePoison = true;
    return this.arbitrary(bits);
  }

  load(address: bigint, bytes: number): bigint {
    const byteAt = (i: number): bigint => BigInt(this.memory.get(address + BigInt(i)) ?? this.arbitrary(8));
    return pack(
      Array.from({ length: bytes }, (_, i) => byteAt(i)),
      8,
    );
  }

  store(address: bigint, bytes: number, value: bigint): void {
    unpack(value, 8, bytes).forEach((byte, i) => this.memory.set(address + BigInt(i), Number(byte)));
  }

  private isTaken(branch: Instr): boolean {
    const condition = this.read(branch.reg(0));
    if (condition > 1n) throw new UndefinedBehaviour(`a branch tests ${condition}, which is no truth`);
    return condition === 1n;
  }

  private enter(block: Block, from: Block): void {
    const phis = block.instructions().filter((instr) => instr.isPhi);
    const values = phis.map((phi) =>
      this.read(phi.reg(phi.ops.findIndex((op) => op.kind === "block" && op.value === from) - 1)),
    );
    phis.forEach((phi, i) => this.write(phi.reg(0), values[i]));
  }

  private write(operand: Operand, value: bigint): void {
    if (operand.kind === "phys") this.registers.set(operand.value, value);
    else if (operand.kind === "vreg") this.values.set(operand, BigInt.asUintN(operand.type.size, value));
  }

  private execute(instr: Instr): void {
    const { ops } = instr;
    const at = (i: number): bigint => this.read(instr.reg(i));
    switch (instr.opcode) {
      case Op.COPY:
        return this.write(
          ops[0],
          ops[1].kind === "phys" ? (this.registers.get(ops[1].value) ?? this.arbitrary(128)) : at(1),
        );
      case Op.G_FRAME_INDEX:
      case Op.G_GLOBAL_VALUE: {
        const { base, offset } = instr.operand(1, "symbol").value;
        if (!this.symbols.has(base))
          this.symbols.set(base, FRAME_START + BigInt(this.symbols.size) * FRAME_OBJECT_ROOM);
        return this.write(ops[0], (this.symbols.get(base) ?? 0n) + offset);
      }
      case Op.G_LOAD:
      case Op.G_ZEXTLOAD:
      case Op.G_SEXTLOAD:
      case Op.G_STORE:
        return this.access(instr);
      case Op.G_MEMCPY:
      case Op.G_MEMCPY_INLINE:
      case Op.G_MEMMOVE:
        return this.store(at(0), Number(at(2)), this.load(at(1), Number(at(2))));
      case Op.G_MEMSET:
        return this.store(at(0), Number(at(2)), pack(new Array<bigint>(Number(at(2))).fill(at(1)), 8));
      case Op.G_PREFETCH:
      case Op.G_FENCE:
        return;
    }
    if (instr.has(Property.Call) && this.options.call)
      return this.options.call(instr.operand(0, "symbol").value.base, this);
    // Such as the marks around a call.
    if (instr.numDefs === 0 && !instr.has(Property.Generic | Property.Call)) return;
    const results = instr.numDefs > 0 && instr.has(Property.Generic) ? evaluate(instr, this) : undefined;
    if (!results) throw unknown(instr);
    results.forEach((value, i) => this.write(ops[i], value));
  }

  private access(instr: Instr): void {
    const [reg, address, { bits, align }] = [instr.reg(0), this.read(instr.reg(1)), instr.memory[0]];
    const { lanes, bits: held } = reg.type;
    const [width, bytes] = [bits / lanes, Math.ceil(bits / 8)];
    if (address % BigInt(align) !== 0n) throw new UndefinedBehaviour(`address ${address} is not aligned to ${align}`);
    if (instr.opcode === Op.G_STORE)
      return this.store(address, bytes, pack(unpack(this.read(reg), held, lanes), width));
    const loaded = unpack(this.load(address, bytes), width, lanes).map((lane) => {
      if (instr.opcode === Op.G_LOAD) return lane | (this.arbitrary(held) << BigInt(width));
      return instr.opcode === Op.G_SEXTLOAD ? BigInt.asIntN(width, lane) : lane;
    });
    this.write(reg, pack(loaded, held));
  }
}

function unknown(instr: Instr): PassError {
  return new PassError(instr, "interpreter", `the interpreter cannot run ${instr.desc.name}`);
}
