/** The Markdown that is shown for a place. */
import type { Occurrence, SourceFile, Span, TdRecord } from "../../../dsl/index.js";
import { spellValue } from "../../../dsl/values/print.js";
import { textOf } from "../../../dsl/editor/outline.js";
import { printClass, printRecord } from "../../../dsl/records/print-records.js";
import { codeBlock, commentAbove } from "../reference/comments.js";
import { entriesOf, entryText } from "../reference/entries.js";
import { inferredTypes } from "./rules.js";
import type { Project } from "./workspace.js";

const MOST_CHARACTERS = 12_000;
const MOST_NAMES = 20;

function block(text: string): string {
  return codeBlock(text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}...` : text);
}

/** The comment above a definition, or else the one at the end of its line. */
function commentLines(span: Span): string {
  const above = commentAbove(span);
  const line = span.file.lineText(span.file.locate(span.start).line);
  return (above.length > 0 ? above : (/(?<=;\s*)\/\/[^"]*$/.exec(line) ?? [])).map((line) => `${line}\n`).join("");
}

function describeRecords(project: Project, records: readonly TdRecord[]): string | undefined {
  if (records.length === 0) return undefined;
  const [first] = records;
  const types = inferredTypes(project.rules, first);
  const names = records
    .slice(0, MOST_NAMES)
    .map(({ name }) => name)
    .join(", ");
  const sections = [
    ...(records.length > 1
      ? [`${records.length} records; the first is shown.`, block(names + (records.length > MOST_NAMES ? ", ..." : ""))]
      : []),
    ...(types.length > 0 ? ["Inferred types:", block(types.join("\n"))] : []),
    block(`${commentLines(first.span)}def ${printRecord(first)}`),
  ];
  return sections.join("\n\n");
}

function describeName(project: Project, occurrence: Occurrence): string | undefined {
  const { analysis } = project;
  const { kind, definition, span, type } = occurrence;
  const name = textOf(span);
  const entry = entriesOf(analysis, definition.file).find(({ item }) => item.nameSpan.start === definition.start);
  if (entry) return entryText(entry);
  const comment = kind === "parameter" ? "" : commentLines(definition);
  if (kind === "def") {
    const record = analysis.records.def(name);
    return record && describeRecords(project, [record]);
  }
  if (kind === "class") {
    const found = analysis.records.classes.get(name);
    return found && block(`${comment}class ${printClass(found).replaceAll(`${name}:`, "")}`);
  }
  if (kind === "multiclass")
    return block(comment + /^[^{;]*/.exec(`multiclass ${definition.file.text.slice(definition.start)}`)?.[0]);
  if (kind === "type") return block(`${comment}deftype ${name} = ${String(type)}`);
  // After a dot, the field is that of another record.
  const isOwnField = kind === "field" && span.file.text[span.start - 1] !== ".";
  const owners = isOwnField ? analysis.recordsAt(span.file, span.start) : [];
  const value = owners.length === 1 ? owners[0].value(name) : analysis.valueOf(occurrence);
  return block(`${comment}${String(type)} ${name}${value ? ` = ${spellValue(value)}` : ""}`);
}

/** On a name, what it names; anywhere else in a `def` or a `defm`, the records that it makes. */
export function hoverAt(project: Project, file: SourceFile, offset: number): string | undefined {
  const occurrence = project.analysis.occurrenceAt(file, offset);
  if (occurrence) return describeName(project, occurrence);
  return /[\w$]/.test(file.text[offset] ?? "")
    ? describeRecords(project, project.analysis.recordsAt(file, offset))
    : undefined;
}
