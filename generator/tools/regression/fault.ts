import { DiagnosticError, type Note, type Span } from "../../../dsl/diagnostics/index.js";

/** An error at a place in a regression file. */
export function fault(code: string, message: string, span?: Span, notes?: readonly Note[]): DiagnosticError {
  return new DiagnosticError([{ severity: "error", code, message, span, notes }]);
}
