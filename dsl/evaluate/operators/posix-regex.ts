/** `!match` and `!instances` take POSIX extended regular expressions, over bytes. */
import { Failure } from "../../diagnostics/failure.js";
import type { Span } from "../../diagnostics/index.js";
import { toBytes } from "../../values/utf8.js";
import { POSIX_CLASSES } from "./posix-classes.js";
import { searchBySets } from "./regex-sets.js";

/** A bracket expression, an escape, or a `(?`, which means something only to JavaScript. */
const SPECIAL = /\[(\^?)(\]?(?:\[:\w+:\]|[^\]])*)\]|\\([^])|\(\?/g;

export function posixMatcher(pattern: string, span: Span): (text: string) => boolean {
  const invalid = (): Failure => new Failure("invalid-regex", `'${pattern}' is not a valid regular expression`, span);
  const member = (text: string, name?: string): string => {
    const members = name === undefined ? `\\${text}` : POSIX_CLASSES.get(name);
    if (members === undefined) throw invalid();
    return members;
  };
  const source = toBytes(pattern).replace(SPECIAL, (text, negation: string, members?: string, escaped?: string) => {
    if (text === "[[:<:]]" || text === "[[:>:]]") return "\\b";
    if (members !== undefined) return `[${negation}${members.replace(/\[:(\w+):\]|[\\[\]]/g, member)}]`;
    if (escaped === undefined) throw invalid();
    return /[a-zA-Z0]/.test(escaped) ? escaped : text;
  });
  let regex: RegExp;
  try {
    regex = new RegExp(source, "s");
  } catch {
    throw invalid();
  }
  const mayExplode = /\)[*+{]|(?:[*+}].*){3}/.test(source) && !/\\[1-9]/.test(source);
  const search = mayExplode ? searchBySets(source) : (text: string): boolean => regex.test(text);
  return (text) => search(toBytes(text));
}
