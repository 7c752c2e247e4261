/** Imports all of a description's patterns, operand forms, lowerings and combines. */
import { errorAt } from "../../dsl/diagnostics/diagnostic.js";
import type { TdRecord } from "../../dsl/index.js";
import type { RuleTable } from "../../runtime/engine/index.js";
import type { Description } from "../model/index.js";
import { importInEveryMode } from "./hardware-modes.js";
import { ImportMemory } from "./import-memory.js";
import { importRule, type Rule, type RuleText } from "./import-rule.js";
import { partCount } from "./layout.js";
import { isNeverSelected } from "./node-opcodes.js";
import { refuseRegistersOutsideClasses, yieldsOfForms } from "./result/physical-registers.js";
import { comparePatterns, compareRewrites } from "./priority.js";
import { buildRuleTable } from "./rule-table.js";
import {
  formText,
  hasOwnPattern,
  instructionText,
  meaningText,
  mentions,
  patternText,
  spanOfForm,
} from "./rule-texts.js";

/** `imported`, `needHooks` and `unsupported` add up to `total`. */
export interface PatternCounts {
  total: number;
  imported: number;
  needHooks: number;
  unsupported: number;
  /** Apart from those, if there are any: the patterns for what never reaches a selector, such as `callseq_start`. */
  neverSelected?: number;
}

export interface ImportedRules {
  /** By the name of their table, in the order of its rows. */
  readonly rules: ReadonlyMap<string, readonly Rule[]>;
  readonly tables: Record<string, RuleTable>;
  readonly patterns: PatternCounts;
}

export function importRules(
  description: Description,
  allowUnsupported: boolean,
  memory = new ImportMemory(),
): ImportedRules {
  memory.begin(description);
  const patterns = { total: 0, imported: 0, needHooks: 0, unsupported: 0 };
  const rules = new Map<string, Rule[]>();
  const select = (): Rule[] => importPatterns(description, patterns, memory).sort(comparePatterns);
  rules.set("select", allowUnsupported ? description.leniently(select) : select());

  const rewrites = (className: string, purpose: RuleText["purpose"]): Rule[] => {
    const each = (record: TdRecord): readonly Rule[] =>
      memory.rulesOf(purpose, record, record.span, () =>
        importRule(description, patternText(description, record, purpose), memory.slotsOf(purpose)),
      );
    return description.importEach(className, each).flat().sort(compareRewrites);
  };
  const combines = rewrites("Combine", "combine");
  rules.set("lower", rewrites("Lowering", "lower"));
  const marked = (field: string): Rule[] => combines.filter(({ record }) => record.bit(field));
  rules.set("combine-early", marked("Early")).set("combine-late", marked("Late"));

  // A map's iterator also visits what is added meanwhile, so forms that only other forms use are found too.
  for (const table of rules.values()) {
    for (const name of table.flatMap(({ checks }) =>
      checks.flatMap((check) => (check.kind === "forms" ? check.name : [])),
    )) {
      const forms = rules.has(`forms:${name}`) ? undefined : description.records.def(name);
      if (forms) rules.set(`forms:${forms.name}`, importForms(description, forms, memory));
    }
  }
  for (const rule of [...rules.values()].flat().filter(({ checks }) => checks.some(({ kind }) => kind === "forms"))) {
    description.attempt(rule.record, () =>
      refuseRegistersOutsideClasses(description, rule.steps, (arg) => yieldsOfForms(rule, arg, rules)),
    );
  }
  return {
    rules,
    patterns,
    tables: Object.fromEntries([...rules].map(([name, list]) => [name, buildRuleTable(list)])),
  };
}

function importPatterns(description: Description, counts: PatternCounts, memory: ImportMemory): Rule[] {
  const { records } = description;
  const slots = memory.slotsOf("select");
  const all: Rule[] = [];
  const kinds = [
    ["Pattern", (record: TdRecord) => patternText(description, record, "select")],
    ["Instruction", (record: TdRecord) => instructionText(description, record)],
    ["MeaningAndPattern", (record: TdRecord) => meaningText(description, record)],
  ] as const;
  const stated = kinds.flatMap(([kind, textOf]) =>
    records
      .derivedFrom(kind)
      .flatMap((record) => (kind !== "Instruction" || hasOwnPattern(record) ? { kind, record, textOf } : [])),
  );
  for (const { kind, record, textOf } of stated) {
    const sources =
      kind === "Instruction" ? record.list("Pattern") : [record.dag(kind === "Pattern" ? "PatternToMatch" : "Effect")];
    if (description.isForLlvm && sources.some((source) => mentions(source, isNeverSelected))) {
      counts.neverSelected = (counts.neverSelected ?? 0) + 1;
      continue;
    }
    const { hookUses } = description;
    const rules = description.attempt(record, () =>
      memory.rulesOf(kind, record, record.span, () => importInEveryMode(description, textOf(record), slots)),
    );
    if (rules?.length === 0) continue;
    counts.total++;
    counts[!rules ? "unsupported" : description.hookUses > hookUses ? "needHooks" : "imported"]++;
    if (rules) all.push(...rules);
  }
  return all;
}

function importForms(description: Description, forms: TdRecord, memory: ImportMemory): Rule[] {
  const table = `forms:${forms.name}`;
  return forms.defs("Forms").flatMap((form, index) => {
    const imported = description.attempt(form.span.file === forms.span.file ? form : forms, () => {
      const rules = memory.rulesOf(table, form, spanOfForm(forms, index), () =>
        importRule(description, formText(description, forms, index), memory.slotsOf(table)),
      );
      const wrong = rules.find(({ results }) => results.length !== partCount(forms));
      if (!wrong) return rules;
      throw errorAt(
        "operand-count",
        `this form yields ${wrong.results.length} operands, but the first of '${forms.name}' lists ${partCount(forms)}`,
      );
    });
    return imported ?? [];
  });
}
