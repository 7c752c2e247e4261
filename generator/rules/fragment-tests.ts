/** The conditions that a node's fragments put on it. */
import type { TdRecord } from "../../dsl/index.js";
import { conjunctsOf, instrRef, NEVER, op, type Expr } from "../../runtime/engine/index.js";
import { isOn, type Description } from "../model/index.js";
import { typedOf, type Binding, type Bindings } from "./bindings.js";
import { extendScope, importExpr, ROOT_SCOPE } from "./expr/import-expr.js";
import { convert, type Typed } from "./expr/sorts.js";
import type { Placed } from "./layout.js";
import type { MatchNode } from "./match-tree.js";
import type { AppliedFragment } from "./source-tree.js";

type NamedTest = readonly [test: Expr, name: string];

/** By field: the orderings that it admits, as `orderingOf` numbers them. */
const ORDERINGS = Object.entries({
  IsAtomicOrderingMonotonic: [1, 2],
  IsAtomicOrderingAcquire: [3],
  IsAtomicOrderingRelease: [4],
  IsAtomicOrderingAcquireRelease: [5],
  IsAtomicOrderingSequentiallyConsistent: [6],
  IsAtomicOrderingAcquireOrStronger: [3, 5, 6],
  IsAtomicOrderingReleaseOrStronger: [4, 5, 6],
});

function anyFragment(node: MatchNode, field: string): boolean {
  return node.tree.fragments.some(({ record }) => isOn(record, field));
}

/** An extending load is an opcode of its own. */
export function loadOpcodes(node: MatchNode): string[] {
  if (anyFragment(node, "IsSignExtLoad")) return ["G_SEXTLOAD"];
  return anyFragment(node, "IsZeroExtLoad") ? ["G_ZEXTLOAD"] : ["G_LOAD"];
}

export function fragmentTests(placed: Placed, bindings: Bindings, description: Description): NamedTest[] {
  const { node } = placed;
  const isAtomic = node.shape.kind === "instr" ? node.shape.isAtomic : undefined;
  if (node.tree.fragments.length === 0 && isAtomic === undefined) return [];
  const self = typedOf(placed.binding);
  const tests: NamedTest[] = [];
  if (isAtomic !== undefined) {
    tests.push([
      op(isAtomic ? "isNe" : "isEq", op("orderingOf", instrRef(placed.slot)), 0),
      node.tree.operator?.name ?? "",
    ]);
  }
  for (const fragment of node.tree.fragments) {
    const { record } = fragment;
    const all = [
      ...fieldTests(record, self, description),
      ...statedTests(fragment, placed.binding, bindings, description),
    ];
    tests.push(...all.map((test) => [test, record.anonymous ? "a fragment" : record.name] as const));
  }
  return tests;
}

function fieldTests(record: TdRecord, self: Typed, description: Description): Expr[] {
  const instr = convert(self, "instr") as Expr;
  const bits = op("memoryBitsOf", instr);
  const size = op("sizeOf", op("typeOf", op("operandOf", instr, 0)));
  const tests: Expr[] = [];
  const when = (field: string, test: () => Expr): void => {
    if (record.isSet(field)) tests.push(test());
  };
  const flag = (field: string, test: Expr): void => when(field, () => (record.bit(field) ? test : op("not", test)));
  if (isOn(record, "IsNonExtLoad")) tests.push(op("isEq", bits, size));
  if (isOn(record, "IsAnyExtLoad")) tests.push(op("isLt", bits, size));
  if (isOn(record, "HasOneUse")) tests.push(op("isEq", op("useCountOf", self.expr), 1));
  if (isOn(record, "HasNoUse")) tests.push(op("isEq", op("useCountOf", self.expr), 0));
  when("IsTruncStore", () => op(record.bit("IsTruncStore") ? "isLt" : "isEq", bits, size));
  when("MemoryVT", () => op("isEq", bits, description.valueType(record.def("MemoryVT")).size));
  when("ScalarMemoryVT", () =>
    op("isEq", op("bitsOf", op("memoryTypeOf", instr)), description.valueType(record.def("ScalarMemoryVT")).size),
  );
  when("AddressSpaces", () => op("isOneOf", op("memorySpaceOf", instr), ...record.ints("AddressSpaces")));
  when("MinAlignment", () => op("isGe", op("memoryAlignOf", instr), record.int("MinAlignment")));
  for (const [field, orderings] of ORDERINGS) flag(field, op("isOneOf", op("orderingOf", instr), ...orderings));
  // Generic MIR has no indexed form of these opcodes.
  if (record.isSet("IsUnindexed") && !record.bit("IsUnindexed")) tests.push(NEVER);
  return tests;
}

function statedTests(
  { record, parameters }: AppliedFragment,
  binding: Binding,
  bindings: Bindings,
  description: Description,
): Expr[] {
  const self = typedOf(binding);
  const isConstant = binding.kind === "constant";
  const operands = [...parameters].flatMap(([name, actual]) => {
    const operand = bindings.get(actual);
    return operand ? [[name, typedOf(operand)] as const] : [];
  });
  if (record.has("Condition")) {
    const scope = extendScope(ROOT_SCOPE, new Map([["self", self], ["imm", self], ...operands]), self);
    return conjunctsOf(importExpr(description, record.dag("Condition"), "bool", scope));
  }
  const matched = { self: self.expr, operands: operands.map(([, { expr }]) => expr), isConstant };
  const test = description.codeReader.fragment(record, description, matched);
  return test === undefined ? [] : conjunctsOf(test);
}
