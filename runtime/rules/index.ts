/**
 * `tdsel/rules`: the words in which generated code is written. Each call gives back the piece of the tables from which
 * the generator wrote it, and has types with which tsc finds a wrong name or sort.
 */
export { operandRef } from "../engine/expr/expr.js";
export * from "./banks.js";
export * from "./expressions.js";
export * from "./legality.js";
export * from "./operands.js";
export type { RuleDefinition } from "./rule-builder.js";
export { checkPrelude, rows, ruleTable } from "./rule-table.js";
