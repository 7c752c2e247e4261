/** Runs the legalizer on samples, to see whether it ends and which legal instructions it can leave. */
import { isLegal, LegalizeAction, legalityOf, type Decision } from "../../../runtime/legalize/legality.js";
import { legalize } from "../../../runtime/legalize/legalizer.js";
import type { LegalityRow } from "../../../runtime/legalize/tables.js";
import type { Builder } from "../../../runtime/mir/builder.js";
import type { MachineFunction } from "../../../runtime/mir/function.js";
import type { Instr } from "../../../runtime/mir/instr.js";
import { Op } from "../../../runtime/mir/opcodes.js";
import type { VReg } from "../../../runtime/mir/operands.js";
import { scalar, type LLT } from "../../../runtime/mir/types.js";
import type { RuleEvent } from "../../../runtime/pipeline/observer.js";
import { Property } from "../../../runtime/target/instr-desc.js";
import type { RegisterBank } from "../../../runtime/target/registers.js";
import type { Subtarget } from "../../../runtime/target/subtarget.js";
import type { RuleSource } from "../../../runtime/target/tables.js";
import { printFunction } from "../../../runtime/text/function-printer.js";
import type { HookStandIns } from "./hook-stand-ins.js";
import { buildProbe, failureOf, opaqueUse, opaqueValue, plainPorts, type Failure, type Ports } from "./probe.js";
import { describeSample, fingerprintOf, nameOf, sampleOf, type Sample } from "./sample.js";

export interface Legalization {
  /** What the rules do first with the sample. */
  readonly action: string;
  readonly source: RuleSource | undefined;
  /** Why the legalizer gives up, if it does. */
  readonly failure: Failure | null;
  readonly hooks: readonly string[];
  /** The function that was tried, as MIR. */
  readonly text: () => string;
}

export function isCycle(failure: Failure | null): failure is Failure {
  return failure?.code === "legalizer-cycle";
}

/** Values come and go as they do in a call: in words, unless a register holds their type. */
class WordPorts implements Ports {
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

type Outcome = { -readonly [Key in "action" | "source" | "failure"]: Legalization[Key] };

/** A vector that is split into lanes becomes samples of its element, so it is enough to follow one for each rule. */
function kindOfStep(
  instr: Instr,
  { action, type, typeIndex, position }: Decision,
  bank: RegisterBank | null,
): string | null {
  const isSplit = action === LegalizeAction.Fewer && type === instr.typeAt(typeIndex).element;
  return isSplit ? `${instr.intrinsic ?? instr.desc.name} ${position} ${bank?.name}` : null;
}

export class LegalizerTrials {
  /** Every legal instruction that was given or made, by its description. */
  readonly legal = new Map<string, Sample>();
  private readonly collected = new Set<number>();
  /** The kinds of first step that have been followed to the end. */
  private readonly finished = new Set<string>();
  private readonly held = new Map<LLT, boolean>();
  private readonly rows = new Map<RuleSource, LegalityRow>();

  constructor(
    private readonly subtarget: Subtarget,
    private readonly standIns: HookStandIns,
    private readonly onFiring: (row: LegalityRow, opcode: string) => void,
  ) {
    for (const { rules } of subtarget.target.tables.legalizer.ruleSets)
      for (const row of rules) this.rows.set(row.source, row);
  }

  /** One result for each way in which hooks can answer. */
  run(sample: Sample, bank: RegisterBank | null): Legalization[] {
    const ports = new WordPorts((fn, type) => this.isHeld(fn, type), bank);
    const runs = this.standIns.everyWay(() => this.runOnce(sample, bank, ports));
    const text = (): string => printFunction(buildProbe(this.subtarget, sample, ports).fn);
    return runs.map(({ result: { action, source, failure }, hooks }) => ({ action, source, failure, hooks, text }));
  }

  private runOnce(sample: Sample, bank: RegisterBank | null, ports: Ports): Outcome {
    const outcome: Outcome = { action: "unsupported", source: undefined, failure: null };
    outcome.failure = failureOf(() => {
      const plain = buildProbe(this.subtarget, sample, plainPorts(bank));
      const first = legalityOf(this.subtarget).decide(plain.instr, plain.fn);
      [outcome.action, outcome.source] = [first.toString(), first.rule?.source];
      if (first.action === LegalizeAction.Legal) {
        if (first.rule) this.onFiring(first.rule, nameOf(sample));
        this.legal.set(describeSample(sample), sample);
        return;
      }
      const kind = kindOfStep(plain.instr, first, bank);
      if (kind && this.finished.has(kind)) return;
      this.legalize(sample, ports, outcome, first);
      if (kind && outcome.source === first.rule?.source) this.finished.add(kind);
    });
    return outcome;
  }

  private legalize(sample: Sample, ports: Ports, outcome: Outcome, first: Decision): void {
    const { fn, instr } = buildProbe(this.subtarget, sample, ports);
    // A libcall sets these, which is slow if they have to be added.
    fn.header.entries.set("frameInfo", "\n  adjustsStack: true\n  hasCalls: true\n");
    const [result] = instr.ops;
    // The first rule that applies may decline, and then another is what the rules do.
    let isFirst = first.action !== LegalizeAction.Custom;
    fn.observer = {
      ruleFired: (event: RuleEvent): void => {
        const row = event.kind === "legality" && this.rows.get(event.source);
        if (!row) return;
        this.onFiring(row, event.instr.intrinsic ?? event.instr.desc.name);
        if (!isFirst || event.instr.desc !== sample.desc || event.instr.ops[0] !== result) return;
        [outcome.action, outcome.source, isFirst] = [event.detail ?? outcome.action, row.source, false];
      },
    };
    legalize(fn, { verify: false });
    for (const block of fn.blocks) for (let left = block.first; left; left = left.next) this.collect(left, fn);
  }

  private collect(instr: Instr, fn: MachineFunction): void {
    if (!instr.has(Property.Generic)) return;
    const print = fingerprintOf(instr);
    if (this.collected.has(print) || !isLegal(instr, fn)) return;
    this.collected.add(print);
    // What is legal only for a constant is kept with it.
    const general = sampleOf(instr, false);
    const probe = buildProbe(this.subtarget, general, plainPorts(null));
    const kept = isLegal(probe.instr, probe.fn) ? general : sampleOf(instr, true);
    this.legal.set(describeSample(kept), kept);
  }

  private isHeld(fn: MachineFunction, type: LLT): boolean {
    let isHeld = this.held.get(type);
    if (isHeld === undefined) {
      const holds = (opcode: Op): boolean =>
        legalityOf(fn.subtarget).actionFor(fn, opcode, [type]) === LegalizeAction.Legal;
      const runs = this.standIns.everyWay(
        () => failureOf(() => (isHeld = [Op.G_PHI, Op.G_ADD].some(holds))) === null && isHeld,
      );
      this.held.set(type, (isHeld = runs.some(({ result }) => result)));
    }
    return isHeld;
  }
}
