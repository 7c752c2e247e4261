/**
 * A generic instruction writes no physical register, so rules and the input put one between a compare and its reader
 * without a care. What it is selected to may write the flags all the same. Then their value is brought back afterwards.
 */
import {
  lastWriter,
  nextRead,
  physicalReads,
  physicalWrites,
  touches,
  type Read,
} from "../../analysis/physical-registers.js";
import { marked, Op, PassError, phys, Property, RegFlag, regOf } from "../../mir/index.js";
import type { Block, Builder, Instr, Operand, RegisterClass, Registers } from "../../mir/index.js";

/** Such an instruction may write a register for the sake of those that follow it. */
const SETS_STATE = Property.HasSideEffects | Property.Call | Property.Terminator;
const NOT_REPEATABLE = SETS_STATE | Property.MayLoad | Property.MayStore | Property.Convergent;

/** What one generic instruction is becoming: all that stands between two others. */
interface Replacement {
  readonly above: Instr | null;
  readonly below: Instr | null;
  readonly setsState: boolean;
  readonly outer: Replacement | null;
}

/** Follows the selector's walk up a block. All that is above the walk is still the input, or a step of an open rule. */
export class ClobberGuard {
  private innermost: Replacement | null = null;
  private readonly registers: Registers;
  /** Writers that have been repeated further down, and those repetitions. */
  private readonly originals = new Set<Instr>();
  private readonly repetitions = new Set<Instr>();

  constructor(private readonly builder: Builder) {
    this.registers = builder.fn.target.registers;
  }

  /** Before a generic instruction is selected. */
  open(instr: Instr): void {
    const setsState = instr.has(SETS_STATE) || physicalWrites(instr).length > 0;
    this.innermost = { above: instr.prev, below: instr.next, setsState, outer: this.innermost };
  }

  /** The walk is about to move up to `instr`. Gives where it should go instead: back down, if more has been built. */
  reach(instr: Instr | null, block: Block): Instr | null {
    for (let ended = this.innermost; ended !== null; ended = this.innermost) {
      // A hook may have erased the instruction above.
      let { above } = ended;
      while (above !== null && above.block === null) above = above.prev;
      if (above !== instr) break;
      this.innermost = ended.outer;
      const repetition = this.mend(instr, block, ended);
      if (repetition !== null) return repetition;
    }
    return instr;
  }

  /** Erases an instruction for which its repetition has left nothing to do, and says whether it did. */
  eraseSuperseded(instr: Instr): boolean {
    if (this.originals.size === 0 || !this.originals.has(instr)) return false;
    if (instr.ops.slice(0, instr.numDefs).some((def) => regOf(def)?.useCount)) return false;
    if (physicalWrites(instr).some(({ value }) => nextRead(this.registers, instr.next, value))) return false;
    this.builder.fn.erase(instr);
    return true;
  }

  /** Gives the lowest instruction that it has repeated. */
  private mend(above: Instr | null, block: Block, { below, setsState }: Replacement): Instr | null {
    if (below === null) return null;
    let repetition: Instr | null = null;
    for (let instr = firstAfter(above, block); instr !== null && instr !== below; instr = instr.next) {
      const writes = physicalWrites(instr);
      for (let i = 0; i < writes.length; i++) {
        if (setsState && !(writes[i].flags & RegFlag.Dead)) continue;
        const read = nextRead(this.registers, below, writes[i].value);
        const first = firstAfter(above, block) ?? instr;
        if (read && !this.isMended(first, below, read.name))
          repetition = this.restore(read, first, below, instr) ?? repetition;
      }
    }
    return repetition;
  }

  /** Code that starts by reading a register knows of its value: it saves and restores that, or means to change it. */
  private isMended(first: Instr, below: Instr, name: string): boolean {
    const { registers } = this;
    for (let instr: Instr | null = first, isIntact = true; instr !== null && instr !== below; instr = instr.next) {
      if (isIntact && touches(registers, physicalReads(instr), name)) return true;
      if (!touches(registers, physicalWrites(instr), name)) continue;
      if (this.repetitions.has(instr) && lastWriter(registers, below.prev, name) === instr) return true;
      isIntact = false;
    }
    return false;
  }

  private restore({ name, reader }: Read, first: Instr, below: Instr, culprit: Instr): Instr | null {
    const { builder, registers } = this;
    const writer = lastWriter(registers, first.prev, name);
    // Nothing here has given it a value: it is a mode or a status, which such instructions are meant to change.
    if (writer === null && reader.opcode !== Op.COPY && !first.block?.liveIns.includes(`$${name}`)) return null;
    // A later reader may want more of what was written than the first one does.
    const written = (writer ? physicalWrites(writer) : []).flatMap(({ value }) =>
      registers.overlap(value, name) ? value : [],
    );
    const bitsOf = (register: string): number => registers.classOfPhysical(register)?.bits ?? 0;
    const [whole] = [name, ...written].sort((a, b) => bitsOf(b) - bitsOf(a));
    const regClass = registers.classOfPhysical(whole);
    if (regClass && isAllocatable(regClass, registers)) {
      const saved = builder.fn.newReg();
      [saved.regClass, saved.bank] = [regClass, regClass.bank];
      builder.before(first).copy(saved, phys(whole));
      builder.before(below).instr(Op.COPY, [phys(whole)], [saved]);
      return null;
    }
    if (writer !== null && this.isRepeatable(writer, first, below)) return this.repeat(writer, below);
    const message = `${culprit.desc.name} overwrites $${name} before ${reader.desc.name} has read it`;
    const advice = `no copy can keep $${name}, and it cannot be computed again; build this value first, or after its reader`;
    throw new PassError(culprit, "clobbered-register", message, [{ message: advice }]);
  }

  /** Whether `writer` would do the same after the replacement from `first` to `below`, and undo nothing since. */
  private isRepeatable(writer: Instr, first: Instr, below: Instr): boolean {
    const writerOf = (name: string, before: Instr): Instr | null => lastWriter(this.registers, before.prev, name);
    return (
      !writer.has(NOT_REPEATABLE) &&
      physicalReads(writer).every(({ value }) => writerOf(value, below) === writerOf(value, writer)) &&
      physicalWrites(writer).every(({ value }) => writerOf(value, first) === writer)
    );
  }

  private repeat(writer: Instr, below: Instr): Instr {
    const { fn } = this.builder;
    const fresh = (op: Operand, index: number): Operand => {
      const reg = regOf(op);
      if (reg === null || index >= writer.numDefs) return op;
      return op.kind === "marked" ? marked(fn.cloneReg(reg), op.flags, op.text) : fn.cloneReg(reg);
    };
    const repetition = this.builder.before(below).insert(writer.desc, writer.ops.map(fresh), writer.numDefs);
    repetition.flags = writer.flags;
    this.originals.add(writer);
    this.repetitions.add(repetition);
    return repetition;
  }
}

function firstAfter(above: Instr | null, block: Block): Instr | null {
  return above !== null ? above.next : block.first;
}

function isAllocatable(regClass: RegisterClass, registers: Registers): boolean {
  return regClass.bank?.row.classes.some(({ name }) => registers.class(name).includes(regClass)) ?? false;
}
