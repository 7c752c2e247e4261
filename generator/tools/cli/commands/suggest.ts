/** `tdsel suggest`: writes the patterns that a description lacks. */
import { formatDiagnostic } from "../../../../dsl/diagnostics/index.js";
import { UsageError } from "../../files/errors.js";
import { refuseToReplaceInput } from "../../files/inputs.js";
import { processStreams, writeOutput, type Streams } from "../../files/streams.js";
import { DEFAULT_SECONDS, STAGES, suggest } from "../../suggest/suggest.js";
import type { Progress } from "../../suggest/suggester.js";
import { defineCommand } from "../command.js";
import { descriptionOptions } from "../description-options.js";

/** A terminal gets a count that moves; a log gets a line for each stage. */
function progressOn(streams: Streams): { show: Progress; clear: () => void } {
  const isTerminal = streams.stderr === processStreams.stderr && process.stderr.isTTY;
  const seen = new Set<string>();
  return {
    show(stage, done, total) {
      if (isTerminal) streams.stderr(`\r\x1b[KSearching: ${stage}, ${done + 1} of ${total}`);
      else if (seen.size < seen.add(stage).size) streams.stderr(`Searching: ${stage}\n`);
    },
    clear: () => void (isTerminal && streams.stderr("\r\x1b[K")),
  };
}

export const command = defineCommand({
  operands: "FILE.td [FILE.mir]...",
  options: {
    o: { value: "OUT.td", help: "Write the patterns here (default: standard output)" },
    ...descriptionOptions,
    from: {
      value: "FILE.mir",
      repeats: true,
      help: "Also learn from the generic MIR of these programs; more files may follow",
    },
    only: { value: "STAGE", repeats: true, choices: STAGES, help: `Only these stages: ${STAGES.join(", ")}` },
    "time-limit": { value: "SECONDS", help: `Stop searching after so long (default: ${DEFAULT_SECONDS})` },
    "allow-unsupported": { help: "Leave out each pattern that cannot be imported" },
    mtriple: { value: "TRIPLE", help: "With --from: as for run" },
    mcpu: { value: "NAME", help: "With --from: as for run" },
    mattr: { value: "FEATURES", help: "With --from: as for run" },
  },
  async run({ options, operands }, streams): Promise<0> {
    const [path, ...others] = operands.toSorted((a, b) => Number(!a.endsWith(".td")) - Number(!b.endsWith(".td")));
    if (others.length > 0 && options.from.length === 0) throw new UsageError(`unexpected argument '${others[0]}'`);
    if (options.only.includes("programs") && options.from.length === 0)
      throw new UsageError("--only programs needs --from");
    const timeLimit = options["time-limit"] === undefined ? undefined : Number(options["time-limit"]);
    if (timeLimit !== undefined && !(timeLimit > 0))
      throw new UsageError(`--time-limit takes a number of seconds above 0, got '${options["time-limit"]}'`);
    const { o: output = "-" } = options;
    const progress = progressOn(streams);
    const onProgress: Progress = (...where) => {
      // By now all inputs have been read, and the search would be in vain.
      if (output !== "-") refuseToReplaceInput(output);
      progress.show(...where);
    };
    const { rules, text, diagnostics } = await suggest(path, {
      ...{ includePaths: options.I, defines: options.D, allowUnsupported: options["allow-unsupported"] },
      ...{ triple: options.mtriple, cpu: options.mcpu, features: options.mattr },
      ...{ from: [...options.from, ...others], stages: options.only, timeLimit, onProgress },
    }).finally(progress.clear);
    writeOutput(output, streams, text);
    for (const diagnostic of diagnostics) streams.stderr(`${formatDiagnostic(diagnostic)}\n`);
    streams.stderr(`${rules.length} ${rules.length === 1 ? "pattern was" : "patterns were"} found and proved.\n`);
    return 0;
  },
});
