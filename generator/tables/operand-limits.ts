/** Imports the limits on a whole instruction, and the operands that they may move. */
import { errorAt } from "../../dsl/diagnostics/diagnostic.js";
import type { TdRecord } from "../../dsl/index.js";
import { operandRef, ROOT_SLOT } from "../../runtime/engine/index.js";
import { isFixedBySubtarget } from "../../runtime/passes/operators.js";
import type { LimitRow, OperandLimitTables } from "../../runtime/passes/select/operand-limits.js";
import { bankName, type Description } from "../model/index.js";
import { extendScope, importConditions, importExpr, ROOT_SCOPE } from "../rules/expr/import-expr.js";

const IMMEDIATE = extendScope(ROOT_SCOPE, new Map([["imm", { sort: "operand", expr: operandRef(ROOT_SLOT, 0) }]]));

export function importOperandLimits(description: Description): OperandLimitTables {
  const kinds = description.importEach("SourceOperand", (record) => ({
    name: record.name,
    isInline: importExpr(description, record.dag("IsInline"), "bool", IMMEDIATE),
    spare: record.def("Spare").name.toLowerCase(),
  }));
  const operands: Record<string, number[]> = {};
  const limits = description.importEach("AtMost", (record) => {
    for (const opcode of record.defs("Opcodes")) {
      const { defs, uses } = description.signature(opcode);
      operands[opcode.name] ??= [...defs, ...uses].map((op) => kinds.findIndex(({ name }) => name === op.record?.name));
    }
    return readLimit(description, record);
  });
  return { kinds, operands, limits };
}

function readLimit(description: Description, record: TdRecord): LimitRow {
  const resource = record.def("Resource");
  const count = record.int("Count");
  const when = importConditions(description, record.defs("Predicates"));
  if (count < 0 || !isFixedBySubtarget(when)) {
    throw errorAt("bad-limit", "a limit is a count from 0 up, and may depend only on features and options");
  }
  return {
    source: description.source(record.span, `at most ${count} of ${resource.name}`),
    resource: resource.name,
    count,
    when,
    opcodes: record.defs("Opcodes").map(({ name }) => name),
    banks: resource.defs("Banks").map(bankName),
    implicit: resource.defs("Implicit").map(({ name }) => name.toLowerCase()),
  };
}
