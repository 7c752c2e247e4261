/** A pattern whose types vary by hardware mode is imported once for each mode in which they make sense. */
import type { TdRecord } from "../../dsl/index.js";
import { allOf, op, type Expr } from "../../runtime/engine/index.js";
import type { Description } from "../model/index.js";
import { importConditions } from "./expr/import-expr.js";
import { importRule, isTypeClash, type Rule, type RuleText } from "./import-rule.js";
import type { Slots } from "./layout.js";

function isIn(description: Description, mode: TdRecord | undefined): Expr {
  if (!mode) return allOf(description.otherModes.map((other) => op("not", isIn(description, other))));
  return importConditions(description, mode.defs("Predicates"));
}

export function importInEveryMode(description: Description, text: RuleText, slots: Slots, tiesTypes = true): Rule[] {
  const outcomes = description.inEveryMode((mode) => {
    try {
      return { mode, rules: importRule(description, text, slots, tiesTypes) };
    } catch (error) {
      if (isTypeClash(error)) return { mode, error };
      throw error;
    }
  });
  if (outcomes.every(({ error }) => error)) {
    // LLVM does not hold a pattern to its opcode's type indices, and back ends declare theirs loosely.
    if (tiesTypes && description.isForLlvm) return importInEveryMode(description, text, slots, false);
    throw outcomes[0].error;
  }
  if (outcomes.length === 1) return outcomes[0].rules ?? [];
  return outcomes.flatMap(({ mode, rules = [] }) =>
    rules.map((rule): Rule => ({
      ...rule,
      checks: [...rule.checks, { kind: "test", test: isIn(description, mode), name: mode?.name ?? "the default mode" }],
    })),
  );
}
