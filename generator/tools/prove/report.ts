/** Verdicts for people: a diagnostic for each finding, a table of counts, and a regression file for a counterexample. */
import type { Diagnostic, Note, SourceFile } from "../../../dsl/diagnostics/index.js";
import type { SubtargetOptions } from "../../../runtime/mir/index.js";
import { spanOf } from "../check/places.js";
import type { Counterexample } from "./counterexample.js";
import type { Verdict } from "./examination.js";
import type { RuleVerdict } from "./verify.js";

const VERDICTS: readonly Verdict[] = ["proved", "tested", "refuted", "unspecified"];

export function isFinding({ verdict, isVacuous }: RuleVerdict): boolean {
  return verdict === "refuted" || isVacuous === true;
}

function optionsOf({ triple, cpu, features, positionIndependent, targetOptions = {} }: SubtargetOptions): string[] {
  const named = { mtriple: triple, mcpu: cpu, mattr: features, "relocation-model": positionIndependent ? "pic" : "" };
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

export function diagnosticOf(rule: RuleVerdict, files: ReadonlyMap<string, SourceFile>): Diagnostic {
  const { verdict, reason = "", counterexample, isVacuous, kind, text } = rule;
  const span = spanOf(files, rule);
  const what = `this ${kind}${kind === "step" ? ` for ${text.split(":")[0]}` : ""}`;
  if (isVacuous) return { severity: "error", code: "vacuous-rule", message: `${what} never applies: ${reason}`, span };
  if (!counterexample)
    return {
      severity: "note",
      code: verdict,
      message: `${what} is ${verdict}: ${reason}`,
      span,
      notes: [{ message: text }],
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
  const counts = (own: readonly RuleVerdict[]): (string | number)[] => {
    const integer = own.filter(({ domain }) => domain === "integer");
    const proved = integer.filter(({ verdict }) => verdict === "proved").length;
    const share =
      integer.length > 0
        ? `${proved}/${integer.length} ${(Math.floor((1000 * proved) / integer.length) / 10).toFixed(1)}%`
        : "-";
    return [...VERDICTS.map((wanted) => own.filter(({ verdict }) => verdict === wanted).length), share];
  };
  const kinds = [...new Set(rules.map(({ kind }) => kind))];
  return [
    row("", [...VERDICTS, "integer rules proved"]),
    ...kinds.map((kind) => row(kind, counts(rules.filter((rule) => rule.kind === kind)))),
    row("all", counts(rules)),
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
