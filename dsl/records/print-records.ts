/** The text form of records, as `llvm-tblgen --print-records` writes it. */
import { printValue } from "../values/print.js";
import type { Type } from "../values/types.js";
import type { Value } from "../values/value.js";
import type { Lineage, TdClass } from "../values/class.js";
import { sortedByName } from "./names.js";
import type { RecordSet } from "./record-set.js";
import type { TdRecord } from "../values/record.js";
import type { Shape } from "../values/shape.js";

/** The output in pieces, one a record, so that it need never be held whole. */
export function* printRecords(records: RecordSet): Generator<string> {
  yield "------------- Classes -----------------\n";
  for (const each of sortedByName(records.classes.values())) yield `class ${printClass(each)}`;
  yield "------------- Defs -----------------\n";
  for (const record of sortedByName(records.defs)) yield `def ${printRecord(record)}`;
}

export function printRecord(record: TdRecord): string {
  return record.name + printBody(record);
}

export function printClass({ name, parameters, body }: TdClass): string {
  const list = parameters.map(({ variable, fallback }) => declaration(variable.type, variable.name.text, fallback));
  return `${name}${list.length > 0 ? `<${list.join(", ")}>` : ""}${printBody(body)}`;
}

function printBody({ shape, lineage, values }: { shape: Shape; lineage: Lineage; values: readonly Value[] }): string {
  let first = "";
  let rest = "";
  for (let slot = 0; slot < shape.size; slot++) {
    const { name, type, hasFieldKeyword } = shape.field(slot);
    const text = declaration(type, name, values[slot]);
    if (hasFieldKeyword) first += `  field ${text};\n`;
    else rest += `  ${text};\n`;
  }
  return ` {${lineage.names.length > 0 ? `\t// ${lineage.names.join(" ")}` : ""}\n${first}${rest}}\n`;
}

function declaration(type: Type, name: string, value: Value): string {
  return `${value.kind === "string" && value.isCode ? "code" : type.toString()} ${name} = ${printValue(value)}`;
}
