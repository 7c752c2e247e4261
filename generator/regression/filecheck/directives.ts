/** Finds the directives of some prefixes in a file, and the lines that were meant to be directives but are not. */
import { didYouMean, type SourceFile, type Span } from "../../../dsl/diagnostics/index.js";
import { fault } from "../fault.js";
import { type MatchOptions, Pattern } from "./pattern.js";

const KINDS = ["NEXT", "SAME", "NOT", "DAG", "LABEL", "EMPTY"] as const;
const SUFFIX = `(?:-(${KINDS.join("|")})|-COUNT-(\\d+))?(\\{LITERAL\\})?`;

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
  return new RegExp(`(?<![\\w-])(COM|RUN|(${[...prefixes].join("|")})${SUFFIX}):(.*)`, flags);
}

export function readDirectives(file: SourceFile, prefixes: readonly string[], options: MatchOptions): Directive[] {
  const directives: Directive[] = [];
  let anchored = false;
  for (const found of file.text.matchAll(directiveRegex(prefixes, "g"))) {
    const [whole, name, prefix, suffix, count, literal, rest] = found;
    if (prefix === undefined) continue;
    const span: Span = { file, start: found.index, end: found.index + whole.trimEnd().length };
    const refuse = (reason: string): never => {
      throw fault("bad-directive", `${name} ${reason}`, span);
    };
    const kind = (suffix ?? "PLAIN") as Directive["kind"];
    const text = options.strictWhitespace && options.matchFullLines ? rest : rest.trim();
    if (kind === "EMPTY" ? text : !text) refuse(text ? "takes no text" : "needs a text to look for");
    if (count && Number(count) === 0) refuse("must count at least 1");
    if (!anchored && ["NEXT", "SAME", "EMPTY"].includes(kind)) refuse(`needs an earlier ${prefix}: line to follow`);
    anchored ||= kind !== "NOT" && kind !== "DAG";
    const pattern = new Pattern(
      text,
      span,
      kind === "NOT" ? { ...options, matchFullLines: false } : options,
      !!literal,
    );
    if (kind === "LABEL" && (pattern.usesVariables || pattern.defines.length > 0)) refuse("cannot hold a variable");
    directives.push({ name, prefix, kind, count: Number(count ?? 1), pattern });
  }
  return directives;
}

/** FileCheck passes over what it does not know, so a slip of the pen would check nothing. Here it is an error. */
export function refuseStrayDirectives(file: SourceFile, prefixes: readonly string[]): void {
  const valid = directiveRegex(prefixes);
  const anyPrefix = new RegExp(`^([A-Z][\\w-]*?)${SUFFIX}$`);
  const known = prefixes.flatMap((prefix) => [prefix, ...[...KINDS, "COUNT-2"].map((kind) => `${prefix}-${kind}`)]);
  for (const found of file.text.matchAll(/^([ \t]*(?:[#;]+|\/\/)[ \t]*)([A-Za-z][\w{}-]*)([ \t]*:)?.*/gm)) {
    const [line, lead, word, colon] = found;
    if (valid.exec(line)?.index === lead.length) continue;
    const span = { file, start: found.index + lead.length, end: found.index + lead.length + word.length };
    if (known.includes(word) && (colon || !prefixes.includes(word) || word === "CHECK")) {
      throw fault("bad-directive", `${word} needs a ':' right after it`, span);
    }
    if (!colon) continue;
    const [, prefix, kind, count] = anyPrefix.exec(word) ?? [];
    const meant = didYouMean(word, known);
    if (kind || count || word === "CHECK") {
      throw fault("unused-prefix", `no RUN line checks the prefix ${prefix}; they check ${prefixes.join(", ")}`, span);
    }
    if (meant || prefixes.some((known) => word.startsWith(`${known}-`))) {
      throw fault("bad-directive", `${word} is no directive${meant ? `; did you mean ${meant}?` : ""}`, span);
    }
  }
}
