/** What the two sides of a proof share, and the values and memory of one side. */
import type { Instr, Operand, SymbolReference, VReg } from "../../../runtime/mir/index.js";
import { frameRow, nameOfSymbol, Symbols } from "../execute/addresses.js";
import type { Program } from "../execute/program.js";
import { nameOfInput, PhysicalRegisters, type Bitwise, type Held } from "../execute/registers.js";
import type { Value } from "../execute/summary.js";
import { unspecified } from "../prove/semantics/obstacles.js";
import type { Oracle } from "../prove/solve/oracle.js";
import { add, concat, eq, extract, ite, not, sub, ult, zext } from "../prove/terms/build.js";
import { isZero } from "../prove/terms/counts.js";
import { constant, FALSE, TRUE, variable, type Term } from "../prove/terms/term.js";
import { clean, Cuts } from "./cuts.js";
import { Memories, splitAddress, type Version } from "./memories.js";
import { Names } from "./names.js";
import { Prover } from "./prover.js";

/** A register's first value is made of so many variables of 64 bits. */
export const INPUT_WORDS = 8;

export const nameOfWord = (register: string, word: number): string => (word === 0 ? register : `${register}[${word}]`);
export const nameOfMemory = (call: number): string => `memory ${call}`;

export class Pairing {
  readonly names = new Names();
  readonly prover: Prover;
  readonly cuts: Cuts;
  readonly memories: Memories;
  readonly symbols: Symbols;
  /** The addresses that a concrete run would give to the variables for symbols. */
  private readonly pinned = new Map<Term, Term>();

  /** With `isInductive`, a loop's phis are any values at all, so no question is about the function's own inputs. */
  constructor(
    readonly source: Program,
    readonly result: Program,
    oracle: Oracle,
    effort: number,
    readonly isInductive: boolean,
  ) {
    this.prover = new Prover(this.names, oracle, effort, isInductive ? null : this.pinned);
    this.cuts = new Cuts(this.names, this.prover, result.isOnMachine);
    this.memories = new Memories(this.names, this.cuts, this.prover);
    this.symbols = new Symbols(source.fn);
  }

  /** Any address with the alignment that is declared. */
  addressOf(symbol: SymbolReference, { fn }: Program, width: number): Term {
    const [name, address] = [nameOfSymbol(symbol), this.symbols.addressOf(symbol, fn)];
    if (this.symbols.map.isPrivate(address)) return constant(width, address);
    const declared =
      symbol.kind === "frame"
        ? [this.source, this.result].map((it) => Number(frameRow(it.fn, name)?.alignment ?? 1))
        : [Number(/, align (\d+)/.exec(fn.module.global(name)?.text ?? "")?.[1] ?? 1)];
    const zeros = Math.log2(Math.max(1, ...declared));
    const high = this.fixed(name, 64 - zeros, BigInt(address) >> BigInt(zeros));
    return zext(zeros > 0 ? concat([constant(zeros, 0), high]) : high, width);
  }

  fixed(name: string, width: number, value: bigint): Term {
    const unknown = this.names.sampleAs(variable(name, width), value);
    this.pinned.set(unknown, constant(width, value));
    return unknown;
  }
}

export abstract class SymbolicState implements Bitwise<Term> {
  protected readonly values = new Map<VReg, Value>();
  protected readonly registers: PhysicalRegisters<Term>;
  /** Whether control reaches the instruction that is being executed. */
  protected guard = TRUE;
  protected memory: Version;
  /** The frame objects that only the result has. */
  protected scratch: Version;
  /** Tells the rounds of the loops apart, in the labels of values. */
  protected rounds = "";
  private readonly counts = new Map<string, number>();

  constructor(
    protected readonly pairing: Pairing,
    protected readonly program: Program,
  ) {
    this.registers = new PhysicalRegisters(this, (root) => program.isKeptByCalls(root));
    [this.memory, this.scratch] = [nameOfMemory(0), "scratch"].map((name) => pairing.memories.unknown(name));
  }

  /** In the source, it may be assumed not to be; of the result, that has to be shown. */
  protected abstract undefinedIf(condition: Term, instr: Instr | null): void;

  slice({ bits, poison }: Held<Term>, low: number, width: number): Held<Term> {
    return { bits: extract(bits, low, width), poison: extract(poison, low, width), width };
  }

  join(low: Held<Term>, high: Held<Term>): Held<Term> {
    return {
      bits: concat([low.bits, high.bits]),
      poison: concat([low.poison, high.poison]),
      width: low.width + high.width,
    };
  }

  undefinedBits(width: number): Held<Term> {
    return { ...clean(this.anything(width)), width };
  }

  given(name: string): Held<Term> {
    const { stackPointer } = this.program;
    const words = Array.from({ length: INPUT_WORDS }, (_, i) => variable(nameOfWord(name, i), 64));
    if (stackPointer && name === nameOfInput(stackPointer.root, 0))
      this.pairing.fixed(name, 64, BigInt(this.program.map.stackPointer()));
    return { ...clean(concat(words)), width: 64 * INPUT_WORDS };
  }

  /** Bits for which the proof has to hold whatever they are. */
  protected anything(width: number): Term {
    return variable(this.numbered(`anything in the ${this.pairing.names.side}`), width);
  }

  protected numbered(label: string): string {
    const count = this.counts.get(label) ?? 0;
    this.counts.set(label, count + 1);
    return `${label} ${count}`;
  }

  protected labelOf({ name }: VReg): string {
    return `%${name}${this.rounds}`;
  }

  protected held(reg: VReg): Held<Term> {
    const value = this.values.get(reg) ?? unspecified(`%${reg.name} is read before anything defines it`);
    return { ...value, width: value.bits.width };
  }

  /** As wide as the register is. */
  protected fitted(reg: VReg, value: Held<Term>): Held<Term> {
    const { size } = this.program.typeHeldBy(reg);
    return value.width < size ? this.join(value, this.undefinedBits(size - value.width)) : this.slice(value, 0, size);
  }

  protected numberOf(operand: Operand, width: number): Term {
    if (operand.kind === "imm") return constant(width, operand.value);
    if (operand.kind === "block") return constant(width, this.program.map.addressOfBlock(operand.value));
    const { value: symbol } = operand as Operand & { kind: "symbol" };
    const own = this.program.ownAddressOf(symbol);
    return add(
      own === undefined ? this.pairing.addressOf(symbol, this.program, width) : constant(width, own),
      constant(width, symbol.offset),
    );
  }

  /** With the source's name for its base, if it is the same. */
  protected async settleAddress(address: Term): Promise<Term> {
    const [base, offset] = splitAddress(address);
    return add(await this.pairing.cuts.settleBits(null, base, this.guard), constant(address.width, offset));
  }

  protected demandAlignment(address: Term, align: number, instr: Instr): void {
    if (align > 1) this.undefinedIf(not(isZero(extract(address, 0, Math.log2(align)))), instr);
  }

  protected load(address: Term, bytes: number, instr: Instr): Value {
    const near = Number(splitAddress(address)[1]);
    const object = this.program.map.isReadOnly(near) ? this.program.readOnly.at(near) : undefined;
    if (!object) {
      const loaded = this.pairing.memories.load(
        this.isScratch(address, bytes, instr) ? this.scratch : this.memory,
        address,
        bytes,
      );
      return this.program.isOnMachine ? clean(loaded.bits) : loaded;
    }
    const whole = object.symbol
      ? this.pairing.addressOf(object.symbol, this.program, 8 * object.size)
      : concat(Array.from(object.bytes ?? [], (byte) => constant(8, byte)));
    const offset = sub(address, constant(address.width, object.address));
    // A table is read at multiples of its entries' size.
    const step = offset.op === "const" ? 1 : bytes;
    const starts = Array.from({ length: Math.floor((object.size - bytes) / step) + 1 }, (_, i) => i * step);
    const isAt = starts.map((start) => eq(offset, constant(offset.width, start)));
    this.undefinedIf(not(isAt.reduce((any, it) => ite(it, TRUE, any), FALSE)), instr);
    return clean(
      starts.reduce(
        (rest, start, i) => ite(isAt[i], extract(whole, 8 * start, 8 * bytes), rest),
        constant(8 * bytes, 0),
      ),
    );
  }

  protected store(address: Term, value: Value, instr: Instr): void {
    const { memories } = this.pairing;
    if (this.isScratch(address, value.bits.width / 8, instr))
      this.scratch = memories.store(this.scratch, address, value);
    else this.memory = memories.store(this.memory, address, value);
  }

  private isScratch(address: Term, bytes: number, instr: Instr): boolean {
    const near = Number(splitAddress(address)[1]);
    const slot = this.program.map.isPrivate(near)
      ? this.program.map.objectAt(this.pairing.symbols.frameObjects.values(), near)
      : undefined;
    const inWidth = (value: number): Term => constant(address.width, value);
    if (slot)
      this.undefinedIf(
        not(ult(sub(address, inWidth(slot.address)), inWidth(Math.max(0, slot.size - bytes + 1)))),
        instr,
      );
    return slot !== undefined;
  }
}
