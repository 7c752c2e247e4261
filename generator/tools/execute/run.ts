/** Runs a function on one input, with its loops, and records all that its caller and its callees can see. */
import { lowMask, Op, Property, regOf, scalar } from "../../../runtime/mir/index.js";
import type { Block, Instr, VReg } from "../../../runtime/mir/index.js";
import { unspecified } from "../prove/semantics/obstacles.js";
import { constant, mix } from "../prove/terms/term.js";
import { compiled, type Loader } from "./compiled-summary.js";
import type { Cells, Inputs } from "./inputs.js";
import { hex, Misbehaviour, type AccessManner } from "./memory.js";
import { isPlace, type CallStep, type Program, type Step } from "./program.js";
import type { Held } from "./registers.js";
import { callRoutine } from "./routines.js";
import { ConcreteWorld, readingOf, RunState, type RunOptions } from "./run-state.js";
import type { Place } from "./summaries.js";
import type { Value } from "./summary.js";

export const [RETURN, TRAP] = ["the return", "a trap"];
/** A function that makes so many calls is compared up to there. */
const MAX_EVENTS = 32;
/** In bytes. */
const MAX_BLOCK = 4096;

export interface Event {
  /** `RETURN`, `TRAP`, a call or another effect. */
  readonly name: string;
  /** Null for the return that a tail call stands for, which gives what the callee does. */
  readonly values: ReadonlyMap<string, Held<bigint>> | null;
  /** Since the event before. */
  readonly written: Cells;
  readonly volatiles: number;
}

export interface Outcome {
  readonly events: readonly Event[];
  /** What it did that no program may, and where. */
  readonly fault?: { readonly what: string; readonly instr: Instr | null };
  readonly isOutOfFuel: boolean;
  readonly steps: number;
  readonly hasChosen: boolean;
  /** A digest of the blocks and the addresses that it came by. */
  readonly path: number;
}

const END = Symbol("the run ends");
/** Where control goes after a step; undefined if to the next. */
type Sequel = Block | typeof END | undefined;

function mannerOf({ memory, desc }: Instr, isStore: boolean, neededAlign = 1): AccessManner {
  const stated = memory.length > 1 ? memory.find(({ words }) => words.includes(isStore ? "store" : "load")) : memory[0];
  if (!stated) return { align: neededAlign };
  const align = desc.properties & Property.Generic ? stated.align : neededAlign;
  return { align, isVolatile: stated.isVolatile, isInvariant: !isStore && stated.words.includes("invariant") };
}

class Run extends RunState implements Loader {
  private readonly events: Event[] = [];
  private instr: Instr | null = null;
  private steps = 0;

  outcome(): Outcome {
    let fault: Outcome["fault"];
    try {
      let block: Sequel = this.program.fn.blocks[0];
      while (block !== END && this.steps <= this.options.fuel) block = this.runBlock(block);
    } catch (error) {
      if (!(error instanceof Misbehaviour)) throw error;
      fault = { what: error.what, instr: this.instr };
    }
    const { events, steps, hasChosen } = this;
    return { events, fault, isOutOfFuel: steps > this.options.fuel, steps, hasChosen, path: this.memory.path };
  }

  load(address: bigint, bytes: number): Value<bigint> {
    const instr = this.instr as Instr;
    const type = instr.opcode === Op.G_LOAD ? instr.reg(0).type : undefined;
    return this.memory.read(address, bytes, type?.size === 8 * bytes ? type : undefined);
  }

  private runBlock(block: Block): Block | typeof END {
    const calls = this.events.length;
    let sequel: Sequel;
    this.memory.path = mix(this.memory.path, block.number);
    for (let instr = block.firstNonPhi(); instr !== null && sequel === undefined; instr = instr.next) {
      this.steps++;
      sequel = this.step((this.instr = instr), this.program.stepOf(instr));
    }
    this.steps++;
    sequel ??= this.program.fallThroughOf(block);
    // The callee is one that does not return.
    if (sequel === undefined && this.events.length > calls) return END;
    if (sequel === undefined) throw new Misbehaviour(`it reaches the end of bb.${block.number}, which leads nowhere`);
    if (sequel !== END && sequel.first?.isPhi) this.enter(sequel, block);
    return sequel;
  }

  private enter(block: Block, from: Block): void {
    const arriving: [Instr, Held<bigint>][] = [];
    for (let phi = block.first; phi?.isPhi; phi = phi.next) {
      const position = phi.ops.findIndex((op) => op.kind === "block" && op.value === from);
      if (position < 0) throw new Misbehaviour(`a phi of bb.${block.number} has no value for bb.${from.number}`);
      arriving.push([phi, this.held(phi.reg(position - 1))]);
    }
    for (const [phi, value] of arriving) this.defineFrom(phi, phi.reg(0), value);
  }

  private step(instr: Instr, step: Step): Sequel {
    switch (step.kind) {
      case "compute":
        return this.compute(instr, step);
      case "constant":
        return void this.define(instr, instr.reg(0), step.bits, 0n);
      case "move":
        return void this.move(instr, step.to, step.from);
      case "marker":
        return void step.clobbers.forEach(({ root }) => this.registers.contents.set(root, null));
      case "block operation":
        return void this.blockOperation(instr);
      case "jump table": {
        const index = this.defined(instr.reg(2));
        if (index < step.destinations.length) return step.destinations[Number(index)];
        throw new Misbehaviour(`the jump table has no entry ${index}`);
      }
      case "return":
        this.happen(RETURN, this.passed(step.results));
        return END;
      case "call":
        return this.call(step);
    }
  }

  private defined(reg: VReg): bigint {
    if (this.isPoison(reg)) throw new Misbehaviour(`%${reg.name} is poison`);
    return this.bitsOf(reg);
  }

  private move(instr: Instr, to: VReg | Place, from: VReg | Place): void {
    const type = isPlace(to) ? scalar(to.size || 64) : this.program.typeHeldBy(to);
    const value = isPlace(from)
      ? this.registers.read(from, isPlace(to) ? { type } : readingOf(to, type))
      : this.held(from);
    if (isPlace(to)) this.registers.write(to, value);
    else this.defineFrom(instr, to, value);
  }

  private compute(instr: Instr, step: Step & { kind: "compute" }): Sequel {
    const { ops } = instr;
    const { program, memory } = this;
    let hasPoison = !program.isOnMachine && memory.holdsPoison && instr.has(Property.MayLoad);
    for (let i = instr.numDefs; i < ops.length && !hasPoison && !program.isOnMachine; i++)
      hasPoison = this.isPoison(ops[i]);
    const summary = compiled(program.summaryOf(instr, step, hasPoison));
    const { values } = summary;
    for (const { place, width, kind, operand, name } of summary.sources) {
      if (kind === "bits") values[place] = this.bitsOf(regOf(ops[operand]) as VReg);
      else if (kind === "number") values[place] = this.numberOf(ops[operand]) & lowMask(width);
      else if (kind === "undefined") values[place] = this.choose(width);
      else if (kind === "poison") values[place] = this.poison[instr.reg(operand).id];
      else if (kind === "named") values[place] = this.named(name, width);
      else values[place] = this.registers.read({ root: name, offset: 0 }, { type: scalar(width) }).bits;
    }
    summary.run(this);
    for (const { when, what } of summary.faults) if (values[when] === 1n) throw new Misbehaviour(what);
    for (const { guard, address, pointerBits, bytes, align, written } of summary.accesses) {
      if (values[guard] === 0n) continue;
      memory.admit(values[address], pointerBits, bytes, written !== null, mannerOf(instr, written !== null, align));
      const poison = written && !this.options.ignoresPoison ? values[written.poison] : 0n;
      if (written) memory.write(values[address], bytes, { bits: values[written.bits], poison });
    }
    for (const { root, place, width } of summary.physical)
      this.registers.contents.set(root, place < 0 ? null : { bits: values[place], poison: 0n, width });
    for (const { operand, bits, poison, floatBits } of summary.results) {
      const reg = instr.reg(operand);
      const isOpen = floatBits > 0 && this.options.isSource;
      this.define(
        instr,
        reg,
        isOpen ? this.withAnyNaNs(values[bits], floatBits, reg.type.size) : values[bits],
        values[poison],
      );
    }
    for (const { name, args } of summary.effects) {
      const given = args.map(
        ({ place, width }, i) => [`operand ${i}`, { bits: values[place], poison: 0n, width }] as const,
      );
      if (this.happen(name, new Map(given)) || name === TRAP) return END;
    }
    return values[summary.isTaken] === 1n ? this.blockAt(values[summary.destination], instr.block as Block) : undefined;
  }

  private blockAt(address: bigint, from: Block): Block {
    const number = Number(address);
    for (const { block } of from.successors) if (this.program.map.addressOfBlock(block) === number) return block;
    throw new Misbehaviour(`it jumps to ${hex(address)}, which is no successor of bb.${from.number}`);
  }

  private blockOperation(instr: Instr): void {
    const [to, second, third] = instr.ops.flatMap((op) => regOf(op) ?? []);
    const [from, size] = instr.opcode === Op.G_BZERO ? [null, second] : [second, third];
    const bytes = this.defined(size);
    if (bytes === 0n) return;
    const source = !from
      ? this.slice(this.held(to), 0, 0)
      : from.type.isPointer
        ? { bits: this.defined(from), poison: 0n }
        : this.held(from);
    this.transfer(instr.desc.name, this.defined(to), source, bytes, instr);
  }

  /** `from` is an address, or the byte to fill with. */
  private transfer(opcode: string, to: bigint, from: Value<bigint>, size: bigint, instr?: Instr): void {
    const { memory } = this;
    if (size > MAX_BLOCK) this.steps = Infinity;
    if (size > MAX_BLOCK || size === 0n) return;
    const [bytes, { bits: pointerBits }] = [Number(size), this.program.fn.subtarget.pointerType()];
    const manner = (isStore: boolean): AccessManner => ({
      ...(instr ? mannerOf(instr, isStore) : { align: 1 }),
      isVolatile: false,
    });
    const ones = lowMask(8 * bytes) / 0xffn;
    let value: Value<bigint> = { bits: (from.bits & 0xffn) * ones, poison: (from.poison & 0xffn) * ones };
    if (opcode !== "G_MEMSET" && opcode !== "G_BZERO") {
      const distance = to > from.bits ? to - from.bits : from.bits - to;
      if (opcode !== "G_MEMMOVE" && distance > 0n && distance < size) throw new Misbehaviour("the blocks overlap");
      value = memory.read(from.bits, bytes);
      memory.admit(from.bits, pointerBits, bytes, false, manner(false));
    }
    memory.admit(to, pointerBits, bytes, true, manner(true));
    memory.write(to, bytes, value);
  }

  private passed(places: readonly Place[]): Map<string, Held<bigint>> {
    const word = this.program.fn.subtarget.pointerType().shape;
    return new Map(places.map((place) => [`$${place.name}`, this.registers.passed(place, word)]));
  }

  /** Says whether the run has gone far enough. */
  private happen(name: string, values: Event["values"]): boolean {
    const { memory } = this;
    const written = name === RETURN ? memory.written : memory.call();
    return this.events.push({ name, values, written, volatiles: memory.volatiles }) >= MAX_EVENTS;
  }

  private call(step: CallStep): Sequel {
    const { callee, routine, results, isTail } = step;
    const values = this.passed(step.arguments);
    if (routine && !isTail) {
      const [{ subtarget }, { map }] = [this.program.fn, this.program];
      const isPoison = [...values.values()].some(({ poison }) => poison !== 0n);
      const given = callRoutine(step, routine, {
        ...{ world: new ConcreteWorld(this), subtarget },
        passed: [...values.values()].map(({ bits, width }) => constant(width, bits)),
        stackPointer: () => constant(map.pointerBits, map.stackPointer()),
        block: (opcode, to, from, size) =>
          this.transfer(opcode, to.value, { bits: from.value, poison: 0n }, size.value),
      });
      this.registers.forgetAfter(-1);
      given.forEach(({ value, width }, i) =>
        this.registers.write(results[i], { bits: value, poison: isPoison ? lowMask(width) : 0n, width }),
      );
      return undefined;
    }
    if (routine) unspecified(`a tail call of the routine ${routine.name} has no meaning`);
    if (typeof callee !== "string") values.set("the callee", this.held(callee));
    if (this.happen(typeof callee === "string" ? `a call of ${callee}` : "an indirect call", values)) return END;
    this.registers.forgetAfter(this.memory.calls);
    if (isTail) this.happen(RETURN, null);
    return isTail ? END : undefined;
  }
}

/** Stops if it comes to an instruction that has no meaning. */
export function run(program: Program, inputs: Inputs, options: RunOptions): Outcome {
  return new Run(program, inputs, options).outcome();
}
