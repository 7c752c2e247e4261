/** Hides the diagnostics that an earlier `check --json` has listed, so that only new ones fail. */
import { basename } from "node:path";
import { InputError } from "../files/errors.js";
import { readText } from "../files/read.js";
import type { CheckResult } from "./check.js";
import { placed } from "./report.js";

interface Row {
  readonly code: string;
  readonly file: string;
  readonly message: string;
}

/** Without what an edit elsewhere changes: folders, lines, and the numbers of anonymous records. */
function keyOf({ code, file, message }: Row): string {
  return JSON.stringify([code, basename(file), message.replaceAll(/(?<=\.td:|anonymous_)\d+/g, "")]);
}

export function readBaseline(path: string): string[] {
  const text = readText(path);
  try {
    return (JSON.parse(text) as { diagnostics: Row[] }).diagnostics.map(keyOf);
  } catch {
    throw new InputError(`${path} is no baseline; write one with tdsel check --json`);
  }
}

/** Each entry hides one diagnostic, so that a further one of the same wording shows. */
export function withoutKnown(result: CheckResult, baseline: readonly string[], description: string): CheckResult {
  const left = new Map<string, number>();
  for (const key of baseline) left.set(key, (left.get(key) ?? 0) + 1);
  const diagnostics = result.diagnostics.filter((diagnostic) => {
    const key = keyOf({ code: diagnostic.code, ...placed(diagnostic, description) });
    const count = left.get(key) ?? 0;
    left.set(key, count - 1);
    return count <= 0;
  });
  const shown = new Set<unknown>(diagnostics);
  const failing = result.failing.filter((diagnostic) => shown.has(diagnostic));
  return { ...result, diagnostics, failing, passed: failing.length === 0 };
}
