/**
 * The smallest function that holds a sample. Its operands come from, and its results go to, opcodes that no description
 * declares: the passes carry those through, and can see nothing in them to fold.
 */
import {
  blockOperand,
  Builder,
  MachineFunction,
  MirError,
  Op,
  PassError,
  scalar,
} from "../../../../runtime/mir/index.js";
import type { Instr, LLT, Operand, RegisterBank, Subtarget, VReg } from "../../../../runtime/mir/index.js";
import { printFunction } from "../../../../runtime/text/function-printer.js";
import { SOME_BLOCK, type Sample } from "./sample.js";
import type { Setting } from "./settings.js";

/** How values get into a probe and out of it. `position` counts the instruction's registers, results first. */
export interface Ports {
  input(builder: Builder, type: LLT, position: number): VReg;
  output(builder: Builder, value: VReg, position: number): void;
}

export interface Probe {
  readonly fn: MachineFunction;
  readonly instr: Instr;
}

export function opaqueValue(builder: Builder, type: LLT, bank: RegisterBank | null): VReg {
  const reg = builder.op("OPAQUE_DEF", type);
  reg.bank = bank;
  return reg;
}

export function opaqueUse(builder: Builder, values: readonly VReg[]): void {
  builder.instr("OPAQUE_USE", [], values);
}

export function plainPorts(bank: RegisterBank | null): Ports {
  return {
    input: (builder, type) => opaqueValue(builder, type, bank),
    output: (builder, value) => opaqueUse(builder, [value]),
  };
}

/** Values come and go as they do in a call: in words, unless a register holds their type. */
export class WordPorts implements Ports {
  constructor(
    private readonly isHeld: (fn: MachineFunction, type: LLT) => boolean,
    private readonly bank: RegisterBank | null,
  ) {}

  input(builder: Builder, type: LLT): VReg {
    const word = this.wordFor(builder.fn, type);
    if (word === type) return opaqueValue(builder, type, this.bank);
    if (type.isVector)
      return builder.merge(
        type,
        Array.from({ length: type.lanes }, () => this.input(builder, type.element)),
      );
    const words = Array.from({ length: Math.ceil(type.size / word.size) }, () => opaqueValue(builder, word, this.bank));
    const whole = words.length > 1 ? builder.merge(scalar(words.length * word.size), words) : words[0];
    return whole.type === type ? whole : builder.op(Op.G_TRUNC, type, whole);
  }

  output(builder: Builder, value: VReg): void {
    const { type } = value;
    const word = this.wordFor(builder.fn, type);
    if (word === type) return opaqueUse(builder, [value]);
    if (type.isVector) return builder.unmerge(type.element, value).forEach((lane) => this.output(builder, lane));
    const rounded = scalar(Math.ceil(type.size / word.size) * word.size);
    const whole = rounded === type ? value : builder.op(Op.G_ANYEXT, rounded, value);
    opaqueUse(builder, rounded === word ? [whole] : builder.unmerge(word, whole));
  }

  private wordFor(fn: MachineFunction, type: LLT): LLT {
    if (type.isPointer || this.isHeld(fn, type)) return type;
    const { shape } = fn.subtarget.pointerType();
    return [shape, ...[32, 16, 8].map(scalar)].find((word) => this.isHeld(fn, word)) ?? shape;
  }
}

export function buildProbe({ subtarget, module, flags }: Setting, sample: Sample, ports: Ports): Probe {
  const fn = new MachineFunction("f", subtarget, module);
  if (sample.operands.some((op) => op.kind === "symbol" && op.value.kind === "jumpTable"))
    fn.header.set("jumpTable", { kind: "block-address", entries: [{ id: "0", blocks: ["%bb.0"] }] });
  const entry = fn.addBlock();
  const builder = new Builder(fn).atEnd(entry);
  const isPhi = sample.desc.opcode === Op.G_PHI;
  const next = sample.operands.includes(SOME_BLOCK) ? fn.addBlock() : entry;
  if (next !== entry) entry.addSuccessor(next);
  let position = sample.results.length;
  const operands = sample.operands.map((operand): Operand => {
    if (operand.kind !== "value") return operand === SOME_BLOCK ? blockOperand(isPhi ? entry : next) : operand;
    position++;
    const { type, constant } = operand;
    return constant === undefined ? ports.input(builder, type, position - 1) : builder.constant(type, constant);
  });
  if (isPhi) builder.atEnd(next);
  const results = sample.results.map((type) => fn.newReg(type));
  const instr = builder.instr(sample.desc, results, operands);
  instr.memory = sample.memory;
  instr.flags = flags;
  results.forEach((result, i) => ports.output(builder, result, i));
  return { fn, instr };
}

/** As a MIR file. */
export function printProbe(fn: MachineFunction): string {
  const { ir } = fn.module;
  return (ir && `--- |\n${ir}...\n`) + printFunction(fn);
}

/** The banks from which inputs come: where some values vary between lanes, one for each kind; otherwise none. */
export function inputBanks({ target }: Subtarget): (RegisterBank | null)[] {
  const { sharedBanks, perLaneBanks } = target.tables.uniformity;
  const names = [...sharedBanks.slice(0, 1), ...perLaneBanks.slice(0, 1)];
  return names.length > 0 ? names.map((name) => target.registers.bank(name)) : [null];
}

/** What a pass throws, without the function that an error would keep alive. */
export type PassFailure = Pick<PassError, "code" | "message" | "notes">;

export function failureOf(pass: () => void): PassFailure | null {
  const { stackTraceLimit } = Error;
  // Thousands of samples fail, and no trace is ever shown.
  Error.stackTraceLimit = 0;
  try {
    pass();
    return null;
  } catch (error) {
    const isOurs = error instanceof PassError || error instanceof MirError;
    return isOurs
      ? { code: error.code, message: error.message, notes: error.notes }
      : { code: "crash", message: String(error), notes: [] };
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}
