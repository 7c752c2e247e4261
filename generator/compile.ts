/** Records in, tables out: the stages of the generator, in order. The last, `emit`, writes the tables as TypeScript. */
import { DiagnosticError, type Diagnostic, type SourceFile } from "../dsl/diagnostics/index.js";
import type { RecordSet } from "../dsl/index.js";
import type { TargetTables } from "../runtime/mir/index.js";
import { CPP_READER } from "./llvm/cpp-code.js";
import { withDefaults, type Prelude } from "./llvm/index.js";
import { Description } from "./model/index.js";
import type { ImportMemory } from "./rules/import-memory.js";
import { importRules, type ImportedRules } from "./rules/index.js";
import { importTables } from "./tables/index.js";

interface CompilerOptions {
  /** Rules name their files relative to these, so that no absolute path gets into the tables. */
  readonly includeDirs?: readonly string[];
  /** Leaves out the rules that only `check` has a use for. */
  readonly isOnlyForSelecting?: boolean;
  /** Makes a pattern that cannot be imported a warning. */
  readonly allowUnsupported?: boolean;
  /** Gives the legality rules and lowerings for a description that was written for LLVM. */
  readonly loadPrelude?: () => Prelude;
  /** What the last compilation has imported. A rule that is reused keeps the nodes and names of that one. */
  readonly memory?: ImportMemory;
}

export interface CompiledDescription extends Omit<ImportedRules, "tables"> {
  readonly tables: TargetTables;
  readonly description: Description;
  readonly errors: readonly Diagnostic[];
  readonly warnings: readonly Diagnostic[];
  /** The source files, by the names that the tables give them. */
  readonly files: ReadonlyMap<string, SourceFile>;
}

/** Compiles what can be compiled. Rules that are at fault are left out, and reported in `errors`. */
export function analyzeDescription(records: RecordSet, options: CompilerOptions = {}): CompiledDescription {
  // model
  const description = new Description(records, CPP_READER, options.includeDirs, options.isOnlyForSelecting);
  // rules
  const {
    rules,
    patterns,
    tables: ruleTables,
  } = importRules(description, options.allowUnsupported ?? false, options.memory);
  const selection = rules.get("select") ?? [];
  // tables
  const stated = importTables(description, ruleTables, selection);
  // llvm
  const tables = withDefaults(stated, description, selection, options.loadPrelude);
  const { diagnostics, files } = description;
  return {
    tables,
    description,
    rules,
    patterns,
    files,
    errors: diagnostics.filter(({ severity }) => severity === "error"),
    warnings: diagnostics.filter(({ severity }) => severity !== "error"),
  };
}

/** Throws a `DiagnosticError` with every fault that the description has. */
export function compileDescription(records: RecordSet, options: CompilerOptions = {}): CompiledDescription {
  const compiled = analyzeDescription(records, { ...options, isOnlyForSelecting: true });
  if (compiled.errors.length > 0) throw new DiagnosticError(compiled.errors);
  return compiled;
}
