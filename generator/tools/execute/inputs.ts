/**
 * One input of a function: its registers, its memory, and what its callees do. Each value is drawn when a run first reads
 * it, to suit the type that it is read as, and every later run finds the same.
 */
import { entryOf, instructionsOf, lowMask, Op, type LLT, type MachineFunction } from "../../../runtime/mir/index.js";
import { Draws } from "../prove/solve/sampling.js";
import { isFloatOpcode } from "../prove/subjects/subject.js";
import { mix } from "../prove/terms/term.js";
import { Symbols } from "./addresses.js";
import type { Reading } from "./registers.js";

const LINE = 32;
export const [ABSENT, POISON] = [-1, 0x100];
/** The widest register that a run may be given. */
export const REGISTER_BITS = 1024;

/** Sparse memory. A cell is a byte, perhaps with `POISON`, or `ABSENT`. */
export class Cells {
  private readonly lines = new Map<number, number[]>();
  private latestKey = -1;
  private latest: number[] | undefined;

  get(address: number): number {
    const key = Math.floor(address / LINE);
    if (key !== this.latestKey) [this.latestKey, this.latest] = [key, this.lines.get(key)];
    return this.latest === undefined ? ABSENT : this.latest[address - key * LINE];
  }

  set(address: number, cell: number): void {
    this.get(address);
    if (this.latest === undefined) this.lines.set(this.latestKey, (this.latest = new Array<number>(LINE).fill(ABSENT)));
    this.latest[address - this.latestKey * LINE] = cell;
  }

  forEach(visit: (address: number, cell: number) => void): void {
    for (const [key, line] of this.lines)
      for (let i = 0; i < LINE; i++) if (line[i] !== ABSENT) visit(key * LINE + i, line[i]);
  }
}

/** What a function's text suggests for its inputs. */
export interface Hints {
  readonly constants: readonly bigint[];
  readonly hasFloats: boolean;
}

export function hintsOf(fn: MachineFunction): Hints {
  const instrs = instructionsOf(fn.blocks);
  return {
    constants: instrs.flatMap((it) => (it.opcode === Op.G_CONSTANT || it.opcode === Op.G_FCONSTANT ? it.imm(1) : [])),
    hasFloats: instrs.some(({ desc }) => isFloatOpcode(desc.name)),
  };
}

const NOISE = Array.from({ length: 61 }, (_, i) => new Draws(i).random(REGISTER_BITS));

/** Bits that follow no pattern, the same for the same number. */
export function noise(number: number, width: number): bigint {
  const bits = NOISE[(number >>> 0) % NOISE.length];
  return width <= REGISTER_BITS
    ? bits & lowMask(width)
    : (noise(number + 1, width - REGISTER_BITS) << BigInt(REGISTER_BITS)) | bits;
}

export class Inputs {
  /** Those that have been read, each with the width at which it was drawn. */
  readonly registers = new Map<string, { readonly bits: bigint; readonly width: number }>();
  /** What memory holds at the entry, and after each call. */
  readonly memories: Cells[] = [];
  /** The bytes that the source says no call changes. */
  readonly invariant = new Cells();
  /** The bytes that the source accesses, up to the end of each access's alignment. */
  readonly reached = new Cells();
  private readonly draws: Draws;
  private readonly earlier: bigint[] = [];
  private readonly pointers: bigint[] = [];
  /** So that loops end soon, and indices stay in bounds. */
  private readonly isSmall: boolean;

  constructor(
    readonly seed: number,
    source: MachineFunction,
    { constants, hasFloats }: Hints,
    readonly symbols = new Symbols(source),
  ) {
    this.draws = new Draws(mix(seed, 1), constants, hasFloats && this.isFloaty(seed));
    this.isSmall = this.draws.below(6) === 0;
  }

  register(name: string, { type, extension }: Reading): bigint {
    return entryOf(this.registers, name, () => {
      const [width, isSigned] = extension ?? [];
      const drawn = width ? this.draw(type.withBits(width)) : this.draw(type);
      const low = isSigned && width ? BigInt.asUintN(type.size, BigInt.asIntN(width, drawn)) : drawn;
      return { bits: (noise(this.draws.below(1 << 20), 128) << BigInt(type.size)) | low, width: type.size };
    }).bits;
  }

  memoryAfter(calls: number): Cells {
    return (this.memories[calls] ??= new Cells());
  }

  /** Gives the bytes at `address` that nothing has read yet the values of a `type`. */
  fill(calls: number, address: number, bytes: number, type: LLT): void {
    const cells = this.memoryAfter(calls);
    let bits = this.draw(type);
    for (let i = 0; i < bytes; i++, bits >>= 8n) {
      if (cells.get(address + i) !== ABSENT) continue;
      const kept = this.invariant.get(address + i);
      cells.set(address + i, kept === ABSENT ? Number(bits & 0xffn) : kept);
    }
  }

  private isFloaty(seed: number): boolean {
    return (mix(seed, 2) >>> 0) % 4 > 0;
  }

  private draw(type: LLT): bigint {
    let bits = 0n;
    for (let lane = 0; lane < type.lanes; lane++) bits = (bits << BigInt(type.bits)) | this.drawLane(type.element);
    return bits;
  }

  private drawLane({ bits, isPointer }: LLT): bigint {
    const { draws, earlier } = this;
    if (isPointer) return BigInt.asUintN(bits, this.drawPointer());
    if (this.isSmall && draws.below(8) > 0) return BigInt.asUintN(bits, BigInt(draws.below(9)));
    const value = draws.value(bits, earlier);
    if (earlier.length < 64) earlier.push(value);
    return value;
  }

  /** Mostly well aligned and apart from the others, since few functions are defined for any other. */
  private drawPointer(): bigint {
    const { draws, pointers } = this;
    const kind = draws.below(24);
    if (kind === 0) return 0n;
    if (kind < 6 && pointers.length > 0) return pointers[draws.below(pointers.length)] + BigInt(32 * draws.below(2));
    const align = kind === 6 ? 1 : kind === 7 ? 8 : 64;
    const [start, end] = this.symbols.map.heap;
    const address = (BigInt(draws.below(2)) << 34n) + BigInt(start + align * draws.below((end - start) / 64));
    pointers.push(address);
    return address;
  }
}
