/** From a `.td` file to its records and its tables. */
import { statSync } from "node:fs";
import { type Diagnostic, loadRecords, type RecordSet } from "../../dsl/index.js";
import type { TargetTables } from "../../runtime/index.js";
import { compileDescription } from "../compile.js";
import { readText } from "../io/read.js";
import { type DescriptionOptions, includePathsFor } from "./description.js";

function isFile(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch {
    return false;
  }
}

/** Throws a DiagnosticError if the description has errors. */
export function readDescription(
  path: string,
  options: DescriptionOptions = {},
  onDiagnostic?: (warning: Diagnostic) => void,
): RecordSet {
  return loadRecords(path, {
    includeDirs: includePathsFor(options),
    defines: options.defines,
    onDiagnostic,
    readFile(candidate) {
      options.dependOn?.(candidate);
      return candidate === path || isFile(candidate) ? readText(candidate) : undefined;
    },
  });
}

export interface CompiledFile {
  readonly tables: TargetTables;
  /** The description, then all that it includes. */
  readonly inputs: readonly string[];
  readonly warnings: readonly Diagnostic[];
}

export function compileFile(path: string, options: DescriptionOptions = {}): CompiledFile {
  const warnings: Diagnostic[] = [];
  const records = readDescription(path, options, (warning) => warnings.push(warning));
  const compiled = compileDescription(records, { ...options, includeDirs: includePathsFor(options) });
  const inputs = records.sources.map((source) => source.path);
  return { tables: compiled.tables, inputs, warnings: [...warnings, ...compiled.warnings] };
}
