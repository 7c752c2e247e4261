import { MirError } from "../mir/errors.js";

// prettier-ignore
export enum Char {
  Tab = 9, Newline = 10, Space = 32, Quote = 34, Hash = 35, Dollar = 36, Percent = 37, Open = 40, Close = 41, Star = 42, Comma = 44,
  Minus = 45, Dot = 46, Slash = 47, Zero = 48, Nine = 57, Colon = 58, Semicolon = 59, Less = 60, Equals = 61,
  Greater = 62, Underscore = 95, LowerA = 97, LowerP = 112, LowerS = 115, LowerZ = 122, OpenBrace = 123,
}

export function isDigit(char: number): boolean {
  return char >= Char.Zero && char <= Char.Nine;
}

function isWordChar(char: number): boolean {
  const lower = char | 32;
  return (
    (lower >= Char.LowerA && lower <= Char.LowerZ) || isDigit(char) || char === Char.Underscore || char === Char.Minus
  );
}

/** A place in a function's body. The text ends with a newline, and nothing here but `nextLine` passes one. */
export class Cursor {
  private lineStart: number;

  constructor(
    readonly text: string,
    public at: number,
    public line: number,
  ) {
    this.lineStart = at;
  }

  peek(ahead = 0): number {
    return this.text.charCodeAt(this.at + ahead);
  }

  /** Skips blanks, and returns the character after them. */
  skipBlanks(): number {
    let char = this.text.charCodeAt(this.at);
    while (char === Char.Space || char === Char.Tab) char = this.text.charCodeAt(++this.at);
    return char;
  }

  /** Whether only blanks and a comment are left on the line. */
  atLineEnd(): boolean {
    const char = this.skipBlanks();
    return char === Char.Newline || char === Char.Semicolon;
  }

  nextLine(): void {
    this.lineStart = this.at = this.peek() === Char.Newline ? this.at + 1 : this.text.indexOf("\n", this.at) + 1;
    this.line++;
  }

  take(char: Char): boolean {
    if (this.skipBlanks() !== char) return false;
    this.at++;
    return true;
  }

  takeText(text: string): boolean {
    if (!this.text.startsWith(text, this.at)) return false;
    this.at += text.length;
    return true;
  }

  expect(char: Char): void {
    if (!this.take(char)) throw this.error(`expected '${String.fromCharCode(char)}'`);
  }

  number(): number {
    let char = this.peek();
    if (!isDigit(char)) throw this.error("expected a number");
    let value = 0;
    for (; isDigit(char); char = this.text.charCodeAt(++this.at)) value = value * 10 + char - Char.Zero;
    if (value > 0xffffffff) throw this.error("this number is too large");
    return value;
  }

  word(): string {
    const start = this.at;
    while (isWordChar(this.text.charCodeAt(this.at))) this.at++;
    return this.text.slice(start, this.at);
  }

  restOfLine(): string {
    const start = this.at;
    this.at = this.text.indexOf("\n", start);
    return this.text.slice(start, this.at).trim();
  }

  /** The text up to a comma, a `::`, a `{` or the line's end that is outside brackets, quotes and comments. */
  item(): string {
    const { text } = this;
    const start = this.at;
    let depth = 0;
    for (let char = this.peek(); char !== Char.Newline; char = text.charCodeAt(++this.at)) {
      if (char > Char.Greater && char !== Char.OpenBrace) continue;
      if (char === Char.Open || char === Char.Less) depth++;
      else if (char === Char.Close || char === Char.Greater) depth--;
      else if (char === Char.Quote) this.skipTo('"', 1);
      else if (char === Char.Slash && this.peek(1) === Char.Star) this.skipTo("*/", 2);
      else if (depth === 0 && (char === Char.Comma || char === Char.Semicolon || char === Char.OpenBrace)) break;
      else if (depth === 0 && char === Char.Colon && this.peek(1) === Char.Colon) break;
    }
    if (depth !== 0) throw this.error("the brackets here do not match", start);
    return text.slice(start, this.at).trimEnd();
  }

  error(message: string, at = this.at, code = "mir-syntax"): MirError {
    return new MirError(code, message, this.line, at - this.lineStart + 1);
  }

  /** Stops on the last character of `closer`. */
  private skipTo(closer: string, openerLength: number): void {
    const end = this.text.indexOf(closer, this.at + openerLength);
    if (end < 0 || end > this.text.indexOf("\n", this.at)) throw this.error(`no closing ${closer} on this line`);
    this.at = end + closer.length - 1;
  }
}
