/** Lets selection go on while hooks are still to be written: a rule that needs one declines. */
import { subexpressions, type Check, type RuleRow, type RuleTable } from "../../../runtime/engine/index.js";
import { defineTarget, type Target } from "../../../runtime/index.js";

/** What a hook of each type gives to decline. */
const REFUSALS: Readonly<Record<string, unknown>> = {
  TestHook: false,
  ValueHook: false,
  OperandHook: false,
  RewriteHook: false,
  CustomHook: false,
  ComplexHook: null,
};

/** `reached` counts the calls of each missing hook. */
export function withMissingHooksDeclining(target: Target, reached: Map<string, number>): Target {
  const { tables } = target;
  const missing = new Set(
    tables.hooks.flatMap(({ name, type }) => (!target.hasHook(name) && type in REFUSALS ? name : [])),
  );
  // The test may be negated, so the whole of it has to fail.
  const checkOf = (check: Check): Check => {
    const hook =
      check.kind === "test" && subexpressions(check.test).find((it) => it.kind === "hook" && missing.has(it.name));
    return check.kind === "test" && hook ? { ...check, test: hook } : check;
  };
  // A hook that gives an operand has no way to decline, so it takes the place of the whole result.
  const ruleOf = (rule: RuleRow): RuleRow => {
    const uses = rule.steps.flatMap((step) => step.uses);
    const hook = uses.flatMap((arg) => (arg.kind === "hook" && missing.has(arg.name) ? arg.name : [])).at(0);
    return hook === undefined ? rule : { ...rule, steps: [], results: [], hook };
  };
  const tableOf = (table: RuleTable): RuleTable => ({
    ...table,
    checks: table.checks.map(checkOf),
    rules: table.rules.map(ruleOf),
  });
  const hooks = tables.hooks.map(({ name, type }): [string, unknown] => {
    const decline = (): unknown => {
      reached.set(name, (reached.get(name) ?? 0) + 1);
      return REFUSALS[type];
    };
    return [name, missing.has(name) ? decline : target.hook(name)];
  });
  const rules = Object.fromEntries(Object.entries(tables.rules).map(([name, table]) => [name, tableOf(table)]));
  return defineTarget({ ...tables, rules }, Object.fromEntries(hooks));
}

export function formatMissingHooks(reached: ReadonlyMap<string, number> = new Map()): string {
  const ranked = [...reached].sort(([a, m], [b, n]) => n - m || a.localeCompare(b));
  const lines = ranked.map(([name, count]) => `${String(count).padStart(8)}  ${name}\n`);
  return lines.length > 0
    ? `tdsel: note: these hooks are missing and were taken to decline, so many times each:\n${lines.join("")}`
    : "";
}
