import { DiagnosticError } from "../../dsl/diagnostics/index.js";
import { InputError, UsageError } from "../io/errors.js";

/** The text that a user sees for a failure. An error that no input should cause is thrown on. */
export function describeFailure(error: unknown): string {
  if (error instanceof InputError || error instanceof UsageError) return `tdsel: error: ${error.message}\n`;
  if (error instanceof DiagnosticError) return `${error.message}\n`;
  throw error;
}
