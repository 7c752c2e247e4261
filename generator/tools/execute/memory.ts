/** The memory of one concrete run: what it has written, over the bytes that its inputs give. */
import { scalar, type LLT } from "../../../runtime/mir/index.js";
import { mix } from "../prove/terms/term.js";
import { ABSENT, Cells, POISON, type Inputs } from "./inputs.js";
import type { Program } from "./program.js";
import type { Value } from "./summary.js";

/** Addresses are kept as numbers, so the bits above these are folded. */
const EXACT_BITS = 48;

/** The run has done what no program may. It is no `Error`, as it is thrown by the thousand. */
export class Misbehaviour {
  constructor(readonly what: string) {}
}

export function hex(value: bigint | number): string {
  return `0x${value.toString(16)}`;
}

export interface AccessManner {
  /** In bytes. */
  readonly align: number;
  readonly isVolatile?: boolean;
  readonly isInvariant?: boolean;
}

export function numberOfAddress(address: bigint): number {
  const high = Number(address >> BigInt(EXACT_BITS));
  return high === 0
    ? Number(address)
    : Number(BigInt.asUintN(EXACT_BITS, address)) + (1 + (high % 29)) * 2 ** EXACT_BITS;
}

export class Memory {
  /** Since the entry or the latest call. */
  written = new Cells();
  calls = 0;
  holdsPoison = false;
  /** Whether the run has read the stack pointer, without which only a stray pointer leads to the stack. */
  knowsStack = false;
  /** A digest of the volatile accesses to each byte, in any order. */
  volatiles = 0;
  /** A digest of all addresses, in their order. */
  path = 0;

  /** The source's run decides which bytes another may read. */
  constructor(
    private readonly program: Program,
    private readonly inputs: Inputs,
    private readonly isSource: boolean,
  ) {}

  /** `type` says what to draw, if nothing has read these bytes yet. */
  read(pointer: bigint, bytes: number, type: LLT = scalar(8 * bytes)): Value<bigint> {
    const address = numberOfAddress(pointer);
    let [bits, poison, word] = [0n, 0n, 0];
    for (let i = bytes - 1; i >= 0; i--) {
      let cell = this.cellAt(address + i);
      if (cell === ABSENT) {
        this.inputs.fill(this.calls, address, bytes, type.size >= 8 * bytes ? type : scalar(8 * bytes));
        cell = this.cellAt(address + i);
      }
      if (cell >= POISON) poison |= 0xffn << BigInt(8 * i);
      word = word * 256 + (cell & 0xff);
      if (i % 4 === 0) [bits, word] = [(bits << 32n) | BigInt(word), 0];
    }
    return { bits, poison };
  }

  write(pointer: bigint, bytes: number, { bits, poison }: Value<bigint>): void {
    const address = numberOfAddress(pointer);
    this.holdsPoison ||= poison !== 0n;
    for (let i = 0, word = 0; i < bytes; i++, word >>>= 8) {
      if (i % 4 === 0) [word, bits] = [Number(bits & 0xffff_ffffn), bits >> 32n];
      const isPoison = poison !== 0n && ((poison >> BigInt(8 * i)) & 0xffn) !== 0n;
      this.written.set(address + i, (word & 0xff) | (isPoison ? POISON : 0));
    }
  }

  /** Throws unless the access is allowed. */
  admit(pointer: bigint, pointerBits: number, bytes: number, isStore: boolean, manner: AccessManner): void {
    const address = numberOfAddress(pointer);
    const fault = this.faultOf(address, pointerBits, bytes, isStore, manner.align);
    if (fault) throw new Misbehaviour(`it ${isStore ? "writes" : "reads"} ${bytes} bytes at ${hex(pointer)}, ${fault}`);
    this.path = mix(this.path, address);
    if (this.program.map.isLocal(address) && !manner.isInvariant) return;
    const { reached, invariant } = this.inputs;
    if (this.isSource)
      for (let i = Math.ceil(bytes / manner.align) * manner.align - 1; i >= 0; i--) reached.set(address + i, 0);
    for (let i = 0; i < bytes && (manner.isVolatile || manner.isInvariant); i++) {
      if (manner.isVolatile) this.volatiles = (this.volatiles + mix(address + i, Number(isStore))) | 0;
      else if (this.isSource && this.cellAt(address + i) !== ABSENT)
        invariant.set(address + i, this.cellAt(address + i));
    }
  }

  /** A callee may change all that it can reach. Gives what had been written before it. */
  call(): Cells {
    const { written } = this;
    this.calls++;
    this.written = new Cells();
    written.forEach((address, cell) => this.program.map.isPrivate(address) && this.written.set(address, cell));
    return written;
  }

  private faultOf(
    address: number,
    pointerBits: number,
    bytes: number,
    isStore: boolean,
    align: number,
  ): string | undefined {
    const end = 2 ** Math.min(pointerBits, EXACT_BITS);
    if (address % align !== 0) return `which is not a multiple of ${align}`;
    if ((address % end) + bytes > end) return "which wraps round";
    const { map, readOnly } = this.program;
    if (this.isSource && (this.isForPasses(address) || this.isForPasses(address + bytes - 1)))
      return "which is set aside for what the passes add";
    if (map.isReadOnly(address)) {
      const object = readOnly.at(address);
      const isInside = object && address >= object.address && address + bytes <= object.address + object.size;
      return isStore ? "which is read-only" : isInside || !object ? undefined : "outside a constant or a table";
    }
    if (map.isLocal(address)) {
      const object = isStore ? map.objectAt(this.inputs.symbols.frameObjects.values(), address) : undefined;
      const isInside = !object || (address >= object.address && address + bytes <= object.address + object.size);
      return isInside ? undefined : "outside its frame object";
    }
    for (let i = 0; i < bytes && !this.isSource && !isStore; i++)
      if (this.inputs.reached.get(address + i) === ABSENT) return "where the source reads nothing";
    return undefined;
  }

  /** Where pointers are narrow, one that is made of an integer often leads there. */
  private isForPasses(address: number): boolean {
    const { map, readOnly } = this.program;
    if (map.isReadOnly(address)) return readOnly.at(address) === undefined;
    return map.isPrivate(address) || (map.isOnStack(address) && !this.knowsStack);
  }

  private cellAt(address: number): number {
    const own = this.written.get(address);
    if (own !== ABSENT) return own;
    const object = this.program.map.isReadOnly(address) ? this.program.readOnly.at(address) : undefined;
    if (!object) return this.inputs.memoryAfter(this.calls).get(address);
    const offset = address - object.address;
    if (!object.symbol) return object.bytes?.[offset] ?? 0;
    return Math.floor(this.inputs.symbols.addressOf(object.symbol, this.program.fn) / 256 ** offset) & 0xff;
  }
}
