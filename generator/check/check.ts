/** `tdsel check` as a function. */
import { DiagnosticError, type Diagnostic } from "../../dsl/diagnostics/index.js";
import { includePathsFor, type DescriptionOptions } from "../loader/description.js";
import type { PatternCounts } from "../rules/index.js";

export interface CheckResult {
  readonly patterns: PatternCounts;
  /** An error is a fault of the description. */
  readonly diagnostics: readonly Diagnostic[];
}

const NO_PATTERNS: PatternCounts = { total: 0, imported: 0, needHooks: 0, unsupported: 0 };

/** A description's faults are in the result, even those that stop it from being read. */
export async function check(path: string, options: DescriptionOptions = {}): Promise<CheckResult> {
  const { readDescription } = await import("../loader/compile-file.js");
  const { analyzeDescription } = await import("../compile.js");
  const diagnostics: Diagnostic[] = [];
  try {
    const records = readDescription(path, options, (warning) => diagnostics.push(warning));
    const compiled = analyzeDescription(records, { ...options, includeDirs: includePathsFor(options) });
    return { patterns: compiled.patterns, diagnostics: [...diagnostics, ...compiled.errors, ...compiled.warnings] };
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    return { patterns: NO_PATTERNS, diagnostics: [...new Set([...diagnostics, ...error.diagnostics])] };
  }
}
