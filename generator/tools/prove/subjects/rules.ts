/** The patterns, lowerings and combines of a description, and the hooks that match its complex operands. */
import { matcherFor } from "../../../../runtime/engine/match/matcher.js";
import { firstFailedCheck } from "../../../../runtime/engine/match/naive.js";
import { MatchState } from "../../../../runtime/engine/match/state.js";
import type { Check, RuleTable } from "../../../../runtime/engine/match/tables.js";
import { regOf } from "../../../../runtime/mir/operands.js";
import type { CompiledDescription } from "../../../compile.js";
import { Application } from "../instances/application.js";
import { ShapeReader } from "../instances/shape.js";
import type { Situation } from "../instances/situation.js";
import { SourceBuilder } from "../instances/source.js";
import type { Catalogue } from "../meanings/catalogue.js";
import { Source } from "../refinement.js";
import { inapplicable } from "../semantics/obstacles.js";
import { domainOf, type Instance, type Kind, type Subject } from "./subject.js";

const TABLES: readonly (readonly [table: string, kind: Kind, pass: string])[] = [
  ["select", "pattern", "instruction-select"],
  ["lower", "lowering", "legalizer"],
  ["combine-early", "combine", "prelegalizer-combiner"],
  ["combine-late", "combine", "postlegalizer-combiner"],
];

/** Choices that multiply the instances are made only for a rule whose conditions can tell them apart. */
const QUESTIONS: readonly (readonly [question: string, asked: RegExp])[] = [
  ["asks for pointers", /isPointerType|addressSpaceOf|"p\d/],
  ["asks for banks", /bankOf/],
  ["asks for opcodes", /opcodeOf/],
];

function instantiate(situation: Situation, name: string, index: number): Instance {
  const { subtarget, fn, builder, surroundings } = situation;
  const matcher = matcherFor(subtarget, name);
  const { table } = matcher;
  const rule = table.rules[index];
  const shapes = new ShapeReader(situation);
  for (const [question, isAsked] of questionsOf(table, index)) situation.answer(question, () => isAsked);
  const frame = shapes.readRule(table, rule);
  const sources = new SourceBuilder(situation);
  const root = sources.build(frame.nodes[0]);
  const forms = shapes.forms.map(({ source }) => source);
  const application = new Application(situation, frame, sources.instrs, root);
  const originals = fn.blocks[0].instructions();
  application.match(surroundings.strategy.runsCode);
  if (!surroundings.strategy.runsCode) {
    application.replace();
    return { claim: new Source(situation, originals).claim(), forms };
  }
  const source = new Source(situation);
  const state = new MatchState().start(fn, root);
  builder.bank = (root.ops.length > 0 && regOf(root.ops[0])?.bank) || null;
  if (firstFailedCheck(table, rule, state) || !matcher.action(index).apply(state, builder)) inapplicable();
  return { claim: source.claim(), forms: [] };
}

const questions = new WeakMap<object, (readonly [string, boolean])[]>();

function questionsOf(table: RuleTable, index: number): (readonly [question: string, isAsked: boolean])[] {
  const rule = table.rules[index];
  let asked = questions.get(rule);
  if (!asked) {
    const text = JSON.stringify(rule.checks.map((check) => table.checks[check]));
    questions.set(rule, (asked = QUESTIONS.map(([question, words]) => [question, words.test(text)])));
  }
  return asked;
}

/** One subject for each rule as it is written: its alternatives and commuted forms are instances of it. */
export function ruleSubjects({ rules }: CompiledDescription, catalogue: Catalogue): Subject[] {
  const seen = new Set<unknown>();
  return TABLES.flatMap(([name, kind, pass]) => {
    const rows = rules.get(name) ?? [];
    const variants = new Map<(typeof rows)[number]["record"], number[]>();
    rows.forEach(({ record }, i) => !seen.has(record) && variants.set(record, [...(variants.get(record) ?? []), i]));
    return [...variants]
      .sort(([a], [b]) => a.order - b.order)
      .map(([record, indices]): Subject => {
        seen.add(record);
        const opcodes = indices.flatMap((i) => [
          ...rows[i].roots,
          ...rows[i].checks.flatMap((check) => (check.kind === "def" ? check.keys : [])),
        ]);
        return {
          kind,
          pass,
          source: rows[indices[0]].source,
          domain: domainOf(opcodes, (opcode) => catalogue.meaningsOf(opcode).length > 0),
          instantiate: (situation) => instantiate(situation, name, situation.choices.each(indices)),
        };
      });
  });
}

/** A pattern's proof takes a complex operand's parts to add up to what was matched. This runs the hook to see that they do. */
export function hookSubjects({ rules, tables }: CompiledDescription, catalogue: Catalogue): Subject[] {
  const patterns = rules.get("select") ?? [];
  const hasMeaning = ({ opcode }: { opcode: string }): boolean => catalogue.meaningsOf(opcode).length > 0;
  // The simplest user is tried first. A constant of its own would multiply the instances.
  const weightOf = (checks: readonly Check[]): number =>
    checks.reduce((sum, { kind }) => sum + (kind === "constant" || kind === "forms" ? 100 : 1), 0);
  return tables.hooks.flatMap(({ name, type, source }): Subject[] => {
    const users = patterns
      .map((rule, index) => ({ rule, index }))
      .filter(({ rule }) => rule.checks.some((check) => check.kind === "complex" && check.name === name))
      .filter(({ rule }) => rule.steps.every(hasMeaning))
      .sort((a, b) => weightOf(a.rule.checks) - weightOf(b.rule.checks));
    if (type !== "ComplexHook" || users.length === 0) return [];
    const run = (situation: Situation): Instance =>
      instantiate(situation, "select", situation.choices.some(users).index);
    return [{ kind: "hook", pass: "instruction-select", source, domain: "integer", instantiate: run }];
  });
}
