/**
 * Tries the rules of a table one by one, check by check, with no decision tree. It is the oracle for the tree, and says
 * why a rule does not match.
 */
import { compileExpr } from "../expr/compile.js";
import { isSameOperand, keyOf } from "../expr/operators/instructions.js";
import { constantOf } from "../../mir/constants.js";
import type { Action } from "./action.js";
import { bindComplex, bindDefinition, bindForm, definitionOf, hasCounts } from "./binding.js";
import { matcherFor, type Matcher } from "./matcher.js";
import type { ComplexHook, MatchState } from "./state.js";
import { indexOfRef, slotOfRef, type Check, type RuleRow, type RuleTable } from "./tables.js";

/** The first rule that matches the state's root, or its operand in a table of forms. */
export function findNaively(matcher: Matcher, state: MatchState): Action | null {
  const { table } = matcher;
  const index = table.rules.findIndex((rule) => appliesToRoot(rule, state) && !firstFailedCheck(table, rule, state));
  return index < 0 ? null : matcher.action(index);
}

export function appliesToRoot(rule: RuleRow, state: MatchState): boolean {
  return rule.roots.length === 0 || rule.roots.includes(state.root.desc.name);
}

/** Leaves the state as the checks before the failed one made it. */
export function firstFailedCheck(table: RuleTable, rule: RuleRow, state: MatchState): Check | undefined {
  return rule.checks.map((index) => table.checks[index]).find((check) => !holds(check, state));
}

function holds(check: Check, state: MatchState): boolean {
  const { subtarget, target } = state.fn;
  if (check[0] === "test") return compileExpr<"bool">(check[1], subtarget)(state);
  if (check[0] === "count") return hasCounts(state.instrs[check[1]], check[2], check[3]);
  const [slot, index] = [slotOfRef(check[1]), indexOfRef(check[1])];
  const operand = state.operands[slot][index];
  switch (check[0]) {
    case "def": {
      const def = definitionOf(operand);
      return def !== null && check[2].includes(def.desc.name) && bindDefinition(state, def, slot, index, check[3]);
    }
    case "type":
      return operand.kind === "vreg" && check[2].includes(operand.type.shape.text);
    case "bank":
      return operand.kind === "vreg" && check[2].includes(operand.bank?.name ?? "");
    case "key":
      return check[2].includes(keyOf(operand));
    case "value":
      return check[2].includes(String(constantOf(operand)));
    case "constant":
      return constantOf(operand) !== undefined;
    case "same":
      return isSameOperand(operand, state.operands[slotOfRef(check[2])][indexOfRef(check[2])]);
    case "complex":
      return bindComplex(state, target.hook<ComplexHook>(check[2]), operand, check[3]);
    case "forms": {
      const forms = matcherFor(subtarget, `forms:${check[2]}`);
      return bindForm(state, findNaively(forms, state.enter(slot, index, check[3])), check[3]);
    }
  }
}
