/** What can be told of a table of operand forms without matching it. */
import { op, operandRef } from "../../../../runtime/engine/expr/expr.js";
import { ROOT_SLOT, type RuleRow, type RuleTable } from "../../../../runtime/engine/match/tables.js";

/** Operand forms that name each other are followed this deep. */
export const MAX_FORM_DEPTH = 4;

const THE_OPERAND = JSON.stringify([operandRef(ROOT_SLOT, 0)]);
const ITS_VALUE = JSON.stringify([{ kind: "imm", value: op("valueOf", operandRef(ROOT_SLOT, 0)) }]);
const known = new WeakMap<RuleTable, boolean>();
const yielded = new WeakMap<RuleRow, string>();
const tellers = new WeakMap<RuleRow, boolean>();

function yields(form: RuleRow): string {
  if (!yielded.has(form)) yielded.set(form, form.steps.length > 0 ? "" : JSON.stringify(form.results));
  return yielded.get(form) ?? "";
}

export function yieldsTheOperand(form: RuleRow): boolean {
  return yields(form) === THE_OPERAND;
}

/** Whether what a rule builds depends on which of its operands are constants. */
export function tellsConstantsApart(rule: RuleRow): boolean {
  if (!tellers.has(rule)) tellers.set(rule, /holds(Constant|Register)/.test(JSON.stringify(rule.steps)));
  return tellers.get(rule) === true;
}

/** Whether each form yields just the operand or its constant value, and the last takes any register. */
export function isRegisterOrConstant(table: RuleTable): boolean {
  if (!known.has(table)) {
    const last = table.rules[table.rules.length - 1];
    const takesAny =
      yieldsTheOperand(last) && last.checks.every((i) => ["type", "bank"].includes(table.checks[i].kind));
    known.set(table, takesAny && table.rules.every((form) => [THE_OPERAND, ITS_VALUE].includes(yields(form))));
  }
  return known.get(table) === true;
}

/** The ways to match an operand, with those of the forms within. A register or else a constant counts as one way. */
export function countForms(tables: Readonly<Record<string, RuleTable>>, table: RuleTable, depth: number): number {
  if (isRegisterOrConstant(table)) return 1;
  const within = (index: number): number => {
    const check = table.checks[index];
    return check.kind === "forms" && depth < MAX_FORM_DEPTH
      ? countForms(tables, tables[`forms:${check.name}`], depth + 1)
      : 1;
  };
  return table.rules.reduce((sum, form) => sum + form.checks.reduce((product, index) => product * within(index), 1), 0);
}
