/** What `check` prints. */
import type { Note } from "../../../dsl/diagnostics/index.js";
import type { SavedTest } from "../regression/save.js";
import type { CheckResult } from "./check.js";

export interface Placed {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly message: string;
}

export function placed({ span, message }: Note, description: string): Placed {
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
    ...(diagnostic.witness && { witness: diagnostic.witness }),
    notes: (diagnostic.notes ?? []).map((note) => (note.span ? placed(note, description) : { message: note.message })),
  }));
  return `${JSON.stringify({ patterns, diagnostics: rows }, null, 2)}\n`;
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatSummary({ patterns, diagnostics, tried }: CheckResult): string {
  const { total, imported, needHooks, unsupported, neverSelected } = patterns;
  const counts = ["error", "warning", "note"].map((wanted) =>
    counted(diagnostics.filter(({ severity }) => severity === wanted).length, wanted),
  );
  return [
    `${counted(total, "pattern")}: ${imported} imported, ${needHooks} in need of a hook, ${unsupported} unsupported\n`,
    neverSelected ? `${counted(neverSelected, "more pattern")} for what never reaches a selector\n` : "",
    tried
      ? `${counted(tried.instructions, "instruction")} tried for cycles and holes, on ${counted(tried.subtargets, "subtarget")}\n`
      : "cycles and holes were not looked for: that takes legality rules, and no errors\n",
    `${counts.join(", ")}\n`,
  ].join("");
}

/** Files that `tdsel test` fails until the faults are mended. `description` is what follows `--target`. */
export function regressionFiles({ diagnostics }: CheckResult, description: string): SavedTest[] {
  return diagnostics.flatMap(({ code, message, witness }) => {
    if (!witness) return [];
    const run = `tdsel run --target ${description} ${witness.options} %s -o - | FileCheck %s`;
    return {
      stem: `${code}-${witness.name.replaceAll(/\W+/g, "_").toLowerCase()}`,
      text: `# RUN: ${run}\n# ${message.replaceAll(/\s+/g, " ")}\n# CHECK: name: f\n${witness.mir}`,
    };
  });
}
