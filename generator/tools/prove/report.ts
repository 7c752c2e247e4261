/** Verdicts for people: a diagnostic for each finding, a table of counts, and a regression file for a counterexample. */
import type { Diagnostic, Note, SourceFile } from "../../../dsl/diagnostics/index.js";
import type { SubtargetOptions } from "../../../runtime/mir/index.js";
import { isShared, spanOf } from "../check/places.js";
import type { Counterexample } from "./counterexample.js";
import type { Verdict } from "./examination.js";
import type { RuleVerdict } from "./verify.js";

const VERDICTS: readonly Verdict[] = ["proved", "tested", "refuted", "unspecified"];

/** A rule of the prelude may well have no use on some machine. */
export function isFinding(rule: RuleVerdict): boolean {
  return rule.verdict === "refuted" || (rule.isVacuous === true && !isShared(rule));
}

function optionsOf({
  triple,
  cpu,
  features,
  positionIndependent,
  codeModel,
  targetOptions = {},
}: SubtargetOptions): string[] {
  const named = {
    mtriple: triple,
    mcpu: cpu,
    mattr: features,
    "relocation-model": positionIndependent ? "pic" : "",
    "code-model": codeModel,
  };
  return [
    ...Object.entries(named).flatMap(([name, value]) => (value ? [`-${name}=${value}`] : [])),
    ...Object.entries(targetOptions).map(([name, value]) => `--option=${name}=${value}`),
  ];
}

function valuesOf({ inputs, expected, actual }: Counterexample): string[] {
  const given = Object.entries(inputs).map(([name, value]) => `${name} = ${value}`);
  return [
    ...(given.length > 0 ? [`with ${given.join(", ")}`] : []),
    ...(expected === undefined ? [] : [`the source gives ${expected}, the replacement ${actual}`]),
  ];
}

function triedOn(word: string, cases: readonly string[] = []): Note[] {
  return cases.length > 0 ? [{ message: `it was tried ${word} ${cases.join("; ")}` }] : [];
}

export function diagnosticOf(rule: RuleVerdict, files: ReadonlyMap<string, SourceFile>): Diagnostic {
  const { verdict, reason = "", counterexample, isVacuous, kind, text } = rule;
  const span = spanOf(files, rule);
  const what = `this ${kind}${kind === "step" ? ` for ${text.split(":")[0]}` : ""}`;
  if (isVacuous && isFinding(rule))
    return { severity: "error", code: "vacuous-rule", message: `${what} never applies: ${reason}`, span };
  if (!counterexample)
    return {
      severity: "note",
      code: verdict,
      message: `${what} is ${verdict}${reason && `: ${reason}`}`,
      span,
      notes: [{ message: text }, ...triedOn("at", rule.types), ...triedOn("with", rule.settings)],
    };
  const listing = (title: string, lines: readonly string[]): Note[] =>
    lines.length > 0 ? [{ message: [title, ...lines].join("\n    ") }] : [];
  const options = optionsOf(counterexample.subtarget).join(" ");
  const notes = [
    ...listing(`the source${options && ` (${options})`}:`, counterexample.source),
    ...listing("the replacement:", counterexample.replacement),
    ...valuesOf(counterexample).map((message) => ({ message })),
    ...counterexample.forms.map((form) => ({ message: "it matched this operand form", span: spanOf(files, form) })),
  ];
  return { severity: "error", code: "refuted", message: `${what} is wrong: ${reason}`, span, notes };
}

export function formatCounts(rules: readonly RuleVerdict[]): string {
  const row = (name: string, cells: readonly (string | number)[]): string =>
    `${name.padEnd(10)}${cells.map((cell, i) => String(cell).padStart(i < 3 ? 9 : i === 3 ? 13 : 22)).join("")}\n`;
  const count = (own: readonly RuleVerdict[], wanted: Verdict): number =>
    own.filter(({ verdict }) => verdict === wanted).length;
  const share = (own: readonly RuleVerdict[]): string => {
    const proved = count(own, "proved");
    return own.length > 0
      ? `${proved}/${own.length} ${(Math.floor((1000 * proved) / own.length) / 10).toFixed(1)}%`
      : "-";
  };
  const cells = (own: readonly RuleVerdict[]): (string | number)[] => [
    ...VERDICTS.map((verdict) => count(own, verdict)),
    ...["integer", "float"].map((wanted) => share(own.filter(({ domain }) => domain === wanted))),
  ];
  const kinds = [...new Set(rules.map(({ kind }) => kind))];
  const [proved, tested, refuted, unspecified] = VERDICTS.map((verdict) => count(rules, verdict));
  const types = new Set(
    rules.flatMap((rule) => (rule.verdict === "proved" ? (rule.types ?? []) : [])).flatMap((it) => it.split(", ")),
  );
  const sorted = [...types].sort(new Intl.Collator("en", { numeric: true }).compare);
  return [
    row("", [...VERDICTS, "integer rules proved", "float rules proved"]),
    ...kinds.map((kind) => row(kind, cells(rules.filter((rule) => rule.kind === kind)))),
    row("all", cells(rules)),
    sorted.length > 0 ? `The proofs are for ${sorted.join(", ")}; --list gives each rule's types.\n` : "",
    proved === rules.length
      ? `All ${proved} rules are proved.\n`
      : `NOT PROVED: ${rules.length - proved} of ${rules.length} rules (${refuted} refuted, ${tested} only tested, ${unspecified} unspecified).\n`,
  ].join("");
}

/** `description` is the command's arguments that name the description, as the regression runner should see them. */
export function regressionFile(rule: RuleVerdict, counterexample: Counterexample, description: string): string {
  const { source, subtarget } = counterexample;
  const mentioned = (pattern: RegExp): string[] => [...new Set(source.join("\n").match(pattern))];
  const blocks = mentioned(/%bb\.\d+/g);
  const stack = mentioned(/(?<=%stack\.)\d+/g).map((id) => `  - { id: ${id}, size: 64, alignment: 1 }`);
  return [
    `# RUN: tdsel verify ${description} --mir %s ${["-run-pass=" + rule.pass, ...optionsOf(subtarget)].join(" ")} --json | FileCheck %s`,
    '# CHECK: "verdict": "{{proved|tested}}"',
    `# ${rule.file}:${rule.line}: ${rule.reason}`,
    ...valuesOf(counterexample).map((line) => `# ${line}`),
    "---",
    "name: counterexample",
    ...(stack.length > 0 ? ["stack:", ...stack] : []),
    "body: |",
    "  bb.0:",
    ...(blocks.length > 0 ? [`    successors: ${blocks.join(", ")}`] : []),
    ...source.map((line) => `    ${line}`),
    ...blocks.map((block) => `  ${block.slice(1)}:`),
    "...\n",
  ].join("\n");
}
