/** What can be told of a table of operand forms without matching it. */
import { op, operandRef, ROOT_SLOT, type RuleRow, type RuleTable } from "../../../../runtime/engine/index.js";
import { remembered } from "../../../../runtime/mir/index.js";
import { expressionsIn, mentionsAny } from "./conditions.js";

/** Operand forms that name each other are followed this deep. */
export const MAX_FORM_DEPTH = 4;

const THE_OPERAND = JSON.stringify([operandRef(ROOT_SLOT, 0)]);
const ITS_VALUE = JSON.stringify([{ kind: "imm", value: op("valueOf", operandRef(ROOT_SLOT, 0)) }]);
const yields = remembered((form: RuleRow) => (form.steps.length > 0 ? "" : JSON.stringify(form.results)));
const asksWhatItHolds = mentionsAny("holdsConstant", "holdsRegister");

export function yieldsTheOperand(form: RuleRow): boolean {
  return yields(form) === THE_OPERAND;
}

/** Whether what a rule builds depends on which of its operands are constants. */
export const tellsConstantsApart = remembered(({ steps }: RuleRow) =>
  steps.some(({ uses }) => uses.flatMap(expressionsIn).some(asksWhatItHolds)),
);

/** Whether each form yields just the operand or its constant value, and the last takes any register. */
export const isRegisterOrConstant = remembered(({ rules, checks }: RuleTable) => {
  const last = rules[rules.length - 1];
  const takesAny = yieldsTheOperand(last) && last.checks.every((i) => ["type", "bank"].includes(checks[i].kind));
  return takesAny && rules.every((form) => [THE_OPERAND, ITS_VALUE].includes(yields(form)));
});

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
