/** Runs generic MIR by the prover's semantics, on terms that are all constants. */
import { operationOf, perform } from "../../generator/tools/prove/semantics/generic.js";
import { bitsIn, laneOf, regroup, valueFrom, type Contents } from "../../generator/tools/prove/semantics/contents.js";
import { bytesOf, World, type Access } from "../../generator/tools/prove/semantics/world.js";
import { constant, releaseTerms, TRUE, type Term } from "../../generator/tools/prove/terms/term.js";
import {
  Op,
  Property,
  scalar,
  type Block,
  type Instr,
  type MachineFunction,
  type Operand,
} from "../../runtime/index.js";

export class UndefinedBehaviour extends Error {}

export const known = (bits: number, value: bigint): Contents => valueFrom(constant(bits, value));

/** Null for poison. */
export function numberIn(value: Contents): bigint | null {
  return value.poison.includes(TRUE) ? null : bitsIn(value).value;
}

export class ConcreteWorld extends World {
  readonly memory = new Map<bigint, Contents>();

  /** `draw` gives so many undefined bits, and `initially` the bytes of memory that are defined before any store. */
  constructor(
    private readonly draw: (bits: number) => bigint = () => 0n,
    private readonly initially: (address: bigint) => bigint | undefined = () => undefined,
  ) {
    super(null);
  }

  override arbitrary(width: number): Term {
    return constant(width, this.draw(width));
  }

  override undefinedIf(condition: Term): void {
    if (condition === TRUE) throw new UndefinedBehaviour("the behaviour is undefined");
  }

  override byteAt(address: Term): Contents {
    return this.memory.get(address.value) ?? known(8, this.initially(address.value) ?? this.draw(8));
  }

  protected override make(access: Access): void {
    const { address, align, written } = access;
    if (address.value % BigInt(align) !== 0n)
      throw new UndefinedBehaviour(`${address.value} is not aligned to ${align}`);
    if (written) bytesOf(access).forEach(({ value }, i) => this.memory.set(value, laneOf(written, i)));
  }
}

/** One operation on scalars, given as widths and values. `name` is a comparison's predicate. */
export function compute(opcode: string, bits: number, operands: [number, bigint][], name?: string): bigint | null {
  releaseTerms();
  const args = operands.map(([width, value]) => known(width, value));
  return numberIn(
    perform({ opcode: opcode.slice(2), types: [scalar(bits)], args, name, world: new ConcreteWorld() })[0],
  );
}

const FRAME_START = 0x4000_0000n;
const FRAME_OBJECT_ROOM = 0x10_0000n;

export class ConcreteRun {
  /** The physical registers, by their names without `$`. */
  readonly registers = new Map<string, Contents>();
  private readonly values = new Map<Operand, Contents>();
  private readonly symbols: string[] = [];

  /** `call` does the work of a callee, which is named as MIR writes it. */
  constructor(
    readonly world: ConcreteWorld,
    private readonly call: (callee: string) => void,
  ) {}

  /** Runs until a terminator that is not generic, such as a return. */
  run({ blocks }: MachineFunction): void {
    for (let block = blocks[0], next: Block | undefined; (next = this.runBlock(block, blocks)); block = next) {
      const phis = next.instructions().filter((instr) => instr.isPhi);
      const from = (phi: Instr) => phi.ops[phi.ops.findIndex((op) => op.kind === "block" && op.value === block) - 1];
      phis.map((phi) => this.read(from(phi))).forEach((value, i) => this.write(phis[i].ops[0], value));
    }
  }

  private runBlock(block: Block, blocks: readonly Block[]): Block | undefined {
    const { world } = this;
    world.guard = TRUE;
    for (let instr = block.firstNonPhi(); instr; instr = instr.next) {
      const { ops } = instr;
      if (instr.opcode === Op.COPY) this.write(ops[0], this.read(ops[1]));
      else if (instr.has(Property.Call)) this.call(instr.operand(0, "symbol").value.base);
      else if (instr.has(Property.Generic)) {
        perform(operationOf(instr, world, (op) => this.read(op))).forEach((value, i) => this.write(ops[i], value));
      } else if (instr.has(Property.Terminator)) return undefined;
      if (world.guard !== TRUE) return blocks.find(({ id }) => BigInt(id) === world.exit.value);
    }
    return blocks[blocks.indexOf(block) + 1];
  }

  private read(operand: Operand): Contents {
    if (operand.kind === "imm") return known(Math.max(64, 4 * operand.value.toString(16).length + 1), operand.value);
    if (operand.kind === "block") return known(64, BigInt(operand.value.id));
    if (operand.kind === "phys") return this.registers.get(operand.value) ?? valueFrom(this.world.arbitrary(128));
    if (operand.kind !== "symbol") return this.values.get(operand);
    const { base, offset } = operand.value;
    if (!this.symbols.includes(base)) this.symbols.push(base);
    return known(64, FRAME_START + BigInt(this.symbols.indexOf(base)) * FRAME_OBJECT_ROOM + offset);
  }

  private write(operand: Operand, value: Contents): void {
    if (operand.kind === "phys") this.registers.set(operand.value, value);
    if (operand.kind !== "vreg") return;
    const missing = operand.type.size - value.type.size;
    this.values.set(
      operand,
      regroup(missing > 0 ? [value, valueFrom(this.world.arbitrary(missing))] : [value], operand.type),
    );
  }
}
