/** Finds the directives of some prefixes in a file. */
import { errorAt } from "../../../../dsl/diagnostics/diagnostic.js";
import type { SourceFile, Span } from "../../../../dsl/diagnostics/index.js";
import { type MatchOptions, Pattern } from "./pattern.js";

export const KINDS = ["NEXT", "SAME", "NOT", "DAG", "LABEL", "EMPTY"] as const;
export const SUFFIX = `(?:-(${KINDS.join("|")})|-COUNT-(\\d+))?(\\{ *LITERAL *(?:, *LITERAL *)*\\})?`;
const MAX_COUNT = 2 ** 31 - 1;

export interface Directive {
  /** As written, such as "CHECK-NEXT". */
  readonly name: string;
  readonly prefix: string;
  readonly kind: (typeof KINDS)[number] | "PLAIN";
  readonly count: number;
  readonly pattern: Pattern;
}

/**
 * Matches a directive or a COM: or RUN: comment, to the end of its line.
 * The groups: name, prefix (none for a comment), kind, count, {LITERAL}, text.
 */
export function directiveRegex(prefixes: Iterable<string>, flags = ""): RegExp {
  return new RegExp(`(?<![\\w-])(COM|RUN|(${[...prefixes].join("|") || "(?!)"})${SUFFIX}):(.*)`, flags);
}

export function readDirectives(file: SourceFile, prefixes: readonly string[], options: MatchOptions): Directive[] {
  const directives: Directive[] = [];
  const sorts = new Map<string, string>();
  let anchored = false;
  for (const found of file.text.matchAll(directiveRegex(prefixes, "g"))) {
    const [whole, name, prefix, suffix, count, literal, rest] = found;
    if (prefix === undefined) continue;
    const span: Span = { file, start: found.index, end: found.index + whole.trimEnd().length };
    const refuse = (reason: string): never => {
      throw errorAt("bad-directive", `${name} ${reason}`, span);
    };
    const kind = (suffix ?? "PLAIN") as Directive["kind"];
    const text = options.strictWhitespace && options.matchFullLines ? rest : rest.trim();
    if (kind === "EMPTY" ? text : !text) refuse(text ? "takes no text" : "needs a text to look for");
    if (count && Number(count) === 0) refuse("must count at least 1");
    if (Number(count) > MAX_COUNT) refuse(`can count at most ${MAX_COUNT}`);
    if (!anchored && ["NEXT", "SAME", "EMPTY"].includes(kind)) refuse(`needs an earlier ${prefix}: line to follow`);
    anchored ||= kind !== "NOT" && kind !== "DAG";
    const pattern = new Pattern(
      text,
      span,
      kind === "NOT" ? { ...options, matchFullLines: false } : options,
      !!literal,
    );
    if (kind === "LABEL" && (pattern.usesVariables || pattern.defines.length > 0)) refuse("cannot hold a variable");
    for (const [variable, sort] of pattern.sorts) {
      const earlier = sorts.get(variable) ?? sort;
      if (earlier !== sort) refuse(`makes ${variable} ${sort}, but it is already ${earlier}`);
      sorts.set(variable, sort);
    }
    directives.push({ name, prefix, kind, count: Number(count ?? 1), pattern });
  }
  return directives;
}
