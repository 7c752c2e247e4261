/** Records what the rules did to each instruction of the input. What is built for an instruction inherits its line. */
import { instructionsOf, type Instr, type MachineFunction, type RuleSource } from "../../../runtime/mir/index.js";
import type { RuleEvent } from "../../../runtime/pipeline/observer.js";
import type { RunnerOptions } from "../../../runtime/pipeline/runner.js";
import { printInstr } from "../../../runtime/text/instr-printer.js";
import { explainFailure, remediesFor } from "./failure.js";
import { findMisses, type Miss } from "./misses.js";

export interface TraceStep {
  readonly pass: string;
  /** The instruction as it was then. */
  readonly instr: string;
  /** The rule that fired; none if the pass failed here. */
  readonly source?: RuleSource;
  readonly detail?: string;
  /** The rules that would have won, nearest first. */
  readonly misses: readonly Miss[];
}

export interface InstrTrace {
  readonly function: string;
  readonly line: number;
  readonly text: string;
  readonly steps: TraceStep[];
}

export interface TraceFilter {
  readonly function?: string;
  readonly line?: number;
}

export class Tracer {
  /** By line, in the input's order. */
  readonly traces = new Map<number, InstrTrace>();
  readonly functionNames: string[] = [];
  /** To be given to the runner. */
  readonly options: RunnerOptions;
  private pass = "";
  private fn!: MachineFunction;

  constructor(private readonly filter: TraceFilter = {}) {
    this.options = {
      observer: { passStarts: (pass, fn) => this.enter(pass, fn), ruleFired: (event) => this.record(event) },
      explainFailure: (error, fn) => {
        const misses = remediesFor(error.code).flatMap((kind) => findMisses(kind, error.instr, fn));
        this.add(error.instr, { detail: error.message, misses });
        return explainFailure(error, fn);
      },
    };
  }

  private enter(pass: string, fn: MachineFunction): void {
    this.pass = pass;
    if (fn === this.fn) return;
    this.fn = fn;
    this.functionNames.push(fn.name);
    if ((this.filter.function ?? fn.name) !== fn.name) return;
    for (const instr of instructionsOf(fn.blocks)) {
      const { line } = instr;
      if ((this.filter.line ?? line) === line)
        this.traces.set(line, { function: fn.name, line, text: printInstr(instr), steps: [] });
    }
  }

  private add(instr: Instr, step: Omit<TraceStep, "pass" | "instr">): void {
    this.traces.get(instr.line)?.steps.push({ pass: this.pass, instr: printInstr(instr), ...step });
  }

  private record({ kind, source, instr, detail, covered = [] }: RuleEvent): void {
    const isForm = kind.startsWith("forms:");
    if (this.traces.has(instr.line)) {
      const misses = isForm ? [] : findMisses(kind, instr, this.fn, source);
      this.add(instr, { source, detail: isForm ? `an operand is this form of '${kind.slice(6)}'` : detail, misses });
    }
    if (isForm) return;
    for (const inner of covered.slice(1)) {
      if (inner.line !== instr.line) this.add(inner, { source, detail: `folded into line ${instr.line}`, misses: [] });
    }
  }
}
