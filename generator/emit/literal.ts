/** Data as TypeScript text. Whatever a description's names and strings hold, they stay data or comment. */
import type { RuleSource } from "../../runtime/index.js";

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

/** Nearly all text needs no escape, in a string or in a comment. */
const PLAIN = /^[\w $:.,()>-]*$/;

/** An object, whose keys need care, or what `defuse` would change. */
const NOT_PLAIN_JSON = /[{<\u2028\u2029]/;

/** These would end a line, or the script element that holds the code. */
function defuse(text: string): string {
  if (!/[\u2028\u2029<]/.test(text)) return text;
  return text.replace(
    /[\u2028\u2029]|<(?=[/!])/g,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function stringLiteral(text: string): string {
  return PLAIN.test(text) ? `"${text}"` : defuse(JSON.stringify(text));
}

const labels = new Map<string, { readonly first: string; readonly later: string }>();

/** All that stands before the value of a property. */
function labelOf(name: string, isFirst: boolean): string {
  let label = labels.get(name);
  // `join` gives one flat string, where `+` would give a tree to be walked at each use.
  if (label === undefined) {
    const [first, later] = [" ", ", "].map((lead) => [lead, propertyName(name), ": "].join(""));
    labels.set(name, (label = { first, later }));
  }
  return isFirst ? label.first : label.later;
}

export function propertyName(name: string): string {
  // Written plainly, this one would set the prototype.
  if (name === "__proto__") return '["__proto__"]';
  return IDENTIFIER.test(name) ? name : stringLiteral(name);
}

export function commentText(text: string): string {
  if (PLAIN.test(text)) return text;
  return defuse(text.replace(/[\s\p{Cc}\p{Cs}]+/gu, " ").replaceAll("*/", "*\\/")).trim();
}

export function sourceComment({ file, line, text }: RuleSource): string {
  return commentText(`${file}:${line}: ${text}`);
}

export function fieldsOf(value: object): [string, unknown][] {
  return Object.entries(value).filter(([, field]) => field !== undefined);
}

function sourceOf(row: unknown): RuleSource | undefined {
  return (row as { source?: RuleSource } | null)?.source;
}

/** On one line, except that a list of rules has a line for each. */
export function literal(value: unknown, indent: string): string {
  if (typeof value === "string") return stringLiteral(value);
  if (typeof value === "number") return `${value}`;
  if (typeof value !== "object" || value === null) return String(value ?? null);
  // Plain loops: a large target has a million values.
  let text = "";
  if (Array.isArray(value)) {
    if (typeof value[0] === "object" && sourceOf(value[0])) return `[${rowLines(value, indent)}]`;
    for (let i = 0; i < value.length; i++) text += (i > 0 ? ", " : "[") + literal(value[i], indent);
    return `${text || "["}]`;
  }
  for (const name in value) {
    const field = (value as Record<string, unknown>)[name];
    if (field !== undefined && name !== "source") text += labelOf(name, text === "") + literal(field, indent);
  }
  // The source goes last, as the comment above the row says the same.
  if (sourceOf(value) !== undefined) text += `${text && ","} source: ${literal(sourceOf(value), indent)}`;
  return text ? `{${text} }` : "{}";
}

const BETWEEN_ROWS = {};

/** A large target has a hundred thousand arrays of plain values, which JSON writes many times sooner, and best together. */
function jsonOfTuples(rows: readonly unknown[]): string[] | undefined {
  const spaced: unknown[] = [];
  for (let i = 0; i < rows.length; i++) {
    if (!Array.isArray(rows[i])) return undefined;
    spaced.push(rows[i], BETWEEN_ROWS);
  }
  const texts = JSON.stringify(spaced).slice(1, -",{}]".length).split(",{},");
  return texts.length === rows.length ? texts : undefined;
}

function tupleLiteral(row: readonly unknown[], indent: string, json = JSON.stringify(row)): string {
  return NOT_PLAIN_JSON.test(json) ? literal(row, indent) : json;
}

const BATCH = 64;

/** A row a line. Rules and tuples, which other rows refer to by position, are numbered. */
export function rowLines(rows: readonly unknown[], indent: string): string {
  const inner = `${indent}  `;
  const line = (row: unknown, index: number, json?: string): string => {
    if (Array.isArray(row)) return `/* ${index} */ ${tupleLiteral(row, inner, json)}`;
    const source = sourceOf(row);
    return source ? `// #${index} ${sourceComment(source)}\n${inner}${literal(row, inner)}` : literal(row, inner);
  };
  // Until it is joined, a line is a tree of hundreds of strings, which should not live to see a garbage collection.
  let text = "\n";
  for (let first = 0; first < rows.length; first += BATCH) {
    const batch = rows.slice(first, first + BATCH);
    const texts = jsonOfTuples(batch);
    const lines = batch.map((row, offset) => line(row, first + offset, texts?.[offset]));
    text += `${inner}${lines.join(`,\n${inner}`)},\n`;
  }
  return text + indent;
}
