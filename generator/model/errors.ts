import { errorAt } from "../../dsl/diagnostics/diagnostic.js";
import { didYouMean, type Diagnostic, type Span } from "../../dsl/diagnostics/index.js";
import type { TdRecord } from "../../dsl/values/record.js";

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

export function checkOperandCount({ name }: TdRecord, wanted: number, given: number, span?: Span): void {
  if (wanted !== given) throw errorAt("operand-count", `'${name}' takes ${wanted} operands, not ${given}`, span);
}

export function checkCast({ name }: TdRecord, given: number, span?: Span): void {
  if (given !== 1) throw errorAt("malformed-cast", `the cast to '${name}' takes one operand, not ${given}`, span);
}
