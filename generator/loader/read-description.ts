/** From a `.td` file to its records. */
import { statSync } from "node:fs";
import { type Diagnostic, loadRecords, type RecordSet } from "../../dsl/index.js";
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
