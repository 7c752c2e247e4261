/** Diagnostics in SARIF 2.1.0, which code-review services show beside the lines. */
import { relative, sep } from "node:path";
import type { Note } from "../../../dsl/diagnostics/index.js";
import type { CheckResult } from "./check.js";
import { placed } from "./report.js";

export function formatSarif({ diagnostics }: CheckResult, description: string): string {
  const locationOf = (note: Note): object => {
    const { file, line, column, message } = placed(note, description);
    const uri = relative(".", file).split(sep).map(encodeURIComponent).join("/");
    return {
      physicalLocation: { artifactLocation: { uri }, region: { startLine: line, startColumn: column } },
      message: { text: message },
    };
  };
  const results = diagnostics.map((diagnostic) => {
    const { code, severity, message, notes = [] } = diagnostic;
    return {
      ruleId: code,
      level: severity,
      message: { text: [message, ...notes.flatMap((note) => (note.span ? [] : note.message))].join("\n") },
      locations: [locationOf(diagnostic)],
      relatedLocations: notes.filter(({ span }) => span).map((note, id) => ({ id, ...locationOf(note) })),
    };
  });
  const rules = [...new Set(diagnostics.map(({ code }) => code))].map((id) => ({ id }));
  return `${JSON.stringify({ version: "2.1.0", runs: [{ tool: { driver: { name: "tdsel", rules } }, results }] }, null, 2)}\n`;
}
