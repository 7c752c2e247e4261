/**
 * Calls, arrays and objects, and how prettier would lay them out: on one line if they fit, or else an item a line.
 * prettier takes seconds for a megabyte, so the bulk of a target is laid out here.
 */
import { piecesOf, propertyName, stringLiteral } from "./literal.js";

export const LINE_WIDTH = 120;
const PIECE_WIDTH = 80;

export type Code = string | Group;

interface Group {
  readonly open: string;
  readonly items: readonly Code[];
  readonly close: string;
  /** The whole on one line. */
  readonly flat: string;
  /** Whether it is or holds an array of several objects or arrays, which prettier never leaves on one line. */
  readonly isTable: boolean;
}

export function flat(code: Code): string {
  return typeof code === "string" ? code : code.flat;
}

function group(open: string, items: readonly Code[], close: string, padding = "", isTable = false): Code {
  if (items.length === 0) return open + close;
  let text = open + padding;
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    text += i > 0 ? `, ${flat(item)}` : flat(item);
    isTable ||= typeof item !== "string" && item.isTable;
  }
  return { open, items, close, flat: text + padding + close, isTable };
}

export function callCode(callee: string, args: readonly Code[]): Code {
  return group(`${callee}(`, args, ")");
}

export function arrayCode(items: readonly Code[]): Code {
  const areRows = (close: string): boolean =>
    items.every((item) => typeof item !== "string" && item.close === close && item.items.length > 1);
  return group("[", items, "]", "", items.length > 1 && (areRows("]") || areRows("}")));
}

/** Fields that are undefined are left out. With `callee`, the object is the one argument of a call. */
export function objectCode(fields: readonly (readonly [string, Code | undefined])[], callee?: string): Code {
  const items = fields.flatMap(([name, value]) => {
    return value === undefined ? [] : value === name ? name : prefixed(`${propertyName(name)}: `, value);
  });
  return callee ? group(`${callee}({`, items, "})", " ") : group("{", items, "}", " ");
}

/** A string that does not fit its line is written in pieces. */
export function stringCode(text: string): Code {
  const whole = stringLiteral(text);
  if (whole.length < PIECE_WIDTH / 2) return whole;

  return {
    open: "[",
    items: piecesOf(text, PIECE_WIDTH).map(stringLiteral),
    close: '].join("")',
    flat: whole,
    isTable: false,
  };
}

export function prefixed(prefix: string, code: Code): Code {
  return typeof code === "string" ? prefix + code : { ...code, open: prefix + code.open, flat: prefix + code.flat };
}

/** The lines of `code`, followed by `end`. */
export function layOutCode(code: Code, indent: string, end: string): string {
  if (typeof code === "string" || (!code.isTable && indent.length + code.flat.length + end.length <= LINE_WIDTH))
    return `${indent}${flat(code)}${end}\n`;
  const items = code.items.map((item) => layOutCode(item, `${indent}  `, ","));
  return `${indent}${code.open}\n${items.join("")}${indent}${code.close}${end}\n`;
}
