import type { Check, RuleRow, RuleTable } from "../../runtime/match/tables.js";
import { buildDecisionTree } from "./decision-tree.js";
import type { Rule } from "./import-rule.js";

/** Pools the checks of rules that are in order of priority, and builds their tree. */
export function buildRuleTable(rules: readonly Rule[]): RuleTable {
  const checks: Check[] = [];
  const ids = new Map<string, number>();
  const intern = (check: Check): number => {
    const key = check[0] === "test" ? JSON.stringify(check) : check.join(" ");
    let id = ids.get(key);
    if (id === undefined) ids.set(key, (id = checks.push(check) - 1));
    return id;
  };
  const rows = rules.map(({ source, roots, checks: own, steps, results, hook }): RuleRow => {
    const row = { source, roots, checks: [...new Set(own.map(intern))], steps, results };
    return hook === undefined ? row : { ...row, hook };
  });
  return { checks, rules: rows, ...buildDecisionTree(checks, rows) };
}
