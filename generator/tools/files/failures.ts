import { DiagnosticError } from "../../../dsl/diagnostics/index.js";
import { InputError, UsageError } from "./errors.js";

function describeBadInput(error: unknown): string | undefined {
  if (error instanceof InputError || error instanceof UsageError) return `tdsel: error: ${error.message}\n`;
  return error instanceof DiagnosticError ? `${error.message}\n` : undefined;
}

/** The text that a user sees for a failure. An error that no input should cause is thrown on. */
export function describeFailure(error: unknown): string {
  const text = describeBadInput(error);
  if (text === undefined) throw error;
  return text;
}

/** For work that must go on after a fault of tdsel's own: its stack trace stands in. */
export function describeAnyFailure(error: unknown): string {
  return describeBadInput(error) ?? `${(error instanceof Error && error.stack) || String(error)}\n`;
}
