// Writes the description as TypeScript. A file that would not change is left alone.
import process from "node:process";
import { DiagnosticError, formatDiagnostic, generate } from "tdsel";

try {
  const { warnings } = await generate("Tiny.td", "generated");
  for (const warning of warnings) process.stderr.write(`${formatDiagnostic(warning)}\n`);
} catch (error) {
  if (!(error instanceof DiagnosticError)) throw error;
  process.stderr.write(`${error.message}\n`);
  process.exitCode = 1;
}
