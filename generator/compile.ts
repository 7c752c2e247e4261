/** Records in, tables out: the stages of the generator, in order. */
import { basename } from "node:path";
import { DiagnosticError, type Diagnostic, type SourceFile } from "../dsl/diagnostics/index.js";
import type { RecordSet } from "../dsl/index.js";
import { TABLE_FORMAT, type TargetTables } from "../runtime/mir/target/tables.js";
import { importBankTables } from "./tables/banks.js";
import { withDefaults } from "./llvm/index.js";
import { sharedRules } from "./llvm/shared-rules.js";
import { importLegality } from "./tables/legality/index.js";
import { importLookups } from "./tables/lookups.js";
import { Description } from "./model/description.js";
import { importMachine, importPipeline } from "./tables/machine.js";
import { importRules, type ImportedRules } from "./rules/index.js";
import { instructionRows } from "./tables/instruction-rows.js";
import { importOperandLimits } from "./tables/operand-limits.js";
import { importUniformity } from "./tables/uniformity.js";

export interface DescriptionOptions {
  /** Rules name their files relative to these, so that no absolute path gets into the tables. */
  readonly includeDirs?: readonly string[];
  /** Makes a pattern that cannot be imported a warning. */
  readonly allowUnsupported?: boolean;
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
export function analyzeDescription(records: RecordSet, options: DescriptionOptions = {}): CompiledDescription {
  const description = new Description(records, options.includeDirs);
  const { rules, patterns, tables: ruleTables } = importRules(description, options.allowUnsupported ?? false);
  const legalizer = importLegality(description);
  const banks = importBankTables(description);
  const extras = {
    uniformity: importUniformity(description),
    operandLimits: importOperandLimits(description),
    // An existing back end's tables are mostly for its assembler, and may hold what only C++ can.
    lookups: description.isForLlvm
      ? description.leniently(() => importLookups(description))
      : importLookups(description),
  };
  const pipeline = importPipeline(description);
  const machine = importMachine(description, instructionRows(description, rules.get("select") ?? []));
  const name = records.derivedFrom("Target")[0]?.name ?? basename(records.sources[0].path, ".td");
  const hooks = [...description.hooks.values()];
  const { diagnostics, files } = description;
  const tables = {
    format: TABLE_FORMAT,
    name,
    machine,
    pipeline,
    legalizer,
    banks,
    ...extras,
    rules: ruleTables,
    hooks,
  };
  return {
    tables: withDefaults(tables, description, rules.get("select") ?? [], () => sharedRules(analyzeDescription, files)),
    description,
    rules,
    patterns,
    files,
    errors: diagnostics.filter(({ severity }) => severity === "error"),
    warnings: diagnostics.filter(({ severity }) => severity !== "error"),
  };
}

/** Throws a `DiagnosticError` with every fault that the description has. */
export function compileDescription(records: RecordSet, options: DescriptionOptions = {}): CompiledDescription {
  const compiled = analyzeDescription(records, options);
  if (compiled.errors.length > 0) throw new DiagnosticError(compiled.errors);
  return compiled;
}
