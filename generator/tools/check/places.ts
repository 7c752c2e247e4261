/** From rules to places in the source. */
import type { SourceFile, Span } from "../../../dsl/diagnostics/index.js";
import type { TdRecord } from "../../../dsl/index.js";
import type { RuleSource } from "../../../runtime/mir/target/tables.js";

/** Whether a rule is one of tdsel's own, which serve every target. */
export function isShared({ file }: RuleSource): boolean {
  return file.startsWith("tdsel/");
}

/** The rule's text where its line shows it, and otherwise the line. */
export function spanOf(files: ReadonlyMap<string, SourceFile>, source: RuleSource): Span | undefined {
  const file = files.get(source.file);
  if (!file) return undefined;
  const line = file.lineText(source.line);
  const shown = source.text !== "" && line.includes(source.text) ? source.text : line.trim();
  const start = file.offsetOf(source.line, line.indexOf(shown) + 1);
  return { file, start, end: start + shown.length };
}

export function isWaived(record: TdRecord, code: string): boolean {
  return record.isA("Waive") && record.list("Waived").some((item) => item.kind === "string" && item.value === code);
}

export function placeOf({ file, line }: RuleSource): string {
  return `${file}:${line}`;
}

/** Whether the generator made up a rule for a description that states none of its kind. */
export function isDerived({ text }: RuleSource): boolean {
  return text.startsWith("derived from the patterns");
}
