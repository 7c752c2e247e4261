/** The JSON form of records, as `llvm-tblgen --dump-json` writes it: one line, keys in order. */
import type { Span } from "../diagnostics/index.js";
import { printValue } from "../values/print.js";
import { partsOf, type Value } from "../values/value.js";
import { sortedByName } from "./names.js";
import type { RecordSet } from "./record-set.js";
import type { TdRecord } from "../values/record.js";

/** The output in pieces, one a record, so that it need never be held whole. */
export function* dumpJson(records: RecordSet): Generator<string> {
  const defs = sortedByName(records.defs);
  yield `{"!instanceof":${instancesOfClasses(records, defs)},"!tablegen_json_version":1`;
  for (const record of defs) yield `,${recordJson(record)}`;
  yield "}\n";
}

const quote = (text: string): string => JSON.stringify(text.replace(/\p{Cs}/gu, "\ufffd"));

function instancesOfClasses(records: RecordSet, defs: readonly TdRecord[]): string {
  const members = new Map(sortedByName(records.classes.values()).map(({ name }) => [name, [] as string[]]));
  for (const record of defs) {
    const name = quote(record.name);
    for (const superclass of record.superclasses) members.get(superclass)?.push(name);
  }
  return `{${Array.from(members, ([name, list]) => `${quote(name)}:[${list.join()}]`).join()}}`;
}

function place({ file, start }: Span): string {
  return quote(`${file.path.slice(file.path.search(/[^/\\]*$/))}:${file.locate(start).line}`);
}

function recordJson(record: TdRecord): string {
  const { fields } = record.shape;
  const keywords = fields.filter((field) => field.hasFieldKeyword).map((field) => field.name);
  const members = sortedByName(fields.map(({ name }, slot) => ({ name, value: record.values[slot] })));
  const entries = [
    `"!anonymous":${record.anonymous}`,
    `"!fields":${JSON.stringify(keywords)}`,
    `"!locs":[${[record.span, ...record.instantiations].map(place).join()}]`,
    `"!name":${quote(record.name)}`,
    `"!superclasses":${JSON.stringify(record.superclasses)}`,
    ...members.map(({ name, value }) => `"${name}":${valueJson(value)}`),
  ];
  return `${quote(record.name)}:{${entries.join()}}`;
}

function valueJson(value: Value): string {
  if (value.kind === "unset") return "null";
  if (value.kind === "bit" || value.kind === "int") return printValue(value);
  if (value.kind === "string") return quote(value.value);
  if (value.kind === "bits" || value.kind === "list") return `[${partsOf(value).map(valueJson).join()}]`;
  const printable = `"printable":${quote(printValue(value))}`;
  if (value.kind === "def") return `{"def":${quote(value.record.name)},"kind":"def",${printable}}`;
  if (value.kind === "dag") {
    const label = (name: string | undefined): string => (name === undefined ? "null" : quote(name));
    const args = value.args.map((arg, index) => `[${valueJson(arg)},${label(value.names[index])}]`).join();
    const name = value.name === undefined ? "" : `"name":${quote(value.name)},`;
    return `{"args":[${args}],"kind":"dag",${name}"operator":${valueJson(value.operator)},${printable}}`;
  }
  if (value.kind === "variable") return `{"kind":"var",${printable},"var":${quote(value.name.text)}}`;
  if (value.kind === "bit-of" && value.source.kind === "variable") {
    return `{"index":${value.index},"kind":"varbit",${printable},"var":${quote(value.source.name.text)}}`;
  }
  return `{"kind":"complex",${printable}}`;
}
