/** `tdsel verify`: proves a description's rules, and shows a counterexample for each that is wrong. */
import { basename } from "node:path";
import { formatDiagnostic } from "../../../../dsl/diagnostics/index.js";
import { defineCommand } from "../command.js";
import { descriptionOptions } from "../description-options.js";
import { UsageError } from "../../files/errors.js";
import { processStreams } from "../../files/streams.js";
import { descriptionWords, type SavedTest, saveTests } from "../../regression/save.js";
import { verifyFunctions } from "../../prove/functions.js";
import { diagnosticOf, formatCounts, isFinding, regressionFile } from "../../prove/report.js";
import { KINDS, verify, type RuleVerdict } from "../../prove/verify.js";

const BAR_WIDTH = 40;

function progressBar(write: (text: string) => void): (done: number, total: number) => void {
  return (done, total) => {
    const filled = "#".repeat(Math.floor((BAR_WIDTH * done) / Math.max(total, 1)));
    write(done < total ? `\r[${filled.padEnd(BAR_WIDTH)}] ${done}/${total}` : "\r\x1b[K");
  };
}

function regressionFiles(rules: readonly RuleVerdict[], description: string): SavedTest[] {
  return rules.flatMap((rule) => {
    if (!rule.counterexample?.replacement.length) return [];
    const stem = `${basename(rule.file, ".td")}-${rule.line}`;
    return { stem, text: regressionFile(rule, rule.counterexample, description) };
  });
}

export const command = defineCommand({
  operands: "FILE.td",
  options: {
    ...descriptionOptions,
    json: { help: "Print every rule's verdict as JSON" },
    kind: { value: "KIND", repeats: true, choices: KINDS, help: `Only these rules: ${KINDS.join(", ")}` },
    only: { value: "TEXT", repeats: true, help: "Only the rules in whose 'FILE:LINE: RULE' this occurs" },
    skip: { value: "TEXT", repeats: true, help: "Leave out the rules in which this occurs" },
    unproved: { help: "Also say why each tested or unspecified rule is not proved" },
    save: { value: "DIR", help: "Write a regression file for each refuted rule" },
    effort: { value: "N", help: "Let the solver work N times as long on one question" },
    "no-cache": { help: "Prove everything again" },
    progress: { help: "Show the progress bar even if standard error is no terminal" },
    "allow-unsupported": { help: "Leave out, with a warning, each pattern that cannot be imported" },
    mir: { value: "FILE", help: "Instead of the rules, prove what a pass makes of these functions" },
    "run-pass": { value: "NAME", help: "With --mir: the pass (default: instruction-select)" },
    mtriple: { value: "TRIPLE", help: "With --mir: as for run" },
    mcpu: { value: "NAME", help: "With --mir: as for run" },
    mattr: { value: "FEATURES", help: "With --mir: as for run" },
    "relocation-model": { value: "MODEL", choices: ["static", "pic"], help: "With --mir: as for run" },
    option: { value: "NAME=VALUE", repeats: true, help: "With --mir: an option that the description declares" },
  },
  async run({ options, operands: [path] }, streams) {
    const effort = Number(options.effort ?? 1);
    if (!(effort > 0 && effort <= 1000))
      throw new UsageError(`--effort takes a number above 0 and up to 1000, got '${options.effort}'`);
    const stray = (["run-pass", "mtriple", "mcpu", "mattr", "relocation-model"] as const).find((name) => options[name]);
    if (stray && !options.mir) throw new UsageError(`--${stray} goes with --mir; rules are proved for every subtarget`);
    const showsProgress = options.progress || (streams.stderr === processStreams.stderr && process.stderr.isTTY);
    const common = {
      ...{ includePaths: options.I, defines: options.D, allowUnsupported: options["allow-unsupported"] },
      ...{ kinds: options.kind, only: options.only, skip: options.skip, effort, cache: !options["no-cache"] },
      onProgress: showsProgress ? progressBar(streams.stderr) : undefined,
    };
    const { rules, files, diagnostics } = await (options.mir === undefined
      ? verify(path, common)
      : verifyFunctions(path, options.mir, {
          ...common,
          ...{ pass: options["run-pass"] ?? "instruction-select", triple: options.mtriple, cpu: options.mcpu },
          ...{ features: options.mattr, positionIndependent: options["relocation-model"] === "pic" },
          targetOptions: Object.fromEntries(
            options.option.map((text) => [text.split("=")[0], text.split("=")[1] ?? "true"]),
          ),
        }));
    if (rules.length === 0 && options.only.length > 0) throw new UsageError("--only matches no rule");

    // A function is given to be proved, so one that cannot be is a failure too.
    const fails = (rule: RuleVerdict): boolean =>
      isFinding(rule) || (rule.kind === "function" && rule.verdict === "unspecified");
    const shown = rules.filter((rule) => fails(rule) || (options.unproved && rule.verdict !== "proved"));
    for (const diagnostic of [...diagnostics, ...shown.map((rule) => diagnosticOf(rule, files))]) {
      streams.stderr(`${formatDiagnostic(diagnostic)}\n`);
    }
    streams.stdout(options.json ? `${JSON.stringify({ rules }, null, 2)}\n` : formatCounts(rules));
    if (options.save !== undefined)
      saveTests(options.save, regressionFiles(rules, descriptionWords(path, common, options.save)));
    return rules.some(fails) || diagnostics.some(({ severity }) => severity === "error") ? 1 : 0;
  },
});
