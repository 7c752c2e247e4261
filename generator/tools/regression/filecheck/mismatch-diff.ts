/** Shows a mismatch as a diff: "-" for what the directives expect, "+" for what the input holds in its place. */
import { diffArrays } from "diff";
import type { Regex } from "../../../../dsl/syntax/posix-regex.js";
import type { Directive } from "./directives.js";
import type { Mismatch } from "./match.js";

const CONTEXT = 3;
const MOST_ROWS = 40;

interface Expectation {
  readonly directive: Directive;
  readonly text: string;
  readonly regex: Regex;
}

interface Row {
  readonly mark: " " | "-" | "+";
  readonly text: string;
}

function lineAt(input: string, offset: number): string {
  const start = offset > 0 ? input.lastIndexOf("\n", offset - 1) + 1 : 0;
  return input.slice(start).split("\n", 1)[0];
}

function expectations({ directive: failed, section, variables }: Mismatch): Expectation[] {
  // What the directives from the failed one on would have defined still has its value of an earlier section.
  const known = new Map(variables);
  for (const { pattern } of section.directives.slice(section.directives.indexOf(failed))) {
    for (const name of pattern.defines) known.delete(name);
  }
  return section.directives
    .filter((directive) => directive === failed || !["NOT", "SAME", "LABEL"].includes(directive.kind))
    .map((directive) => {
      if (directive.kind === "EMPTY") return { directive, text: "", regex: /^$/ };
      const { text, regex } = directive.pattern.loosely(known);
      // These three match somewhere, only not often enough or not in the right place.
      const misplaced = directive === failed && (["DAG", "SAME"].includes(failed.kind) || failed.count > 1);
      return { directive, text: text.replace(/(?<=.)\{\{\$\}\}$/, ""), regex: misplaced ? /(?!)/ : regex };
    });
}

function align(expected: readonly Expectation[], lines: readonly string[]): Row[] {
  const comparator = (left: Expectation | string, right: Expectation | string): boolean =>
    (left as Expectation).regex.test(right as string);
  const changes = diffArrays<Expectation | string>([...expected], [...lines], { comparator });
  let next = 0;
  return changes.flatMap(({ added, removed, value }, index): Row[] => {
    if (!added) next += value.length;
    if (removed) return (value as Expectation[]).map(({ text }) => ({ mark: "-", text }));
    // Lines that a plain directive may skip are no difference.
    const adjacent = ["NEXT", "EMPTY"].includes(expected[next]?.directive.kind);
    const mark = added && (adjacent || changes[index - 1]?.removed) ? "+" : " ";
    return (value as string[]).map((line) => ({ mark, text: line.trim() }));
  });
}

function abridge(rows: readonly Row[]): string[] {
  const shown: string[] = [];
  rows.forEach(({ mark, text }, index) => {
    const near = rows.slice(Math.max(index - CONTEXT, 0), index + CONTEXT + 1).some((row) => row.mark !== " ");
    if (near) shown.push(`${mark} ${text}`.trimEnd());
    else if (shown.length > 0 && shown.at(-1) !== "  ...") shown.push("  ...");
  });
  return shown.length > MOST_ROWS
    ? [...shown.slice(0, MOST_ROWS), `  (${shown.length - MOST_ROWS} more lines)`]
    : shown;
}

export function formatMismatch(input: string, mismatch: Mismatch): string {
  const { directive, offset, section } = mismatch;
  const lines = input.slice(section.start, section.end).split("\n");
  const rows = directive.kind === "NOT" ? [] : abridge(align(expectations(mismatch), lines));
  return (rows.length > 0 ? rows : [`+ ${lineAt(input, offset).trim()}`]).join("\n");
}
