/** Reads `GenericEnum`, `GenericTable` and `SearchIndex` records. */
import { errorAt } from "../../dsl/diagnostics/diagnostic.js";
import { asBigint, type TdRecord, type Value } from "../../dsl/index.js";
import { spellValue } from "../../dsl/values/print.js";
import type { LookupCell, LookupEnum, LookupIndex, Lookups, LookupTable } from "../../runtime/mir/index.js";
import { suggestion, type Description } from "../model/index.js";

interface Enumeration extends LookupEnum {
  readonly values: ReadonlyMap<TdRecord, number>;
}

const fault = (message: string, record?: TdRecord): Error => errorAt("bad-table", message, record?.span);

/** Undefined if the description has none. */
export function importLookups(description: Description): Lookups | undefined {
  const enums = description.importEach("GenericEnum", (record) => readEnum(description, record));
  const tables = description.importEach("GenericTable", (record) => readTable(description, record, enums));
  if (enums.length + tables.length === 0) return undefined;
  return { enums: enums.map(({ name, members }) => ({ name, members })), tables };
}

function identifier(name: string): string {
  if (/^[A-Za-z_]\w*$/.test(name)) return name;
  throw fault(`'${name}' cannot be a name in TypeScript`);
}

function optional(record: TdRecord, field: string): string | undefined {
  return record.isSet(field) ? record.string(field) : undefined;
}

function entriesOf({ records }: Description, record: TdRecord): TdRecord[] {
  const name = record.string("FilterClass");
  const entries = records.derivedFrom(name).toSorted((a, b) => (a.name < b.name ? -1 : 1));
  if (entries.length === 0) throw fault(`no record derives from '${name}'`);
  return entries;
}

function readEnum(description: Description, record: TdRecord): Enumeration {
  const [nameField, valueField] = [optional(record, "NameField"), optional(record, "ValueField")];
  const entries = entriesOf(description, record);
  const values = new Map(entries.map((entry, index) => [entry, valueField ? entry.int(valueField) : index]));
  const members = [...values].map(([entry, value]) => {
    return [identifier(nameField ? entry.string(nameField) : entry.name), value] as const;
  });
  return { name: identifier(record.name), members, values };
}

function readTable(description: Description, record: TdRecord, enums: readonly Enumeration[]): LookupTable {
  const filter = optional(record, "FilterClassField");
  const entries = entriesOf(description, record).filter((entry) => !filter || entry.bit(filter));
  const names = record.strings("Fields").map(identifier);
  const columns = names.map((name) => {
    const typeName = record.has(`TypeOf_${name}`) ? record.string(`TypeOf_${name}`) : "code";
    const enumeration = enums.find((other) => other.name === typeName);
    if (!enumeration && typeName !== "code") throw fault(`TypeOf_${name} names no GenericEnum`);
    const cells = entries.map((entry) => {
      if (entry.isSet(name)) return cellOf(description, entry.value(name) as Value, enumeration, entry);
      throw fault(`'${entry.name}' has no value for '${name}'${suggestion(name, entry.fieldNames)}`, entry);
    });
    return { name, cells, type: typeOf(cells, enumeration?.name) };
  });
  const rows = entries.map((_, row) => columns.map(({ cells }) => cells[row]));

  const index = (name: string, key: readonly string[], findsAll: boolean): LookupIndex => {
    const stranger = key.find((field) => columns.find((column) => column.name === field)?.type.endsWith("]") !== false);
    if (stranger) throw fault(`the key '${stranger}' of '${name}' must be one of the table's fields, and no list`);
    return { name: identifier(name), key, findsAll };
  };
  const indexes = description.records
    .derivedFrom("SearchIndex")
    .filter((other) => other.def("Table") === record)
    .map((other) => index(other.name, other.strings("Key"), other.has("ReturnRange") && other.bit("ReturnRange")));
  if (record.isSet("PrimaryKey")) {
    const key = record.strings("PrimaryKey");
    const isRange = record.has("PrimaryKeyReturnRange") && record.bit("PrimaryKeyReturnRange");
    indexes.unshift(index(record.string("PrimaryKeyName"), key, isRange));
    const seen = new Set<string>();
    (isRange ? [] : rows).forEach((row, at) => {
      const text = JSON.stringify(key.map((field) => row[names.indexOf(field)]));
      if (seen.size === seen.add(text).size) throw fault(`two rows have the primary key ${text}`, entries[at]);
    });
  }
  return { name: identifier(record.name), fields: columns.map(({ name, type }) => [name, type]), rows, indexes };
}

function cellOf(description: Description, value: Value, of: Enumeration | undefined, entry: TdRecord): LookupCell {
  if (value.kind === "list") return value.items.map((item) => cellOf(description, item, of, entry));
  if (of) {
    const member = value.kind === "def" ? of.values.get(value.record) : undefined;
    if (member === undefined) throw fault(`${spellValue(value)} is no member of '${of.name}'`, entry);
    return member;
  }
  if (value.kind === "def") return description.opcodeName(value.record);
  if (value.kind === "string" || value.kind === "bit") return value.value;
  const number = Number(asBigint(value));
  if (Number.isSafeInteger(number)) return number;
  throw fault(
    `a table holds text, records, bits, integers of up to 53 bits and lists, not ${spellValue(value)}`,
    entry,
  );
}

function typeOf(cells: readonly LookupCell[], enumName: string | undefined): string {
  if (cells.length === 0) return enumName ?? "never";
  return typeof cells[0] === "object" ? `(${typeOf(cells.flat(), enumName)})[]` : (enumName ?? typeof cells[0]);
}
