/** From rules to places in the source. */
import type { SourceFile, Span } from "../../../dsl/diagnostics/index.js";
import type { TdRecord } from "../../../dsl/index.js";
import type { RuleSource } from "../../../runtime/mir/index.js";

/** Whether a rule is one of tdsel's own, which serve every target. */
export function isShared({ file }: RuleSource): boolean {
  return file.startsWith("tdsel/");
}

/** The rule's text where its line shows it, and otherwise the line. */
export function spanOf(files: ReadonlyMap<string, SourceFile>, source: RuleSource): Span | undefined {
  return files.get(source.file)?.spanOfLine(source.line, source.text);
}

export function isWaived(record: TdRecord, code: string): boolean {
  return record.isA("Waive") && record.list("Waived").some((item) => item.kind === "string" && item.value === code);
}

export function placeOf({ file, line }: RuleSource): string {
  return `${file}:${line}`;
}
