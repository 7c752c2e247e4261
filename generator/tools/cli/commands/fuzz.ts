/** `tdsel fuzz`: random functions through a description, judged by its meanings. */
import { formatDiagnostic, type Diagnostic } from "../../../../dsl/diagnostics/index.js";
import { MirError } from "../../../../runtime/mir/index.js";
import { describeRefutation } from "../../execute/refutation.js";
import { UsageError } from "../../files/errors.js";
import { regressionFile, type Finding } from "../../fuzz/finding.js";
import { DEFAULT_COUNT, type FuzzReport } from "../../fuzz/fuzz.js";
import { fuzzInJobs } from "../../fuzz/jobs.js";
import { DRAWN_OPCODES } from "../../fuzz/author.js";
import { descriptionWords, saveTests } from "../../regression/save.js";
import { defineCommand } from "../command.js";
import { descriptionOptions } from "../description-options.js";
import { jobsOf, progressBar, shardOf, wholeNumber, workOptions } from "../work-options.js";

const [SHOWN_OBSTACLES, SHOWN_LINES] = [5, 40];

function bodyOf(mir: string): string[] {
  const body = mir.slice(mir.indexOf("\n", mir.indexOf("body:")), mir.lastIndexOf("\n..."));
  return body.split("\n").filter((line) => line.trim() !== "");
}

function diagnosticOf({ reason, pass, options, counterexample, rules, function: text, output }: Finding): Diagnostic {
  const fired = new Set(rules.map((it) => `${it.file}:${it.line}: ${it.text}`));
  const made = output === undefined ? [] : bodyOf(output);
  const notes = [
    [`the function${options && ` (${options})`}:`, ...bodyOf(text)].join("\n"),
    ...(made.length > 0 && made.length <= SHOWN_LINES ? [[`after ${pass}:`, ...made].join("\n")] : []),
    ...(counterexample ? describeRefutation(counterexample) : []),
    ...(rules.length > 0 ? [["these rules fire:", ...fired].join("\n    ")] : []),
  ];
  const message = counterexample
    ? `a function is wrong after ${pass}: ${counterexample.what}`
    : `a function fails: ${reason}`;
  return { severity: "error", code: "miscompiled", message, notes: notes.map((note) => ({ message: note })) };
}

function summaryOf({ functions, failures, obstacles, rules, unfired }: FuzzReport, listsAll: boolean): string {
  const others = obstacles.reduce((sum, { count }) => sum + count, 0);
  const lines = [
    ...(listsAll ? new Set(unfired.map(({ file, line, text }) => `${file}:${line}: never fired: ${text}`)) : []),
    ...(others > 0 ? [`${others} other functions could not be compiled or executed:`] : []),
    ...obstacles
      .slice(0, listsAll ? undefined : SHOWN_OBSTACLES)
      .map(({ reason, count }) => `${String(count).padStart(8)}  ${reason}`),
    `${functions} functions compared, ${rules - unfired.length} of ${rules} rules fired, ` +
      `${failures.length === 1 ? "1 fault" : `${failures.length || "no"} faults`} found.`,
  ];
  return `${lines.join("\n")}\n`;
}

export const command = defineCommand({
  operands: "FILE.td",
  options: {
    ...descriptionOptions,
    seed: { value: "N", help: "Where the random draws start (default: 1)" },
    count: { value: "N", help: `How many functions to compare (default: ${DEFAULT_COUNT})` },
    seconds: { value: "N", help: "End after so long, even if the count is not reached" },
    save: { value: "DIR", help: "Write a regression file for each fault" },
    json: { help: "Print the report as JSON" },
    list: { help: "List every rule that has not fired, and every reason why a function was left out" },
    ...workOptions,
    opcode: { value: "NAME", repeats: true, help: "Draw only these opcodes, such as G_FSHL" },
    "stop-after": { value: "PASS", help: "End with this pass, for a description that does not select yet" },
    mtriple: { value: "TRIPLE", help: "With the next two: only this subtarget; by default each processor in turn" },
    mcpu: { value: "NAME", help: "As for run" },
    mattr: { value: "FEATURES", help: "As for run" },
    "allow-unsupported": { help: "Leave out each pattern that cannot be imported" },
  },
  async run({ options, operands: [path] }, streams) {
    const stranger = options.opcode.find((name) => !DRAWN_OPCODES.includes(name));
    if (stranger)
      throw new UsageError(`--opcode cannot draw '${stranger}'; it takes one of ${DRAWN_OPCODES.join(", ")}`);
    const own = {
      ...{ includePaths: options.I, defines: options.D, allowUnsupported: options["allow-unsupported"] },
      ...{ triple: options.mtriple, cpu: options.mcpu, features: options.mattr, stopAfter: options["stop-after"] },
      seed: wholeNumber("seed", options.seed ?? "1", 0, 2 ** 32 - 1),
      count: wholeNumber("count", options.count ?? String(DEFAULT_COUNT), 1, 2 ** 32 - 1),
      seconds: options.seconds === undefined ? undefined : wholeNumber("seconds", options.seconds, 1, 2 ** 31),
      shard: shardOf(options.shard),
      opcodes: options.opcode.length > 0 ? options.opcode : undefined,
      onProgress: progressBar(streams, options.progress),
    };
    const report = await fuzzInJobs(path, own, jobsOf(options.jobs)).catch((error: unknown) => {
      throw error instanceof MirError && error.code.startsWith("unknown-") ? new UsageError(error.message) : error;
    });
    const { failures, functions } = report;
    for (const finding of failures) streams.stderr(`${formatDiagnostic(diagnosticOf(finding))}\n`);
    streams.stdout(options.json ? `${JSON.stringify(report, null, 2)}\n` : summaryOf(report, options.list));
    if (options.save !== undefined) {
      const description = descriptionWords(path, own, options.save);
      saveTests(
        options.save,
        failures.map((it) => ({ stem: `fuzz-${it.pass ?? "failure"}`, text: regressionFile(it, description) })),
      );
    }
    const fallsShort =
      failures.length === 0 &&
      functions < Math.min(own.seconds ? 1 : Infinity, Math.floor(own.count / own.shard.count));
    if (fallsShort)
      streams.stderr("tdsel: error: too few of the functions could be compiled and executed, so it has given up\n");
    return failures.length > 0 || fallsShort ? 1 : 0;
  },
});
