/** `tdsel check`: finds a description's faults without running a program through it. */
import { formatDiagnostic } from "../../dsl/diagnostics/index.js";
import { check } from "../check/check.js";
import { formatJson, formatSummary } from "../check/report.js";
import { defineCommand } from "../cli/command.js";
import { descriptionOptions } from "../cli/description-options.js";

export const command = defineCommand({
  operands: "FILE.td",
  options: {
    ...descriptionOptions,
    json: { help: "Print the counts of patterns and the diagnostics as JSON" },
    "allow-unsupported": { help: "Make it only a warning that a pattern cannot be imported" },
  },
  async run({ options, operands: [path] }, streams) {
    const result = await check(path, {
      includePaths: options.I,
      defines: options.D,
      allowUnsupported: options["allow-unsupported"],
    });
    if (!options.json) for (const diagnostic of result.diagnostics) streams.stderr(`${formatDiagnostic(diagnostic)}\n`);
    streams.stdout(options.json ? formatJson(result, path) : formatSummary(result));
    return result.diagnostics.some(({ severity }) => severity === "error") ? 1 : 0;
  },
});
