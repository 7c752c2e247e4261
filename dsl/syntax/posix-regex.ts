/** POSIX extended regular expressions, which `!match`, `!instances` and FileCheck take. */
import { createRequire } from "node:module";

export type Regex = Pick<RegExp, "exec" | "test">;

const CLASSES = new Map([
  ["alnum", "0-9A-Za-z"],
  ["alpha", "A-Za-z"],
  ["blank", " \\t"],
  ["cntrl", "\\x00-\\x1f\\x7f"],
  ["digit", "0-9"],
  ["graph", "!-~"],
  ["lower", "a-z"],
  ["print", " -~"],
  ["punct", "!-/:-@\\[-`{-~"],
  ["space", " \\t-\\r"],
  ["upper", "A-Z"],
  ["xdigit", "0-9A-Fa-f"],
]);
const MAX_REPEATS = 255;
/** A bracket expression, an escape or the start of a group. */
const SPECIAL = /\[(\^?)(\]?(?:\[:[\w<>]*:\]|[^\]])*?)\](?<!\[\^?\])|\\([^])|\(/g;

export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** What POSIX refuses, and JavaScript would read in some way of its own. */
function refuseMalformed(posix: string): void {
  const outline = posix.replace(SPECIAL, (text) => (text === "(" ? text : "x"));
  if (outline.includes("[")) throw new SyntaxError("'[' has no closing ']'");
  if (/(^|[(|])\||\|($|\))/.test(outline)) throw new SyntaxError("an alternative is empty; write (...)? instead");
  if (/([*+?(]|\{\d+,?\d*\})\?/.test(outline)) throw new SyntaxError("POSIX has no '?' after a repetition or a '('");
  for (const [, least, most, end] of outline.matchAll(/\{(\d+),?(\d*)(\}?)/g)) {
    if (!end || Math.max(Number(least), Number(most)) > MAX_REPEATS)
      throw new SyntaxError(`a repetition is {N}, {N,} or {N,M}, of at most ${MAX_REPEATS}`);
  }
}

function bracketMembers(members: string): string {
  if (/\[[.=]/.test(members)) throw new SyntaxError("collating elements and equivalence classes are not supported");
  if (/[^-]-[^-]-./.test(members.replace(/\[:\w*:\]/g, "")))
    throw new SyntaxError(`two ranges share an end in [${members}]`);
  return members.replace(/\[:(\w*):\]|[\\[\]]|^-/g, (text, name: string | undefined) => {
    const translated = name === undefined ? `\\${text}` : CLASSES.get(name);
    if (!translated) throw new SyntaxError(`there is no class ${text}`);
    return translated;
  });
}

/**
 * The same expression in the syntax that JavaScript and RE2 share. Throws a SyntaxError if it is malformed.
 * FileCheck's is a part of a larger one: its groups do not capture, and `[^a]` does not cross a line.
 */
export function translateRegex(posix: string, dialect: "TableGen" | "FileCheck"): string {
  refuseMalformed(posix);
  const isPart = dialect === "FileCheck";
  const source = posix.replace(SPECIAL, (text, negation: string, members: string, escaped: string | undefined) => {
    if (text === "(") return isPart ? "(?:" : text;
    if (text === "[[:<:]]" || text === "[[:>:]]") return "\\b";
    if (escaped === undefined) return `[${negation && isPart ? "^\\n" : negation}${bracketMembers(members)}]`;
    if (isPart && /\w/.test(escaped)) throw new SyntaxError(`POSIX has no ${text}; write a class, such as [0-9]`);
    return /[1-9]/.test(escaped) ? text : escapeRegex(escaped);
  });
  return `(?:${source && new RegExp(source).source})`;
}

/** A regex that takes linear time, even if it is `(a*)*b`. Only JavaScript's own engine has back-references. */
export function linearRegex(source: string, flags: string): Regex {
  if (/\\[1-9]/.test(source.replaceAll("\\\\", ""))) return new RegExp(source, flags);
  const { RE2JS } = createRequire(`${import.meta.dirname}/`)("re2js") as typeof import("re2js");
  try {
    return RE2JS.compile(`(?${flags})${source}`) as unknown as Regex;
  } catch (cause) {
    throw new SyntaxError("this regular expression is too large", { cause });
  }
}
