/** `tdsel verify`: proves a description's rules, and shows a counterexample for each that is wrong. */
import { basename } from "node:path";
import { formatDiagnostic } from "../../../../dsl/diagnostics/index.js";
import { defineCommand } from "../command.js";
import { descriptionOptions } from "../description-options.js";
import { jobsOf, progressBar, shardOf, workOptions } from "../work-options.js";
import { UsageError } from "../../files/errors.js";
import type { Streams } from "../../files/streams.js";
import { descriptionWords, type SavedTest, saveTests } from "../../regression/save.js";
import { verifyFunctions } from "../../validate/functions.js";
import { runMeanings, type MeaningRuns, type MeaningVerdict } from "../../prove/on-machine/meaning-runs.js";
import { diagnosticOf, formatCounts, isFinding, regressionFile } from "../../prove/report.js";
import { KINDS, verify, type RuleVerdict } from "../../prove/verify.js";

function regressionFiles(rules: readonly RuleVerdict[], description: string): SavedTest[] {
  return rules.flatMap((rule) => {
    if (!rule.counterexample?.replacement.length) return [];
    const stem = `${basename(rule.file, ".td")}-${rule.line}`;
    return { stem, text: regressionFile(rule, rule.counterexample, description) };
  });
}

function showMeaningRuns(
  { meanings, diagnostics }: MeaningRuns,
  { json, list, unproved }: { json?: boolean; list?: boolean; unproved?: boolean },
  streams: Streams,
): 0 | 1 {
  const [agreeing, differing] = ["agrees", "differs"].map(
    (wanted) => meanings.filter(({ verdict }) => verdict === wanted).length,
  );
  const isShown = ({ verdict }: MeaningVerdict): boolean =>
    list || verdict === "differs" || (!!unproved && verdict === "not run");
  meanings.forEach((meaning, i) => isShown(meaning) && streams.stderr(`${formatDiagnostic(diagnostics[i])}\n`));
  const summary = `Of ${meanings.length} instructions with a Meaning, ${agreeing} agree with the machine, ${differing} differ, and ${meanings.length - agreeing - differing} were not run.`;
  streams.stdout(`${json ? JSON.stringify({ meanings }, null, 2) : summary}\n`);
  return differing > 0 || agreeing === 0 ? 1 : 0;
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
    list: { help: "Print each rule's verdict, with the types and settings that it rests on" },
    require: {
      value: "VERDICT",
      choices: ["proved", "tested"],
      help: "Fail unless every rule is proved, or at least tested",
    },
    "all-widths": { help: "Try a rule for any type at every width up to 128" },
    ...workOptions,
    save: { value: "DIR", help: "Write a regression file for each refuted rule" },
    effort: { value: "N", help: "Let the solver work N times as long on one question" },
    "no-cache": { help: "Prove everything again" },
    "allow-unsupported": { help: "Leave out, with a warning, each pattern that cannot be imported" },
    mir: { value: "FILE", help: "Instead of the rules, prove what a pass makes of these functions" },
    execute: { help: "Instead of the rules, run each instruction and compare it with its Meaning" },
    link: { value: "COMMAND", help: "With --execute: links objects into a program (default: cc)" },
    runner: { value: "COMMAND", help: "With --execute: runs that program (default: the host)" },
    "run-pass": { value: "NAME", help: "With --mir: the pass (default: instruction-select)" },
    mtriple: { value: "TRIPLE", help: "With --mir or --execute: as for run" },
    mcpu: { value: "NAME", help: "With --mir or --execute: as for run" },
    mattr: { value: "FEATURES", help: "With --mir or --execute: as for run" },
    "relocation-model": { value: "MODEL", choices: ["static", "pic"], help: "With --mir: as for run" },
    "code-model": { value: "MODEL", help: "With --mir: as for run" },
    option: { value: "NAME=VALUE", repeats: true, help: "With --mir: an option that the description declares" },
  },
  async run({ options, operands: [path] }, streams) {
    const effort = Number(options.effort ?? 1);
    if (!(effort > 0 && effort <= 1000))
      throw new UsageError(`--effort takes a number above 0 and up to 1000, got '${options.effort}'`);
    const jobs = jobsOf(options.jobs);
    const stray = (["run-pass", "mtriple", "mcpu", "mattr", "relocation-model", "code-model"] as const).find(
      (name) => options[name],
    );
    if (stray && !options.mir && !options.execute)
      throw new UsageError(`--${stray} goes with --mir or --execute; rules are proved for every subtarget`);
    if ((options.link ?? options.runner) !== undefined && !options.execute)
      throw new UsageError("--link and --runner go with --execute");
    if (options.execute && options.mir !== undefined) throw new UsageError("--execute and --mir exclude each other");
    const common = {
      ...{ includePaths: options.I, defines: options.D, allowUnsupported: options["allow-unsupported"] },
      ...{ kinds: options.kind, only: options.only, skip: options.skip, effort, cache: !options["no-cache"] },
      ...{ allWidths: options["all-widths"], jobs, shard: shardOf(options.shard) },
      onProgress: progressBar(streams, options.progress),
    };
    const settings = {
      ...{ triple: options.mtriple, cpu: options.mcpu, features: options.mattr, codeModel: options["code-model"] },
      positionIndependent: options["relocation-model"] === "pic",
      targetOptions: Object.fromEntries(
        options.option.map((text) => [text.split("=")[0], text.split("=")[1] ?? "true"]),
      ),
    };
    if (options.execute) {
      const [link, runner] = [options.link, options.runner].map((text) => text?.match(/\S+/g) ?? undefined);
      return showMeaningRuns(await runMeanings(path, { ...common, ...settings, link, runner }), options, streams);
    }
    const { rules, files, diagnostics } = await (options.mir === undefined
      ? verify(path, common)
      : verifyFunctions(path, options.mir, {
          ...common,
          ...settings,
          pass: options["run-pass"] ?? "instruction-select",
        }));
    if (rules.length === 0 && options.only.length > 0 && !options.shard) throw new UsageError("--only matches no rule");

    // A function is given to be proved, so one that cannot be is a failure too.
    const required = options.require ?? (options.mir === undefined ? undefined : "tested");
    const fallsShort = ({ verdict }: RuleVerdict): boolean =>
      required !== undefined && verdict !== "proved" && verdict !== required;
    const fails = (rule: RuleVerdict): boolean => isFinding(rule) || fallsShort(rule);
    const shown = rules.filter(
      (rule) => fails(rule) || options.list || (options.unproved && rule.verdict !== "proved"),
    );
    const verdicts = shown.map((rule) => ({
      ...diagnosticOf(rule, files),
      ...(fails(rule) && { severity: "error" as const }),
    }));
    // A loop or a multiclass makes many rules of one line.
    for (const text of new Set([...diagnostics, ...verdicts].map((it) => formatDiagnostic(it))))
      streams.stderr(`${text}\n`);
    streams.stdout(options.json ? `${JSON.stringify({ rules }, null, 2)}\n` : formatCounts(rules));
    if (options.save !== undefined)
      saveTests(options.save, regressionFiles(rules, descriptionWords(path, common, options.save)));
    return rules.some(fails) || diagnostics.some(({ severity }) => severity === "error") ? 1 : 0;
  },
});
