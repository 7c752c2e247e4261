import { DiagnosticError, didYouMean, type Diagnostic, type Note, type Span } from "../../dsl/diagnostics/index.js";

/** A fault of a description. Without a span it is placed at the record that is being imported. */
export function descriptionError(
  code: string,
  message: string,
  span?: Span,
  notes: readonly Note[] = [],
): DiagnosticError {
  return new DiagnosticError([{ severity: "error", code, message, span, notes }]);
}

export function suggestion(name: string, known: Iterable<string>, prefix = ""): string {
  const near = didYouMean(name, known);
  return near ? `; did you mean '${prefix}${near}'?` : "";
}

export interface Origin {
  readonly span: Span;
  readonly instantiations?: readonly Span[];
}

/**
 * Places a fault at the rule that has it. The dag at fault may be written elsewhere, in a class or a fragment, and
 * then becomes a note.
 */
export function placedAt(origin: Origin, diagnostic: Diagnostic): Diagnostic {
  const { span } = diagnostic;
  const line = (at: Span): number => at.file.locate(at.start).line;
  const isWithin =
    span?.file === origin.span.file && line(span) >= line(origin.span) && line(span) <= line(origin.span) + 3;
  return {
    ...diagnostic,
    span: isWithin ? span : origin.span,
    notes: [
      ...(span && !isWithin ? [{ message: "it is written here", span }] : []),
      ...(diagnostic.notes ?? []),
      ...(origin.instantiations ?? []).map((at) => ({ message: "instantiated from here", span: at })),
    ],
  };
}
