/** Text to records: lex, parse and evaluate, one statement at a time. */
import { Failure } from "../diagnostics/failure.js";
import { type Diagnostic, DiagnosticError, SourceFile } from "../diagnostics/index.js";
import { Abandoned, Reporter } from "../diagnostics/reporter.js";
import type { SymbolIndex } from "./symbol-index.js";
import { Evaluation } from "./evaluation.js";
import { Statements } from "./statements.js";
import { RecordSet } from "../records/record-set.js";
import type { Statement } from "../syntax/ast.js";
import { Parser } from "../syntax/parser.js";
import { type Inclusion, Preprocessor, type SourceOptions } from "../syntax/preprocessor.js";

export interface LoadOptions extends SourceOptions {
  /** Receives warnings and the output of `dump`. */
  onDiagnostic?(diagnostic: Diagnostic): void;
}

/** Evaluates the description at `path`. Throws a `DiagnosticError` with all the errors that were found. */
export function loadRecords(path: string, options: LoadOptions): RecordSet {
  const { records, evaluation } = evaluate(path, options);
  if (evaluation.reporter.errors.length > 0) throw new DiagnosticError(evaluation.reporter.errors);
  return records;
}

export interface Outcome {
  readonly records: RecordSet;
  readonly evaluation: Evaluation;
  readonly inclusions: readonly Inclusion[];
}

/** Building a parser analyses the grammar, so one is kept; a listener that loads another file gets its own. */
let idleParser: Parser | undefined;

export function evaluate(
  path: string,
  options: LoadOptions,
  index?: SymbolIndex,
  onStatement?: (statement: Statement) => void,
): Outcome {
  const reporter = new Reporter((diagnostic) => options.onDiagnostic?.(diagnostic));
  const evaluation = new Evaluation(reporter, index);
  const statements = new Statements(evaluation);
  const preprocessor = new Preprocessor(options, (failure) => {
    // Any name may have been in the text that is now missing.
    evaluation.lostPrefixes.add("");
    reporter.error(failure);
  });
  const parser = idleParser ?? new Parser();
  idleParser = undefined;
  try {
    const text = options.readFile(path);
    if (text === undefined) throw new Failure("file-not-found", `cannot read '${path}'`);
    parser.parse(preprocessor.read(new SourceFile(path, text)), {
      statement(statement) {
        onStatement?.(statement);
        statements.run(statement);
      },
      error: (failure) => reporter.error(failure),
    });
    statements.finish();
  } catch (error) {
    if (error instanceof Failure) reporter.errors.push(error.toDiagnostic());
    else if (!(error instanceof Abandoned)) throw error;
  } finally {
    idleParser = parser;
  }
  const records = new RecordSet(evaluation.defs, evaluation.classes, [...preprocessor.files.values()]);
  return { records, evaluation, inclusions: preprocessor.inclusions };
}
