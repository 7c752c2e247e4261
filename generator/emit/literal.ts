/** Text as TypeScript. Whatever a description's names and strings hold, they stay data or comment. */
import type { RuleSource } from "../../runtime/index.js";

/** Nearly all text needs no escape, in a string or in a comment. */
const PLAIN = /^[\w $:.,()>-]*$/;
const COMMENT_WIDTH = 110;

/** Beyond ASCII lie characters that end a line, and `</` or `<!` could end the script element that holds the code. */
function defuse(text: string, unsafe: RegExp): string {
  return text.replace(unsafe, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** In the quotes that need fewer escapes, as prettier would have it. */
export function stringLiteral(text: string): string {
  if (PLAIN.test(text)) return `"${text}"`;
  const json = defuse(JSON.stringify(text), /[\x7f-\uffff]|<(?=[/!])/g);
  if (text.split('"').length <= text.split("'").length) return json;
  return `'${json.slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
}

/** A string of JSON. In a template, its many quotes need no escapes. */
export function jsonLiteral(value: unknown): string {
  const json = defuse(JSON.stringify(value), /[\x7f-\uffff`]|<(?=[/!])|\$(?=\{)/g);
  return `\`${json.replaceAll("\\", "\\\\")}\``;
}

export function propertyName(name: string): string {
  // Written plainly, this one would set the prototype.
  if (name === "__proto__") return '["__proto__"]';
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : stringLiteral(name);
}

export function commentText(text: string): string {
  if (PLAIN.test(text)) return text.trim();
  return defuse(text.replace(/[\s\p{Cc}\p{Cs}]+/gu, " ").replaceAll("*/", "*\\/"), /<(?=[/!])|(?<=^|\s)@/g).trim();
}

/** Cuts text into pieces of at most `width` characters, after a space where there is one. */
export function piecesOf(text: string, width: number): string[] {
  return text.length <= width
    ? [text]
    : (text.match(new RegExp(`[^]{1,${width - 1}}(?: |$)|[^]{1,${width}}`, "g")) ?? []);
}

/** The lines of a comment that shows a rule and where it is written. */
export function sourceLines({ file, line, text }: RuleSource): string[] {
  return piecesOf(`${file}:${line}: ${text}`, COMMENT_WIDTH).map(commentText);
}
