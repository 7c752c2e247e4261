/**
 * What the legalizer asks of the rules while it works on one sample. Processors differ in few rules, and on one that
 * gives the same answers to all of a sample's questions the legalizer would take the same steps, so it need not run.
 */
import { constantOf, entryOf, type Instr, type Operand, type Subtarget } from "../../../../runtime/mir/index.js";
import { isArtifactOpcode } from "../../../../runtime/passes/legalize/artifacts.js";
import { Decision } from "../../../../runtime/passes/legalize/decision.js";
import { legalityOf } from "../../../../runtime/passes/legalize/legality.js";
import type { ActionName } from "../../../../runtime/passes/legalize/tables.js";
import { featuresIn } from "../implication.js";
import type { HookStandIns } from "./hook-stand-ins.js";
import { buildProbe, failureOf, inputBanks, plainPorts } from "./probe.js";
import { sampleOf, type Sample } from "./sample.js";
import type { Setting } from "./settings.js";

export interface Question {
  readonly sample: Sample;
  /** Whether it is about what comes after a step that declines. */
  readonly isDeep: boolean;
}

const MODULUS = 1099511627689;

function mixText(print: number, text: string): number {
  for (let i = 0; i < text.length; i++) print = (print * 8191 + text.charCodeAt(i)) % MODULUS;
  return print;
}

/** A number that differs, all but surely, between instructions that a rule can tell apart. It is cheaper than a sample. */
function fingerprintOf({ opcode, ops, memory }: Instr): number {
  let print = opcode + 1;
  for (const op of ops) {
    if (op.kind === "vreg") print = (print * 8191 + op.type.id) % MODULUS;
    else if (op.kind === "mask") print = mixText(print, op.value.join());
    else if (typeof op.value === "string" || typeof op.value === "bigint") print = mixText(print, op.value.toString());
  }
  const last = ops[ops.length - 1];
  const constant = ops.length > 2 && last.kind === "vreg" ? constantOf(last) : undefined;
  // Only a small constant, such as a lane or a shift's amount, makes a difference.
  if (constant !== undefined)
    print = (print * 8191 + (constant >= 0n && constant < 256n ? Number(constant) : 256)) % MODULUS;
  for (const { bits, align, words } of memory) print = mixText((print * 8191 + bits * 1024 + align) % MODULUS, words);
  return print;
}

export class Answers {
  private readonly subtarget: Subtarget;
  private asked: Set<Question> | null = null;
  private isLenient = false;
  private readonly given = new Map<Question, string>();
  private readonly featureTexts = new Map<string, string>();

  /** `questions` are shared by all the subtargets of one target. */
  constructor(
    private readonly setting: Setting,
    private readonly standIns: HookStandIns,
    private readonly questions: Map<number, Question>,
  ) {
    const subtarget = (this.subtarget = setting.subtarget);
    const note = (instr: Instr, isDeep: boolean): void => void this.asked?.add(this.questionOn(instr, isDeep));
    const fitsWord = (op: Operand): boolean => op.kind !== "vreg" || op.type.size <= subtarget.pointerType().size;
    // This subtarget serves only `check`, so its rules can be listened to.
    const legality = legalityOf(subtarget);
    const [decide, decideAfter] = [legality.decide.bind(legality), legality.decideAfter.bind(legality)];
    legality.decide = (instr, fn): Decision => {
      note(instr, false);
      return decide(instr, fn);
    };
    legality.decideAfter = (declined, instr, fn): Decision => {
      note(instr, true);
      const decision = decideAfter(declined, instr, fn);
      const isExcused =
        this.isLenient && !decision.rule && !isArtifactOpcode(instr.opcode) && instr.ops.every(fitsWord);
      return isExcused ? new Decision("legal") : decision;
    };
  }

  questionOn(instr: Instr, isDeep = false): Question {
    const print = isDeep ? -fingerprintOf(instr) : fingerprintOf(instr);
    return entryOf(this.questions, print, () => ({ sample: sampleOf(instr, true), isDeep }));
  }

  questionsOf(work: () => void): Question[] {
    const asked = (this.asked = new Set<Question>());
    work();
    this.asked = null;
    return [...asked];
  }

  /** Meanwhile, an operation on words to which no rule applies is left as it is. */
  leniently<Result>(work: () => Result): Result {
    this.isLenient = true;
    const result = work();
    this.isLenient = false;
    return result;
  }

  agreeWith(other: Answers, questions: readonly Question[]): boolean {
    return questions.every((question) => this.to(question) === other.to(question));
  }

  private to(question: Question): string {
    return entryOf(this.given, question, () => {
      const parts: string[] = [];
      for (const bank of inputBanks(this.subtarget)) {
        const { instr, fn } = buildProbe(this.setting, question.sample, plainPorts(bank));
        const legality = legalityOf(this.subtarget);
        const ask = (): void => {
          for (let decision = legality.decide(instr, fn); ; decision = legality.decideAfter(decision, instr, fn)) {
            const { action, rule } = decision;
            parts.push(
              `${decision.toString()} ${rule?.source.line} ${rule?.source.text} ${this.featuresOf(action, instr.desc.name)}`,
            );
            if (!question.isDeep || action === "legal" || action === "unsupported") return;
          }
        };
        this.standIns.everyWay(() => failureOf(ask));
      }
      return parts.join();
    });
  }

  /** Those of the subtarget's features on which a lowering or a libcall depends. */
  private featuresOf(action: ActionName, opcode: string): string {
    if (action !== "lower" && action !== "libcall") return "";
    const key = action === "lower" ? opcode : "";
    return entryOf(this.featureTexts, key, () => {
      const { legalizer, rules } = this.subtarget.target.tables;
      const own = rules.lower.rules.filter(({ roots }) => roots.includes(opcode));
      const conditions = key
        ? [legalizer.tunings, own, own.map(({ checks }) => checks.map((id) => rules.lower.checks[id]))]
        : legalizer.conventions;
      return featuresIn(conditions)
        .map((name) => Number(this.subtarget.has(name)))
        .join("");
    });
  }
}
