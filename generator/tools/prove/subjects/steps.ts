/**
 * The legalizer's steps and custom hooks are code, so they are run: each opcode is put to the legality rules at a set of
 * types, and what each rule then makes of it is compared with it.
 */
import { applyCustom } from "../../../../runtime/passes/legalize/custom.js";
import { legalityOf } from "../../../../runtime/passes/legalize/legality.js";
import { Rewriter } from "../../../../runtime/passes/legalize/rewriter.js";
import { takeStep } from "../../../../runtime/passes/legalize/steps/index.js";
import type { LegalityRow } from "../../../../runtime/passes/legalize/tables.js";
import { constantOf, isThrownByHook, MirError, PassError } from "../../../../runtime/mir/index.js";
import type { Instr, RuleSource, Target } from "../../../../runtime/mir/index.js";
import { READS_CONSTANT } from "../../check/probing/samples.js";
import { ChoicePath } from "../situation/choices.js";
import { makeDraft, type Draft } from "../instances/drafts.js";
import { newStrategy, Situation, type Surroundings } from "../situation/situation.js";
import { SourceBuilder } from "../instances/source.js";
import { Questions, type Configuration } from "../situation/subtargets.js";
import { assignTypes } from "../instances/typing.js";
import type { Catalogue } from "../situation/catalogue.js";
import { SourceRun } from "../claims/refinement.js";
import { hasGenericMeaning } from "../semantics/generic.js";
import { inapplicable, Stop } from "../semantics/obstacles.js";
import { domainOf, type RuleInstance, type ProofSubject } from "./subject.js";

// prettier-ignore
const STEP_TYPES = [
  "s7", "s1", "s8", "s16", "s24", "s32", "s48", "s64", "s96", "s128",
  "<2 x s8>", "<3 x s16>", "<3 x s32>", "<2 x s64>", "<8 x s32>",
];
/** How many combinations of types are proved for one rule and one opcode. */
const CASES_PER_STEP = 2;

const IS_BLOCK = /^G_(MEM|BZERO)/;
/** In bytes. Each byte of a copy is compared with each other, since they may be the same one. */
const LONGEST_BLOCK = 12;
const NO_STEPS = ["legal", "unsupported", "libcall"];
/** A step may decline, so that a later rule applies. This many inputs are tried for a rule that has its cases, or lacks them. */
const FEW_TRIES = 8;
const MOST_TRIES = 60;

/** A combination of types, as the choices that lead to it. */
interface TypeCase {
  readonly setting: Configuration;
  readonly path: readonly number[];
}

function typedDraft(situation: Situation, opcode: string): Draft {
  const node = makeDraft(situation, opcode, () => {
    const parts = situation.choices.each([2, 3]);
    return [parts + 1, opcode === "G_UNMERGE_VALUES" ? parts : 1];
  });
  assignTypes(situation, [node], STEP_TYPES);
  return node;
}

/** Takes the first step that applies, and returns its rule. */
function step({ fn }: Situation, instr: Instr): LegalityRow | null {
  const [legality, rewriter] = [legalityOf(fn.subtarget), new Rewriter(fn)];
  for (let decision = legality.decide(instr, fn); ; decision = legality.decideAfter(decision, instr, fn)) {
    const { action, typeIndex, type, rule } = decision;
    if (NO_STEPS.includes(action)) return null;
    const isCustom = action === "custom";
    if (isCustom ? applyCustom(rewriter, instr, decision, false) : takeStep(rewriter, instr, action, typeIndex, type))
      return rule;
  }
}

function build(situation: Situation, node: Draft, withConstant: boolean): Instr {
  if (withConstant) node.cells.findLast(({ role }) => role === "register")?.makeConstant(null);
  return new SourceBuilder(situation).buildTyped(node);
}

function surroundingsFor(setting: Configuration, choices: ChoicePath, catalogue: Catalogue): Surroundings {
  const strategy = { ...newStrategy(), runsCode: true };
  return { catalogue, choices, strategy, questions: new Questions([setting], choices), isSelection: false };
}

/** Undefined if the choices describe nothing that is valid. */
function tentatively<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (isThrownByHook(error)) throw error;
    if (error instanceof Stop || error instanceof PassError || error instanceof MirError) return undefined;
    throw error;
  }
}

interface StepTrial {
  readonly situation: Situation;
  readonly instr: Instr;
  readonly types: string;
  /** The choices that give its types, and all that were made. */
  readonly path: readonly number[];
  readonly made: readonly number[];
}

function probe(opcode: string, surroundings: Surroundings): StepTrial {
  const situation = new Situation(surroundings);
  const node = typedDraft(situation, opcode);
  const path = surroundings.choices.made;
  const instr = build(situation, node, IS_BLOCK.test(opcode));
  const types = node.cells.map(({ type }) => type.self.type?.text).join();
  return { situation, instr, types, path, made: surroundings.choices.made };
}

function probesOf(opcode: string, setting: Configuration, catalogue: Catalogue): StepTrial[] {
  const [choices, probes] = [new ChoicePath(), new Array<StepTrial>()];
  let found: StepTrial | undefined;
  do {
    found = tentatively(() => probe(opcode, surroundingsFor(setting, choices, catalogue)));
    if (found) probes.push(found);
    if (found && (found.instr.memory.length === 0 || IS_BLOCK.test(opcode))) choices.forgetAfter(found.path.length);
  } while (choices.advance(found !== undefined));
  return probes;
}

function casesOf(
  opcode: string,
  settings: readonly Configuration[],
  catalogue: Catalogue,
): Map<LegalityRow, TypeCase[]> {
  const cases = new Map<LegalityRow, Map<string, TypeCase>>();
  const probes = new Map<string, StepTrial[]>();
  const tries = new Map<LegalityRow | null, number>();
  const isFull = (row: LegalityRow): boolean => (cases.get(row)?.size ?? 0) >= CASES_PER_STEP;
  for (const setting of settings) {
    const { triple } = setting.subtarget;
    if (!probes.has(triple)) probes.set(triple, probesOf(opcode, setting, catalogue));
    for (const { situation, instr, types, path, made } of probes.get(triple) ?? []) {
      const first = tentatively(() => legalityOf(setting.subtarget).decide(instr, situation.fn));
      const tried = tries.get(first?.rule ?? null) ?? 0;
      if (!first?.rule || NO_STEPS.includes(first.action) || tried >= (isFull(first.rule) ? FEW_TRIES : MOST_TRIES))
        continue;
      tries.set(first.rule, tried + 1);
      const row = tentatively(() => {
        const again = probe(opcode, surroundingsFor(setting, ChoicePath.replaying(made), catalogue));
        // This stops at types for which the opcode means nothing, such as a float of 7 bits.
        new SourceRun(again.situation);
        return step(again.situation, again.instr);
      });
      if (row && !isFull(row))
        cases.set(row, (cases.get(row) ?? new Map<string, TypeCase>()).set(types, { setting, path }));
    }
  }
  return new Map([...cases].map(([row, own]) => [row, [...own.values()]]));
}

function sourceOf({ source }: LegalityRow, opcode: string): RuleSource {
  return { ...source, text: `${opcode}: ${source.text}` };
}

export function stepSubjects(
  target: Target,
  settings: readonly Configuration[],
  catalogue: Catalogue,
  isWanted: (source: RuleSource) => boolean,
): ProofSubject[] {
  const { legalizer, machine } = target.tables;
  const isOfInterest = (opcode: string): boolean =>
    legalizer.ruleSets.some(
      ({ opcodes, rules }) =>
        (opcodes.length === 0 || opcodes.includes(opcode)) && rules.some((row) => isWanted(sourceOf(row, opcode))),
    );
  const opcodes = machine.instructions
    .map(({ name }) => name)
    .filter((name) => hasGenericMeaning(name) && !/^G_INTRINSIC(_CONV|_W_|$)/.test(name) && isOfInterest(name));
  return opcodes.flatMap((opcode) =>
    [...casesOf(opcode, settings, catalogue)].map(([row, cases]): ProofSubject => {
      const instantiate = (given: Situation): RuleInstance => {
        const { setting, path } = given.choices.each(cases);
        const surroundings = { ...given.surroundings, questions: new Questions([setting], given.choices) };
        const node = typedDraft(new Situation({ ...surroundings, choices: ChoicePath.replaying(path) }), opcode);
        const situation = new Situation(surroundings);
        const instr = build(
          situation,
          node,
          READS_CONSTANT.test(opcode) && (IS_BLOCK.test(opcode) || given.choices.each([false, true])),
        );
        const size = IS_BLOCK.test(opcode)
          ? constantOf(instr.ops.findLast(({ kind }) => kind === "vreg") ?? instr.ops[0])
          : 0n;
        if (size === undefined || size < 0n || size > LONGEST_BLOCK) inapplicable();
        const source = new SourceRun(situation);
        if (step(situation, instr) !== row) inapplicable();
        return { claim: source.claim(), forms: [] };
      };
      const source = sourceOf(row, opcode);
      return { kind: "step", pass: "legalizer", source, domain: domainOf([opcode], () => false), instantiate };
    }),
  );
}
