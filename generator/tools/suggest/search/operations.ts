/** The instructions of a subtarget as functions on bits, made from their Meanings. */
import type { TdRecord } from "../../../../dsl/index.js";
import { blockOperand, entryOf, imm, phys, Property, scalar, type Operand } from "../../../../runtime/mir/index.js";
import { encodes } from "../../prove/meanings/instruction.js";
import { bitsIn } from "../../prove/semantics/contents.js";
import { unspecified } from "../../prove/semantics/obstacles.js";
import { registerClassOf, type OperandLayout } from "../../prove/situation/catalogue.js";
import { INPUT, OUTPUT } from "../../prove/situation/situation.js";
import { isConstant, subterms, variable, type Term } from "../../prove/terms/term.js";
import { behaviourOf, ifMeaningful, OUTCOME, type MachineModel, type ValueKind } from "./machine-model.js";
import { functionOfTerm, nodeCountOf, type TermFunction } from "./term-function.js";

export interface ImmediateKind {
  readonly record: TdRecord;
  readonly holds: (value: bigint) => boolean;
  /** The text of a test that says the same of a formula. */
  readonly testOf: (formula: string) => string;
}

export type Parameter =
  | { readonly kind: "register"; readonly of: ValueKind; readonly registers: TdRecord }
  /** A register of flags, which the instruction reads without naming it. */
  | { readonly kind: "flags"; readonly of: ValueKind }
  | { readonly kind: "immediate"; readonly of: ImmediateKind }
  /** A block, or an immediate that chooses among Meanings. */
  | { readonly kind: "fixed"; readonly text: string };

export interface Operation {
  readonly instruction: TdRecord;
  readonly parameters: readonly Parameter[];
  readonly result: ValueKind;
  readonly effect: string;
  readonly compute: TermFunction;
  readonly price: number;
  /** It multiplies or divides, which takes a machine longer than one step. */
  readonly isSlow: boolean;
  /** It can stand inside a sequence, and not only at its end. */
  readonly isPlain: boolean;
  /** How intricate its Meaning is. Of two that serve, the simpler is taken. */
  readonly weight: number;
}

const IMMEDIATE_BITS = 66;
const FLAG_BITS = 64;
const MOST_PARAMETERS = 5;
/** A Meaning that needs to know an immediate is tried for these. */
const CODES = Array.from({ length: 16 }, (_, code) => BigInt(code));

/** In instructions of the machine. */
export function priceOf(instruction: TdRecord | undefined): number {
  return (instruction?.has("CodeSize") && instruction.int("CodeSize")) || 1;
}

export function isSlow(term: Term): boolean {
  return subterms([term]).some(
    ({ op, args }) => /div|rem/.test(op) || (op === "mul" && !args.some((it) => isConstant(it))),
  );
}

class OperationReader {
  private readonly immediates = new Map<TdRecord, ImmediateKind>();

  constructor(private readonly model: MachineModel) {}

  /** One, or one for each value of an immediate that its Meaning has to know. */
  operationsOf(instruction: TdRecord): Operation[] {
    const layouts = this.model.catalogue.layout(instruction)[1].flatMap(flattened);
    const whole = ifMeaningful(() => this.read(instruction, layouts));
    if (whole) return [whole];
    return layouts.flatMap(({ record }, position) => {
      if (!record || registerClassOf(record) || record.has("DefaultOps")) return [];
      const codes = ifMeaningful(() => CODES.filter(this.immediateKind(record).holds)) ?? [];
      return codes.flatMap((code) => ifMeaningful(() => this.read(instruction, layouts, [position, code])) ?? []);
    });
  }

  private immediateKind(record: TdRecord): ImmediateKind {
    return entryOf(this.immediates, record, () => {
      const value = variable("immediate", IMMEDIATE_BITS);
      const test = functionOfTerm(encodes(this.model.machine, record, value), [value]);
      const holds = (given: bigint): boolean => BigInt.asIntN(IMMEDIATE_BITS, given) === given && test([given]) === 1n;
      const bits = record.value("Type")?.kind === "def" ? record.def("Type").int("Size") : 0;
      const testOf = (formula: string): string =>
        record.isA("ImmWhere") ? `(${record.name} ${formula})` : `(fitsSigned ${formula}, ${bits || 64})`;
      return { record, holds, testOf };
    });
  }

  private read(instruction: TdRecord, layouts: readonly OperandLayout[], known?: [number, bigint]): Operation {
    const { model } = this;
    const situation = model.situation();
    const { builder, fn } = situation;
    const parameters: Parameter[] = [];
    const terms: Term[] = [];
    const declare = (parameter: Parameter, term = variable(`unused ${terms.length}`, 1)): Term => {
      parameters.push(parameter);
      terms.push(term);
      return term;
    };
    const operands = layouts.flatMap(({ record }, position): Operand[] => {
      if (!record || record.name === "variable_ops") return unspecified("an operand has no kind");
      if (record.has("DefaultOps"))
        return record.dag("DefaultOps").args.map((arg) => (arg.kind === "int" ? imm(arg.value) : phys("noreg")));
      const registers = registerClassOf(record);
      if (registers) {
        const of = model.kindOfClass(registers) ?? unspecified("a class has no bank");
        const reg = builder.op(INPUT, scalar(of.width));
        declare({ kind: "register", of, registers }, bitsIn(situation.inputValue(reg)));
        return [reg];
      }
      const isBlock = record.value("Type")?.kind === "def" && record.def("Type").name === "OtherVT";
      if (isBlock) declare({ kind: "fixed", text: "$target" });
      else if (position === known?.[0]) declare({ kind: "fixed", text: String(known[1]) });
      if (isBlock || position === known?.[0]) return [isBlock ? blockOperand(fn.addBlock()) : imm(known?.[1] ?? 0)];
      const of = this.immediateKind(record);
      return [
        situation.immediate(declare({ kind: "immediate", of }, variable(`immediate ${position}`, IMMEDIATE_BITS))),
      ];
    });
    const [results] = model.catalogue.layout(instruction);
    const registers = results.length === 1 ? registerClassOf(results[0].record) : null;
    const kind = registers && model.kindOfClass(registers);
    if (results.length > 0 && !kind) unspecified("it has no one result in a bank");
    const defs = kind ? [fn.newReg(scalar(kind.width))] : [];
    builder.instr(instruction.name, defs, operands);
    builder.instr(OUTPUT, [], defs);

    const execution = model.execution(situation, true);
    const { machine, world } = execution;
    const [reads, writes] = ["Uses", "Defs"].map((field) => this.flagsIn(instruction.defs(field)));
    const flagKind = ({ name }: TdRecord): ValueKind => model.kindNamed(name, FLAG_BITS);
    for (const register of reads)
      machine.write(register, declare({ kind: "flags", of: flagKind(register) }, variable(register.name, FLAG_BITS)));
    execution.runInstructions(fn.blocks[0].instructions());
    const { effect, outcome } = behaviourOf(world) ?? unspecified("it does too much");
    const givesFlags = !kind && !outcome && writes.length === 1;
    if (parameters.length > MOST_PARAMETERS || !(kind || outcome || givesFlags)) unspecified("it is of no use here");
    const term =
      outcome ??
      (kind ? bitsIn(execution.outputs[0]) : machine.read(writes[0], machine.sizeOf(writes[0]) || FLAG_BITS));
    const result = outcome ? OUTCOME : (kind ?? flagKind(writes[0]));
    const operandCount = parameters.filter((it) => it.kind !== "fixed").length;
    const isPlain = !outcome && !world.hasFloats && result.width <= 64 && operandCount <= 3;
    const compute = functionOfTerm(term, terms);
    return {
      instruction,
      parameters,
      result,
      effect,
      compute,
      price: priceOf(instruction),
      isSlow: isSlow(term),
      isPlain,
      weight: nodeCountOf(term),
    };
  }

  /** A pattern has to copy to and from a register that holds values, which the search does not try. */
  private flagsIn(implicit: readonly TdRecord[]): TdRecord[] {
    const { catalogue, machine, subtarget } = this.model;
    const used = implicit.filter((register) => !machine.isReserved(register));
    const classes = used.flatMap(({ name }) => subtarget.target.registers.classOfPhysical(name.toLowerCase()) ?? []);
    if (classes.some(({ name }) => catalogue.named("RegisterClass", name)?.bit("isAllocatable")))
      unspecified("it has a value in a fixed register");
    return used;
  }
}

function flattened(layout: OperandLayout): OperandLayout[] {
  return layout.parts.length === 0 || layout.record?.has("DefaultOps") ? [layout] : layout.parts.flatMap(flattened);
}

/** The simplest first. */
export function operationsOf(model: MachineModel): Operation[] {
  const { catalogue, subtarget } = model;
  const reader = new OperationReader(model);
  const isAvailable = ({ name }: TdRecord): boolean => {
    const { own, operands } = catalogue.needs.of(name);
    const isOdd =
      (subtarget.target.desc(name).properties & (Property.Generic | Property.Call | Property.HasSideEffects)) !== 0;
    return !isOdd && [...own, ...operands.flat()].every(({ holds }) => holds(subtarget));
  };
  return [...new Set(catalogue.records.derivedFrom("Meaning").map((meaning) => meaning.def("Instr")))]
    .filter(isAvailable)
    .flatMap((instruction) => reader.operationsOf(instruction))
    .sort((a, b) => a.weight - b.weight);
}
