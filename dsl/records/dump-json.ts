/** The JSON form of records, as `llvm-tblgen --dump-json` writes it: one line, keys in order. */
import type { Span } from "../diagnostics/index.js";
import { printValue } from "../values/print.js";
import type { Value } from "../values/value.js";
import type { Lineage } from "./class.js";
import { sortedByName } from "./names.js";
import type { RecordSet } from "./record-set.js";
import type { TdRecord } from "./record.js";
import type { Shape } from "./shape.js";

/** The output in pieces, one a record, so that it need never be held whole. */
export function* dumpJson(records: RecordSet): Generator<string> {
  const defs = sortedByName(records.defs);
  const writer = new RecordWriter();
  yield `{"!instanceof":${instancesOfClasses(records, defs)},"!tablegen_json_version":1`;
  for (const record of defs) yield `,${writer.record(record)}`;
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

/** What all records of one shape have in common. */
interface Layout {
  readonly fieldKeywords: string;
  readonly members: readonly { name: string; key: string; slot: number }[];
}

function cached<K, V>(cache: Map<K, V>, key: K, make: (key: K) => V): V {
  let value = cache.get(key);
  if (value === undefined) cache.set(key, (value = make(key)));
  return value;
}

const layoutOf = ({ fields }: Shape): Layout => ({
  fieldKeywords: JSON.stringify(fields.filter((field) => field.hasFieldKeyword).map((field) => field.name)),
  members: sortedByName(fields.map(({ name }, slot) => ({ name, key: `,${quote(name)}:`, slot }))),
});
const superclassesOf = (lineage: Lineage): string => JSON.stringify(lineage.names);
const referenceTo = ({ name }: TdRecord): string => `{"def":${quote(name)},"kind":"def","printable":${quote(name)}}`;

function place({ file, start }: Span): string {
  return quote(`${file.path.slice(file.path.search(/[^/\\]*$/))}:${file.locate(start).line}`);
}

class RecordWriter {
  private readonly layouts = new Map<Shape, Layout>();
  private readonly superclasses = new Map<Lineage, string>();
  private readonly references = new Map<TdRecord, string>();

  record(record: TdRecord): string {
    const { fieldKeywords, members } = cached(this.layouts, record.shape, layoutOf);
    const name = quote(record.name);
    const places = [record.span, ...record.instantiations].map(place).join();
    let text = `${name}:{"!anonymous":${record.anonymous},"!fields":${fieldKeywords},"!locs":[${places}],"!name":${name}`;
    text += `,"!superclasses":${cached(this.superclasses, record.lineage, superclassesOf)}`;
    for (const { key, slot } of members) text += key + this.value(record.values[slot]);
    return `${text}}`;
  }

  private values(values: readonly Value[]): string {
    let text = "[";
    for (let index = 0; index < values.length; index++) text += (index > 0 ? "," : "") + this.value(values[index]);
    return `${text}]`;
  }

  private value(value: Value): string {
    switch (value.kind) {
      case "unset":
        return "null";
      case "bit":
      case "int":
        return printValue(value);
      case "string":
        return quote(value.value);
      case "bits":
        return this.values(value.bits);
      case "list":
        return this.values(value.items);
      case "def":
        return cached(this.references, value.record, referenceTo);
    }
    const printable = `"printable":${quote(printValue(value))}`;
    if (value.kind === "dag") {
      const label = (name: string | undefined): string => (name === undefined ? "null" : quote(name));
      const args = value.args.map((arg, index) => `[${this.value(arg)},${label(value.names[index])}]`).join();
      const name = value.name === undefined ? "" : `"name":${quote(value.name)},`;
      return `{"args":[${args}],"kind":"dag",${name}"operator":${this.value(value.operator)},${printable}}`;
    }
    if (value.kind === "variable") return `{"kind":"var",${printable},"var":${quote(value.name.text)}}`;
    if (value.kind === "bit-of" && value.source.kind === "variable") {
      return `{"index":${value.index},"kind":"varbit",${printable},"var":${quote(value.source.name.text)}}`;
    }
    return `{"kind":"complex",${printable}}`;
  }
}
