import { type Diagnostic, DiagnosticError, loadRecords, printRecords } from "../../dsl/index.js";

type Files = Record<string, string>;

/** Evaluates `main.td`. */
export function load(source: string | Files, options: object = {}) {
  const files = new Map(Object.entries(typeof source === "string" ? { "main.td": source } : source));
  return loadRecords("main.td", { readFile: (path) => files.get(path), ...options });
}

export function printed(source: string | Files, options: object = {}): string {
  return [...printRecords(load(source, options))].join("");
}

export function defNames(source: string | Files, options: object = {}): string[] {
  return load(source, options).defs.map((record) => record.name);
}

/** None if `action` succeeds. */
export function thrownBy(action: () => unknown): readonly Diagnostic[] {
  try {
    action();
    return [];
  } catch (error) {
    if (error instanceof DiagnosticError) return error.diagnostics;
    throw error;
  }
}

export function errorsOf(source: string | Files): readonly Diagnostic[] {
  return thrownBy(() => load(source));
}

export function textOf(span: Diagnostic["span"]): string | undefined {
  return span?.file.text.slice(span.start, span.end);
}
