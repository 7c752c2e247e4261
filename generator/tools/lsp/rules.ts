/** What the generator finds in a description that evaluates. */
import { DiagnosticError, type Analysis, type Diagnostic, type TdRecord } from "../../../dsl/index.js";
import { analyzeDescription, type CompiledDescription } from "../../compile.js";
import type { Rule } from "../../rules/import-rule.js";
import { isInternalName } from "../../rules/source-tree.js";
import { staticWarnings } from "../check/static.js";
import { loadPrelude } from "../load/prelude.js";

export interface RuleReport {
  readonly diagnostics: readonly Diagnostic[];
  readonly rules: readonly Rule[];
  /** Only if it has no error. */
  readonly compiled?: CompiledDescription;
}

export function checkRules({ records, diagnostics }: Analysis): RuleReport {
  // Records that are missing after an error would bring errors of their own; and not every file describes a target.
  const isTarget = ["Instruction", "Pattern"].every((name) => records.classes.has(name));
  if (!isTarget || diagnostics.some(({ severity }) => severity === "error")) return { diagnostics: [], rules: [] };
  try {
    const compiled = analyzeDescription(records, { loadPrelude });
    const { errors, warnings, rules } = compiled;
    return {
      diagnostics: [...errors, ...warnings, ...staticWarnings(compiled)],
      rules: [...rules.values()].flat(),
      compiled: errors.length === 0 ? compiled : undefined,
    };
  } catch (error) {
    if (error instanceof DiagnosticError) return { diagnostics: error.diagnostics, rules: [] };
    throw error;
  }
}

/** `$name: types` for each name in the source of the record's rule. */
export function inferredTypes({ rules }: RuleReport, record: TdRecord): string[] {
  const types = new Map<string, Set<string>>();
  for (const rule of rules.filter((each) => each.record === record)) {
    for (const [name, { node }] of rule.bindings) {
      if (!node?.isRegister || isInternalName(name)) continue;
      const possible = node.type.candidates?.map((type) => type.name) ?? ["any type"];
      types.set(name, new Set([...(types.get(name) ?? []), ...possible]));
    }
  }
  return Array.from(types, ([name, possible]) => `$${name}: ${[...possible].join(" | ")}`);
}
