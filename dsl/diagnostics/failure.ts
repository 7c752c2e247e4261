import type { Diagnostic, Note } from "./diagnostic.js";
import { didYouMean } from "./did-you-mean.js";
import type { Span } from "./source-file.js";

const KEPT_NOTES = 12;

/** An error on its way out of the evaluator. It gathers notes on how it was reached as the stack unwinds. */
export class Failure extends Error {
  private readonly notes: Note[] = [];
  private readonly asides: Note[] = [];
  private omitted = 0;

  constructor(
    readonly code: string,
    message: string,
    public span?: Span,
  ) {
    super(message);
  }

  /** The consequence of an error that has been reported already. */
  static followOn(): Failure {
    return new Failure("follow-on", "");
  }

  static redefinition(subject: string, span: Span, first: Span): Failure {
    const failure = new Failure("redefinition", `${subject} is defined already`, span);
    return failure.aside("the first definition is here", first);
  }

  /** Says that the failure happened within `span`; one that has no place of its own takes that one. */
  within(message: string, span: Span): this {
    this.span ??= span;
    return this.isInside(span) ? this : this.note(message, span);
  }

  /** Whether the outermost place known so far lies in `span`. */
  isInside(span: Span): boolean {
    const place = this.notes.at(-1)?.span ?? this.span;
    return place?.file === span.file && span.start <= place.start && place.end <= span.end;
  }

  note(message: string, span?: Span): this {
    // The outermost note says where a long chain began, so it replaces the one before it.
    if (this.notes.length === KEPT_NOTES) this.omitted += this.notes.splice(-1).length;
    this.notes.push({ message, span: span && plainSpan(span) });
    return this;
  }

  /** A note that is not a step on the way to the failure. */
  aside(message: string, span?: Span): this {
    this.asides.push({ message, span: span && plainSpan(span) });
    return this;
  }

  suggest(name: string, known: Iterable<string>, prefix = ""): this {
    const nearest = didYouMean(name, known);
    if (nearest !== undefined) this.message += `; did you mean '${prefix}${nearest}'?`;
    return this;
  }

  toDiagnostic(): Diagnostic {
    const notes = [...this.asides, ...this.notes];
    if (this.omitted > 0) notes.splice(-1, 0, { message: `${this.omitted} more steps are not shown` });
    return {
      severity: "error",
      code: this.code,
      message: this.message,
      span: this.span && plainSpan(this.span),
      notes,
    };
  }
}

/** Syntax nodes serve as spans; this drops the rest of the node. */
export function plainSpan({ file, start, end }: Span): Span {
  return { file, start, end };
}
