/** Scans a function's body. It works on UTF-8 bytes, which are several times quicker to read than a string. */
import { MirError } from "../mir/index.js";

// prettier-ignore
export const enum Char {
  Tab = 9, Newline = 10, Space = 32, Quote = 34, Hash = 35, Dollar = 36, Percent = 37, Open = 40, Close = 41, Star = 42, Comma = 44,
  Minus = 45, Dot = 46, Slash = 47, Zero = 48, Nine = 57, Colon = 58, Semicolon = 59, Less = 60, Equals = 61,
  Greater = 62, Underscore = 95, LowerA = 97, LowerP = 112, LowerS = 115, LowerZ = 122, OpenBrace = 123, LastAscii = 127,
}

export function isDigit(char: number): boolean {
  return char >= Char.Zero && char <= Char.Nine;
}

const IS_WORD_CHAR = Uint8Array.from({ length: 256 }, (_, char) => Number(/[\w-]/.test(String.fromCharCode(char))));
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
/** The words and operands met lately, by their hash: most come again, and need not be cut out and hashed anew. */
const recent = new Array<string>(1 << 12).fill("");
/** One body is read at a time. */
let storage = new Uint8Array(0);

/** The text ends with a newline, and nothing here but `nextLine` passes one. */
export class Cursor {
  at = 0;
  readonly end: number;
  readonly bytes: Uint8Array;
  private lineStart = 0;

  constructor(
    private readonly text: string,
    public line: number,
  ) {
    if (storage.length < 3 * text.length) storage = new Uint8Array(4 * text.length);
    this.bytes = storage;
    this.end = encoder.encodeInto(text, storage).written;
  }

  peek(ahead = 0): number {
    return this.bytes[this.at + ahead];
  }

  /** Skips blanks, and returns the character after them. */
  skipBlanks(): number {
    const { bytes } = this;
    let { at } = this;
    let char = bytes[at];
    while (char === Char.Space || char === Char.Tab) char = bytes[++at];
    this.at = at;
    return char;
  }

  /** Whether only blanks and a comment are left on the line. */
  atLineEnd(): boolean {
    const char = this.skipBlanks();
    return char === Char.Newline || char === Char.Semicolon;
  }

  nextLine(): void {
    this.skipUntil(Char.Newline);
    this.lineStart = ++this.at;
    this.line++;
  }

  take(char: Char): boolean {
    if (this.skipBlanks() !== char) return false;
    this.at++;
    return true;
  }

  /** `text` is ASCII. */
  sees(text: string, at = this.at): boolean {
    const { bytes } = this;
    for (let i = 0; i < text.length; i++) if (bytes[at + i] !== text.charCodeAt(i)) return false;
    return true;
  }

  takeText(text: string): boolean {
    if (!this.sees(text)) return false;
    this.at += text.length;
    return true;
  }

  expect(char: Char): void {
    if (!this.take(char)) throw this.error(`expected '${String.fromCharCode(char)}'`);
  }

  number(): number {
    const { bytes } = this;
    let { at } = this;
    let value = 0;
    for (let char = bytes[at]; char >= Char.Zero && char <= Char.Nine; char = bytes[++at]) {
      value = value * 10 + char - Char.Zero;
    }
    if (at === this.at || value > 0xffffffff)
      throw this.error(value ? "this number is too large" : "expected a number");
    this.at = at;
    return value;
  }

  word(): string {
    const { bytes, at: start } = this;
    let at = start;
    while (IS_WORD_CHAR[bytes[at]] === 1) at++;
    return this.common(start, (this.at = at));
  }

  /** The text up to `char`, or to the line's end. */
  until(char: Char): string {
    const start = this.at;
    this.skipUntil(char);
    return this.common(start, this.at);
  }

  restOfLine(): string {
    const start = this.at;
    this.skipUntil(Char.Newline);
    return this.slice(start, this.at).trim();
  }

  /** The text up to a comma, a `::`, a `{` or the line's end that is outside brackets, quotes and comments. */
  item(): string {
    return this.common(this.at, this.skipItem());
  }

  /** The same for one that is unlikely to come again. It keeps the whole body alive. */
  uniqueItem(): string {
    return this.slice(this.at, this.skipItem());
  }

  /** Returns where it ends, without the blanks after it. */
  private skipItem(): number {
    const { bytes, at: start } = this;
    let at = start;
    let depth = 0;
    for (let char = bytes[at]; char !== Char.Newline; char = bytes[++at]) {
      if (char > Char.Greater && char !== Char.OpenBrace) continue;
      if (char === Char.Open || char === Char.Less) depth++;
      else if (char === Char.Close || char === Char.Greater) depth--;
      else if (char === Char.Quote) at = this.endOf('"', at);
      else if (char === Char.Slash && bytes[at + 1] === Char.Star) at = this.endOf("*/", at);
      else if (depth === 0 && (char === Char.Comma || char === Char.Semicolon || char === Char.OpenBrace)) break;
      else if (depth === 0 && char === Char.Colon && bytes[at + 1] === Char.Colon) break;
    }
    if (depth !== 0) throw this.error("the brackets here do not match", start);
    this.at = at;
    while (at > start && bytes[at - 1] <= Char.Space) at--;
    return at;
  }

  error(message: string, at = this.at, code = "mir-syntax"): MirError {
    return new MirError(code, message, this.line, this.decode(this.lineStart, at).length + 1);
  }

  private skipUntil(wanted: Char): void {
    const { bytes } = this;
    let { at } = this;
    while (bytes[at] !== wanted && bytes[at] !== Char.Newline) at++;
    this.at = at;
  }

  /** Where the last character is of a string or a comment, whose opener is as long as `closer`. */
  private endOf(closer: string, start: number): number {
    for (let at = start + closer.length; this.bytes[at] !== Char.Newline; at++) {
      if (this.sees(closer, at)) return at + closer.length - 1;
    }
    throw this.error(`no closing ${closer} on this line`, start);
  }

  private slice(start: number, end: number): string {
    return this.end === this.text.length ? this.text.slice(start, end) : this.decode(start, end);
  }

  /** Unlike a slice, the result does not keep the whole body alive. */
  private decode(start: number, end: number): string {
    return decoder.decode(this.bytes.subarray(start, end));
  }

  /** A piece of text that is likely to come again. */
  private common(start: number, end: number): string {
    const { bytes } = this;
    let hash = 0;
    for (let at = start; at < end; at++) hash = (Math.imul(hash, 67) + bytes[at]) | 0;
    const slot = Math.imul(hash, 0x9e3779b1) >>> 20;
    const known = recent[slot];
    if (known.length === end - start && this.sees(known, start)) return known;
    const text = this.decode(start, end);
    if (text.length === end - start) recent[slot] = text;
    return text;
  }
}
