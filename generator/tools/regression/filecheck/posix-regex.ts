/** FileCheck's regular expressions are POSIX extended ones, in which nothing but `[[:space:]]` crosses a line. */
import { POSIX_CLASSES } from "../../../../dsl/evaluate/operators/posix-classes.js";

export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

function bracket(negated: string, members: string): string {
  if (/\[[.=]/.test(members)) throw new SyntaxError("collating elements and equivalence classes are not supported");
  if (/[^-]-[^-]-./.test(members.replace(/\[:\w*:\]/g, "")))
    throw new SyntaxError(`two ranges share an end in [${members}]`);
  const translated = members.replace(/\[:(\w*):\]|[\\[\]]/g, (text, name: string | undefined) => {
    if (name === undefined) return `\\${text}`;
    const members = POSIX_CLASSES.get(name);
    if (!members) throw new SyntaxError(`there is no class ${text}`);
    return members;
  });
  return negated ? `(?:(?!\\n)[^${translated}])` : `[${translated}]`;
}

/** (a*)*b would never end by backtracking. This is not the default as any change of flags voids V8's code cache. */
function boundBacktracking(): void {
  process.getBuiltinModule("node:v8").setFlagsFromString("--enable-experimental-regexp-engine-on-excessive-backtracks");
}

const MAX_REPEATS = 255;

/** What POSIX refuses, and JavaScript would read in some way of its own. */
function refuseMalformed(posix: string): void {
  const outline = posix.replace(/\[\^?\]?(?:\[:\w*:\]|[^\]])*\](?<!\[\^?\])|\\./g, "x");
  if (outline.includes("[")) throw new SyntaxError("'[' has no closing ']'");
  if (/(^|[(|])\||\|($|\))/.test(outline)) throw new SyntaxError("an alternative is empty; write (...)? instead");
  if (/([*+?]|\{\d+,?\d*\})\?/.test(outline)) throw new SyntaxError("POSIX has no '?' after a repetition");
  for (const [, least, most, end] of outline.matchAll(/\{(\d+),?(\d*)(\}?)/g)) {
    if (!end || Math.max(Number(least), Number(most)) > MAX_REPEATS)
      throw new SyntaxError(`a repetition is {N}, {N,} or {N,M}, of at most ${MAX_REPEATS}`);
  }
}

/** The same expression for JavaScript, with no capturing group. Throws a SyntaxError if it is malformed. */
export function translateRegex(posix: string): string {
  refuseMalformed(posix);
  if (/\)[*+{]/.test(posix)) boundBacktracking();
  const source = posix.replace(
    /\[(\^?)(\]?(?:\[:\w*:\]|[^\]])*?)\]|\\(.)|\(/g,
    (text, negated: string, members: string, escaped: string | undefined) => {
      if (text === "(") return "(?:";
      if (escaped === undefined) return bracket(negated, members);
      if (/\w/.test(escaped)) throw new SyntaxError(`POSIX has no ${text}; write a class, such as [0-9]`);
      return escapeRegex(escaped);
    },
  );
  return `(?:${source && new RegExp(source).source})`;
}
