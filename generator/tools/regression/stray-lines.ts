/** FileCheck and lit pass over what they do not know, so a slip of the pen would check nothing. Here it is an error. */
import { errorAt } from "../../../dsl/diagnostics/diagnostic.js";
import { didYouMean, type SourceFile } from "../../../dsl/diagnostics/index.js";
import { directiveRegex, KINDS, SUFFIX } from "./filecheck/directives.js";
import { COMMENT_START } from "./run-lines.js";

/** Words in capitals that start a remark, and so are no prefix. */
const REMARKS = "NOTE NOTES NB TODO FIXME XXX HACK BUG WARNING IMPORTANT".split(" ");
const FIRST_WORD = new RegExp(`^(${COMMENT_START})([A-Za-z][\\w{}-]*)([ \\t]*:)?`);

interface Slip {
  readonly code: string;
  readonly message: string;
  readonly at: number;
}

/** `text` is a line that is no RUN line, up to its directive if it has one. */
function runSlipIn(text: string): Slip | undefined {
  const slip = (at: number, message: string): Slip => ({ code: "bad-run-line", message, at });
  const inside = text.search(/\bRUN:/);
  if (inside >= 0) return slip(inside, "RUN: must come first in a comment of its own line; COM: turns a line off");
  const [head, lead = "", word = "", colon] = FIRST_WORD.exec(text) ?? [""];
  const rest = text.slice(head.length);
  const hasCommand = /%[sSt]\b/.test(rest) || (colon && /^\s*(not|tdsel|llc|FileCheck) /.test(rest));
  const isLikeRun = word === "RUN" || (hasCommand && didYouMean(word, ["RUN"]));
  if (!isLikeRun && !(head && /\|\s*FileCheck\b/.test(text))) return undefined;
  return slip(lead.length, "this line would not be run; start it with 'RUN:', or with 'COM:' to turn it off");
}

/** A word that starts with a prefix and that FileCheck would not take for a directive, anywhere in a line. */
function malformedIn(text: string, prefixes: readonly string[], known: readonly string[]): Slip | undefined {
  const anyOf = `(?:${prefixes.join("|")})`;
  const found = new RegExp(`(?<![\\w-])(?:(${anyOf}(?:[-_][\\w-]*)?(?:\\{[^}:]*\\}?)?):|(${anyOf}-COUNT-\\w*))`).exec(
    text,
  );
  if (!found) return undefined;
  const word = found[1] ?? found[2];
  const meant = didYouMean(word, known);
  const message = found[1]
    ? `${word} is no directive${meant ? `; did you mean ${meant}?` : ""}`
    : `${word} needs a count and a ':' right after it`;
  return { code: "bad-directive", message, at: found.index };
}

function foreignIn(text: string, prefixes: readonly string[], known: readonly string[]): Slip | undefined {
  const [, lead = "", word = "", colon] = FIRST_WORD.exec(text) ?? [];
  const slip = (message: string): Slip => ({ code: "bad-directive", message, at: lead.length });
  if (known.includes(word) && (colon || !prefixes.includes(word) || word === "CHECK"))
    return slip(`${word} needs a ':' right after it`);
  const unused = (prefix: string, at: number): Slip => {
    const message = `no RUN line checks the prefix ${prefix} in this file; they check ${prefixes.join(", ") || "none"}`;
    return { code: "unused-prefix", message: `${message}; a remark can start with NOTE: or COM:`, at };
  };
  const suffixed = new RegExp(`(?<![\\w-])([A-Za-z][\\w-]*?)(?=[-{])${SUFFIX}:`).exec(text);
  if (suffixed?.slice(2).some(Boolean) && !known.includes(suffixed[1])) return unused(suffixed[1], suffixed.index);
  if (!colon) return undefined;
  const meant = didYouMean(word, known);
  if (meant && word !== "CHECK") return slip(`${word} is no directive; did you mean ${meant}?`);
  return /^[A-Z][A-Z\d_-]*$/.test(word) && !REMARKS.includes(word) ? unused(word, lead.length) : undefined;
}

function refuse(file: SourceFile, prefixes: readonly string[], slipIn: (text: string) => Slip | undefined): void {
  const valid = directiveRegex(prefixes);
  const runLine = new RegExp(`^${COMMENT_START}RUN:`);
  for (const { 0: line, index } of file.text.matchAll(/^.*[#;:/].*/gm)) {
    const found = runLine.test(line) ? undefined : valid.exec(line);
    // What follows a directive is its text.
    const slip = found !== undefined && slipIn(!found || found[1] === "RUN" ? line : line.slice(0, found.index));
    if (slip)
      throw errorAt(slip.code, slip.message, { file, start: index + slip.at, end: index + line.trimEnd().length });
  }
}

function spellingsOf(prefixes: readonly string[]): string[] {
  return prefixes.flatMap((prefix) => [prefix, ...[...KINDS, "COUNT-2"].map((kind) => `${prefix}-${kind}`)]);
}

/** For a regression file. `prefixes` are those with which its RUN lines check the file itself. */
export function refuseStrayLines(file: SourceFile, prefixes: readonly string[]): void {
  const known = spellingsOf(prefixes);
  refuse(
    file,
    prefixes,
    (text) =>
      runSlipIn(text) ??
      foreignIn(text, prefixes, known) ??
      (prefixes.length > 0 ? malformedIn(text, prefixes, known) : undefined),
  );
}

/** For a file of directives, which other tests may check with prefixes of their own, such as CHECK-A beside CHECK. */
export function refuseMalformedDirectives(file: SourceFile, prefixes: readonly string[]): void {
  const known = spellingsOf(prefixes);
  const suffixAt = new RegExp(`^(?:${prefixes.join("|")})[-_]?([A-Za-z]*)`);
  const kinds = [...KINDS, "COUNT"];
  refuse(file, prefixes, (text) => {
    const slip = malformedIn(text, prefixes, known);
    const suffix = slip && suffixAt.exec(text.slice(slip.at))?.[1];
    return !suffix || kinds.includes(suffix) || didYouMean(suffix, kinds) ? slip : undefined;
  });
}
