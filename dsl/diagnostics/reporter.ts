import { limitExceeded, LIMITS } from "./limits.js";
import type { Diagnostic } from "./diagnostic.js";
import { type Failure, plainSpan } from "./failure.js";
import type { Span } from "./source-file.js";

/** Thrown to end an evaluation that cannot usefully go on. The cause has been reported. */
export class Abandoned extends Error {}

/** Gathers the errors of one evaluation, each once, and passes warnings and notes on as they arise. */
export class Reporter {
  readonly errors: Diagnostic[] = [];
  /** Counts follow-on failures too. */
  failures = 0;
  private readonly seen = new Set<string>();

  constructor(private readonly listener: ((diagnostic: Diagnostic) => void) | undefined) {}

  error(failure: Failure): void {
    this.failures++;
    if (failure.code === "follow-on") return;
    const diagnostic = failure.toDiagnostic();
    if (!this.isNew(diagnostic)) return;
    const isTooMany = this.errors.length === LIMITS.errors.most;
    this.errors.push(isTooMany ? limitExceeded(LIMITS.errors, diagnostic.span).toDiagnostic() : diagnostic);
    if (isTooMany || failure.code === "limit") throw new Abandoned();
  }

  warning(code: string, message: string, span: Span): void {
    const diagnostic: Diagnostic = { severity: "warning", code, message, span: plainSpan(span) };
    if (this.isNew(diagnostic)) this.listener?.(diagnostic);
  }

  note(code: string, message: string, span: Span): void {
    this.listener?.({ severity: "note", code, message, span: plainSpan(span) });
  }

  /** The rounds of a loop fail at the same places, and one report serves for all. */
  private isNew({ code, span, notes = [] }: Diagnostic): boolean {
    const places = [span, notes.at(-1)?.span].map((place) => `${place?.file.path}:${place?.start}`);
    const key = [code, ...places].join();
    return !this.seen.has(key) && !!this.seen.add(key);
  }
}
