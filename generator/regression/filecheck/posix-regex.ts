/** FileCheck's regular expressions are POSIX extended ones, in which nothing but `[[:space:]]` crosses a line. */
import { POSIX_CLASSES } from "../../../dsl/operators/posix-classes.js";

export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

function bracket(negated: string, members: string): string {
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

/** The same expression for JavaScript, with no capturing group. Throws a SyntaxError if it is malformed. */
export function translateRegex(posix: string): string {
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
