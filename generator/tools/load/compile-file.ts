/** From a `.td` file to its tables. */
import type { Diagnostic } from "../../../dsl/index.js";
import type { TargetTables } from "../../../runtime/index.js";
import { compileDescription, type CompiledDescription } from "../../compile.js";
import { ImportMemory } from "../../rules/import-memory.js";
import { includePathsFor } from "./description.js";
import { loadPrelude } from "./prelude.js";
import { readDescription, type ReadOptions } from "./read-description.js";

interface CompiledFile {
  readonly tables: TargetTables;
  readonly compiled: CompiledDescription;
  /** The description, then all that it includes. */
  readonly inputs: readonly string[];
  readonly warnings: readonly Diagnostic[];
}

export function compileFile(path: string, options: ReadOptions = {}, memory?: ImportMemory): CompiledFile {
  const warnings: Diagnostic[] = [];
  const records = readDescription(path, options, (warning) => warnings.push(warning));
  const compiled = compileDescription(records, {
    ...options,
    includeDirs: includePathsFor(options),
    loadPrelude,
    memory,
  });
  const inputs = records.sources.map((source) => source.path);
  return { tables: compiled.tables, compiled, inputs, warnings: [...warnings, ...compiled.warnings] };
}

const latest = new ImportMemory();

/** For a caller that needs only the tables. It is quicker if the last call was for nearly the same description. */
export function compileTables(path: string, options: ReadOptions): Pick<CompiledFile, "tables" | "inputs"> {
  return compileFile(path, options, latest);
}
