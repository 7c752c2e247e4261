/**
 * A pattern written for LLVM may leave a type to its result's casts, or to the target's having only one
 * that fits. Without those inferences it would match values of any width.
 */
import type { TdRecord } from "../../dsl/index.js";
import type { Description, ValueType } from "../model/index.js";
import type { MatchNode } from "./match-tree.js";

/** Settles a value's type, if it is still open and this is among the possibilities. */
export function preferType(node: MatchNode, record: TdRecord, description: Description): void {
  const type = description.valueType(record);
  const { candidates } = node.type;
  const isPossible = candidates ? candidates.includes(type) : node.type.admits(type);
  if (isPossible) node.type.restrict([type], { text: `'${record.name}' in the result` });
}

export function settleOpenTypes(node: MatchNode, description: Description): void {
  const { shape } = node;
  if (shape.kind === "instr") for (const operand of shape.operands) settleOpenTypes(operand, description);
  const hasValue = node.isRegister && (shape.kind !== "instr" || shape.results.length > 0);
  if (!hasValue || node.type.candidates || node.type.is("a pointer")) return;
  const fitting = heldTypes(description).filter((type) => node.type.admits(type));
  if (fitting.length === 1) node.type.restrict(fitting, { text: "the target's register classes" });
}

function heldTypes(description: Description): readonly ValueType[] {
  const known = description.state(heldTypesByMode);
  let held = known.get(description.mode);
  if (!held) {
    const { dependsOnMode } = description;
    description.dependsOnMode = false;
    const classes = description.registers.classes.filter(({ isAllocatable }) => isAllocatable);
    const types = [...new Set(classes.flatMap((regClass) => description.typesOf(regClass)))];
    held = { types: types.filter(({ size }) => size > 0), dependsOnMode: description.dependsOnMode };
    known.set(description.mode, held);
    description.dependsOnMode = dependsOnMode;
  }
  description.dependsOnMode ||= held.dependsOnMode;
  return held.types;
}

function heldTypesByMode(): Map<string, { readonly types: readonly ValueType[]; readonly dependsOnMode: boolean }> {
  return new Map();
}
