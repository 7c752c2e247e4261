import type { Check, RuleRow, RuleTable } from "../../runtime/engine/index.js";
import { remembered } from "../../runtime/mir/index.js";
import { CheckPool } from "./check-pool.js";
import { buildDecisionTree } from "./decision-tree.js";
import type { Rule } from "./import-rule.js";

/** Pools the checks of rules that are in order of priority, and builds their tree. */
export function buildRuleTable(rules: readonly Rule[]): RuleTable {
  const pool = new CheckPool();
  // Rules from several imports have equal checks that are different objects.
  const idOf = remembered((check: Check) => pool.idOf(check));
  const rows = rules.map(({ source, roots, checks, steps, results, hook }): RuleRow => {
    const row = { source, roots, checks: [...new Set(checks.map(idOf))], steps, results };
    return hook === undefined ? row : { ...row, hook };
  });
  return { checks: pool.checks, rules: rows, ...buildDecisionTree(pool.checks, rows) };
}
