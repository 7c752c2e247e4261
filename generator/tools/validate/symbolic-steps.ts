/** Executes the instructions of one side of a proof, by putting its terms into their summaries. */
import {
  Op,
  Property,
  regOf,
  remembered,
  scalar,
  type Block,
  type Instr,
  type VReg,
} from "../../../runtime/mir/index.js";
import { printInstr } from "../../../runtime/text/instr-printer.js";
import { isPlace, type CallStep, type Step } from "../execute/program.js";
import type { Held } from "../execute/registers.js";
import { callRoutine } from "../execute/routines.js";
import { RETURN, TRAP } from "../execute/run.js";
import type { Place } from "../execute/summaries.js";
import { LOADED, LOADED_POISON, type Source, type Summary, type Value } from "../execute/summary.js";
import { bitsIn, valueFrom } from "../prove/semantics/contents.js";
import { unspecified } from "../prove/semantics/obstacles.js";
import { World } from "../prove/semantics/world.js";
import { and, concat, eq, extract, fill, not, or, sub, ult, zext } from "../prove/terms/build.js";
import { isZero } from "../prove/terms/counts.js";
import { assuming, conjunctsOf, rebuild } from "../prove/terms/rewrite.js";
import { constant, FALSE, subterms, TRUE, variable, type Term } from "../prove/terms/term.js";
import { clean } from "./cuts.js";
import { Unproved, type Claim } from "./prover.js";
import { SymbolicState } from "./symbolic-state.js";

/** A block of memory of at most so many bytes is copied as a load and a store. */
const MAX_PLAIN_BLOCK = 256;

const orderOf = remembered((summary: Summary) => subterms(summary.terms));
const isPoison = ({ poison }: Value): Term => not(isZero(poison));

export abstract class SymbolicSteps extends SymbolicState {
  /** Where control has left the current block to so far, and when. */
  protected exits = new Map<Block, Term>();
  /** When each register was last defined. */
  protected readonly definedWhen = new Map<VReg, Term>();
  private readonly unchecked: [Claim, Instr | null][] = [];

  /** Meets what the outside can see. After a call or another effect, memory and registers are the outside's. */
  protected abstract observe(name: string, values: ReadonlyMap<string, Value> | null): Promise<void>;

  protected undefinedIf(condition: Term, instr: Instr | null): void {
    if (condition === FALSE || this.guard === FALSE) return;
    const claim = { holds: not(condition), guard: this.guard };
    if (this.pairing.names.side === "source") this.pairing.prover.assume(claim.guard, claim.holds);
    else this.unchecked.push([claim, instr]);
  }

  protected async execute(instr: Instr): Promise<void> {
    await this.step(instr, this.program.stepOf(instr));
    await this.check();
  }

  protected async check(): Promise<void> {
    for (const [{ holds, guard }, instr] of this.unchecked.splice(0))
      for (const part of conjunctsOf(holds))
        await this.pairing.prover.demand(
          { holds: part, guard },
          `this is defined: ${instr ? printInstr(instr) : "an empty block"}`,
        );
  }

  protected async define(reg: VReg, value: Held<Term>, laneBits = reg.type.bits): Promise<void> {
    const fitted = this.fitted(reg, value);
    const unit = fitted.width % laneBits === 0 ? laneBits : fitted.width;
    this.values.set(reg, await this.pairing.cuts.settle(this.labelOf(reg), fitted, unit, this.guard));
    this.definedWhen.set(reg, this.guard);
  }

  private async step(instr: Instr, step: Step): Promise<void> {
    const { program, registers } = this;
    switch (step.kind) {
      case "compute":
        return this.compute(instr, step);
      case "constant": {
        const { size } = program.typeHeldBy(instr.reg(0));
        return this.define(instr.reg(0), { ...clean(constant(size, step.bits)), width: size });
      }
      case "move": {
        const { to, from } = step;
        const type = isPlace(to) ? scalar(to.size || 64) : program.typeHeldBy(to);
        const value = isPlace(from) ? registers.read(from, { type }) : this.held(from);
        return isPlace(to) ? registers.write(to, value) : this.define(to, value);
      }
      case "marker":
        return step.clobbers.forEach(({ root }) => registers.contents.set(root, null));
      case "block operation":
        return this.blockOperation(instr);
      case "jump table": {
        const index = this.held(instr.reg(2));
        const isEntry = step.destinations.map((_, i) => eq(index.bits, constant(index.width, i)));
        this.undefinedIf(or(isPoison(index), not(or(...isEntry))), instr);
        step.destinations.forEach((block, i) => this.leave(isEntry[i], block));
        return void (this.guard = FALSE);
      }
      case "return":
        await this.observe(RETURN, this.passed(step.results));
        return void (this.guard = FALSE);
      case "call":
        return this.call(instr, step);
    }
  }

  protected leave(condition: Term, block: Block): void {
    this.exits.set(block, or(this.exits.get(block) ?? FALSE, and(this.guard, condition)));
  }

  private valueFor(source: Source, { width }: Term, instr: Instr): Term {
    switch (source.kind) {
      case "bits":
      case "poison":
        return this.held(instr.reg(source.operand))[source.kind];
      case "number":
        return this.numberOf(instr.ops[source.operand], width);
      case "physical":
        return this.registers.read({ root: source.name, offset: 0 }, { type: scalar(width) }).bits;
      case "named":
        return variable(source.name, width);
      case "undefined": {
        const result = instr.numDefs > 0 ? regOf(instr.ops[0]) : null;
        return result
          ? this.pairing.names.undefinedBits(this.numbered(this.labelOf(result)), width)
          : this.anything(width);
      }
    }
  }

  private async compute(instr: Instr, step: Step & { kind: "compute" }): Promise<void> {
    const { program, pairing } = this;
    const operands = instr.ops.slice(instr.numDefs).flatMap((op) => regOf(op) ?? []);
    const loadsPoison = instr.has(Property.MayLoad) && (this.memory.hasPoison || this.scratch.hasPoison);
    const hasPoison =
      !program.isOnMachine && (loadsPoison || operands.some((reg) => isPoison(this.held(reg)) !== FALSE));
    const summary = program.summaryOf(instr, step, hasPoison);
    const terms = new Map<Term, Term>();
    const at = (term: Term): Term => terms.get(term) as Term;
    for (const term of orderOf(summary)) {
      const source = summary.sources.get(term);
      if (term.name === LOADED || term.name === LOADED_POISON) {
        const loaded = this.load(await this.settleAddress(at(term.args[0])), term.width / 8, instr);
        terms.set(term, term.name === LOADED ? loaded.bits : loaded.poison);
      } else if (term.op === "const") terms.set(term, constant(term.width, term.value));
      else terms.set(term, source ? this.valueFor(source, term, instr) : rebuild(term, term.args.map(at)));
    }
    pairing.prover.assume(TRUE, at(summary.assumed));
    for (const [when] of summary.faults) this.undefinedIf(at(when), instr);
    for (const { guard, address, neededAlign, written } of summary.accesses) {
      if (at(guard) !== TRUE) throw new Unproved(`${instr.name} accesses memory only at times`);
      const place = await this.settleAddress(at(address));
      this.demandAlignment(place, instr.has(Property.Generic) ? (instr.memory[0]?.align ?? 1) : neededAlign, instr);
      if (written) await this.storeSettled(place, { bits: at(written.bits), poison: at(written.poison) }, instr);
    }
    for (const [root, bits] of summary.physical)
      this.registers.contents.set(root, bits && { ...clean(at(bits)), width: bits.width });
    for (const { operand, bits, poison, laneBits } of summary.results) {
      // What the ABI promises of an argument holds.
      const isPromise = /^G_ASSERT_/.test(instr.desc.name) && instr.reg(1).def?.ops[1]?.kind === "phys";
      if (isPromise) this.undefinedIf(not(isZero(at(poison))), instr);
      await this.define(
        instr.reg(operand),
        { bits: at(bits), poison: isPromise ? clean(bits).poison : at(poison), width: bits.width },
        laneBits,
      );
    }
    for (const { name, args } of summary.effects) {
      await this.observe(name, new Map(args.map((arg, i) => [`operand ${i}`, clean(at(arg))])));
      if (name === TRAP) this.guard = FALSE;
    }
    if (at(summary.isTaken) !== FALSE) this.branch(at(summary.isTaken), at(summary.destination), instr);
  }

  private branch(isTaken: Term, destination: Term, instr: Instr): void {
    const successors = [...new Set(instr.block?.successors.map(({ block }) => block))];
    const whenTaken = assuming(isTaken, destination);
    const leadsTo = successors.map((block) =>
      eq(whenTaken, constant(destination.width, this.program.map.addressOfBlock(block))),
    );
    this.undefinedIf(and(isTaken, not(or(...leadsTo))), instr);
    successors.forEach((block, i) => this.leave(and(isTaken, leadsTo[i]), block));
    this.guard = and(this.guard, not(isTaken));
  }

  private async storeSettled(address: Term, value: Value, instr: Instr): Promise<void> {
    this.store(address, value, instr);
    this.memory = await this.pairing.memories.settle(this.memory, this.guard, this.program.isOnMachine);
  }

  private async blockOperation(instr: Instr): Promise<void> {
    const [to, second, third] = instr.ops.flatMap((op) => regOf(op) ?? []).map((reg) => this.held(reg));
    const [from, size] = instr.opcode === Op.G_BZERO ? [clean(constant(8, 0)), second] : [second, third];
    const isCopy = instr.has(Property.MayLoad);
    this.undefinedIf(
      or(isPoison(size), and(not(isZero(size.bits)), or(isPoison(to), isCopy ? isPoison(from) : FALSE))),
      instr,
    );
    const [address, origin] = [
      await this.settleAddress(to.bits),
      isCopy ? clean(await this.settleAddress(from.bits)) : from,
    ];
    if (size.bits.op === "const" && size.bits.value > 0n)
      for (const { words, align } of instr.memory)
        this.demandAlignment(words.includes("store") ? address : origin.bits, align, instr);
    this.transfer(instr.desc.name, address, origin, size.bits, instr);
    this.memory = await this.pairing.memories.settle(this.memory, this.guard, false);
  }

  /** `from` is an address, or the byte to fill with. */
  private transfer(opcode: string, to: Term, from: Value, size: Term, instr: Instr): void {
    const isCopy = opcode !== "G_MEMSET" && opcode !== "G_BZERO";
    const [byte, poison] = [extract(from.bits, 0, 8), extract(from.poison, 0, 1)];
    if (isCopy && opcode !== "G_MEMMOVE" && to.width === from.bits.width) {
      const isNear = (a: Term, b: Term): Term => ult(sub(a, b), zext(size, a.width));
      this.undefinedIf(and(not(eq(to, from.bits)), or(isNear(to, from.bits), isNear(from.bits, to))), instr);
    }
    const bytes = size.op === "const" && size.value <= MAX_PLAIN_BLOCK ? Number(size.value) : undefined;
    if (bytes === undefined)
      this.memory = this.pairing.memories.block(this.memory, to, isCopy ? from.bits : [byte, poison], size);
    else if (bytes > 0 && isCopy) this.store(to, this.load(from.bits, bytes, instr), instr);
    else if (bytes > 0)
      this.store(to, { bits: concat(new Array<Term>(bytes).fill(byte)), poison: fill(poison, 8 * bytes) }, instr);
  }

  private passed(places: readonly Place[]): Map<string, Held<Term>> {
    const word = this.program.fn.subtarget.pointerType().shape;
    return new Map(places.map((place) => [`$${place.name}`, this.registers.passed(place, word)]));
  }

  private async call(instr: Instr, step: CallStep): Promise<void> {
    const { callee, routine, results, isTail } = step;
    const { subtarget } = this.program.fn;
    const values = this.passed(step.arguments);
    if (routine && isTail) unspecified(`a tail call of the routine ${routine.name} has no meaning`);
    if (routine) {
      const stackPointer = this.program.stackPointer ?? unspecified("nothing says which register is the stack pointer");
      const given = callRoutine(step, routine, {
        ...{ world: this.worldFor(instr), subtarget, passed: [...values.values()].map(({ bits }) => bits) },
        stackPointer: () => this.registers.read(stackPointer, { type: subtarget.pointerType() }).bits,
        block: (opcode, to, from, size) => this.transfer(opcode, to, clean(from), size, instr),
      });
      this.memory = await this.pairing.memories.settle(this.memory, this.guard, this.program.isOnMachine);
      this.registers.forgetAfter(-1);
      const poison = or(...[...values.values()].map(isPoison));
      return given.forEach((bits, i) =>
        this.registers.write(results[i], { bits, poison: fill(poison, bits.width), width: bits.width }),
      );
    }
    if (typeof callee !== "string") values.set("the callee", this.held(callee));
    await this.observe(typeof callee === "string" ? `a call of ${callee}` : "an indirect call", values);
    if (isTail) await this.observe(RETURN, null);
    if (isTail) this.guard = FALSE;
  }

  /** Lets the semantics of an opcode act on this side. */
  private worldFor(instr: Instr): World {
    return Object.assign(new World(null), {
      arbitrary: (width) => this.anything(width),
      undefinedIf: (condition) => this.undefinedIf(condition, instr),
      load: (address, bytes) => valueFrom(this.load(address, bytes, instr).bits),
      store: (address, value) => this.store(address, clean(bitsIn(value)), instr),
    } satisfies Partial<World>);
  }
}
