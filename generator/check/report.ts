/** What `check` prints. */
import type { Note } from "../../dsl/diagnostics/index.js";
import type { CheckResult } from "./check.js";

interface Placed {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly message: string;
}

function placed({ span, message }: Note, description: string): Placed {
  return {
    file: span?.file.path ?? description,
    ...(span?.file.locate(span.start) ?? { line: 1, column: 1 }),
    message,
  };
}

/** A diagnostic that has no place of its own is at the start of `description`. */
export function formatJson({ patterns, diagnostics }: CheckResult, description: string): string {
  const rows = diagnostics.map((diagnostic) => ({
    severity: diagnostic.severity,
    code: diagnostic.code,
    ...placed(diagnostic, description),
    notes: (diagnostic.notes ?? []).map((note) => (note.span ? placed(note, description) : { message: note.message })),
  }));
  return `${JSON.stringify({ patterns, diagnostics: rows }, null, 2)}\n`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatSummary({ patterns, diagnostics }: CheckResult): string {
  const { total, imported, needHooks, unsupported } = patterns;
  const counts = ["error", "warning", "note"].map((wanted) =>
    counted(diagnostics.filter(({ severity }) => severity === wanted).length, wanted),
  );
  return [
    `${counted(total, "pattern")}: ${imported} imported, ${needHooks} in need of a hook, ${unsupported} unsupported\n`,
    `${counts.join(", ")}\n`,
  ].join("");
}
