/** Gathers text as UTF-8 bytes, which is several times quicker than joining many short strings. */
import { Char } from "./cursor.js";

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const MAX_DIGITS = 10;

export class TextBuffer {
  private bytes = new Uint8Array(1 << 16);
  private length = 0;

  char(char: Char): void {
    if (this.length === this.bytes.length) this.grow(1);
    this.bytes[this.length++] = char;
  }

  text(text: string): void {
    if (this.length + text.length > this.bytes.length) this.grow(text.length);
    const { bytes, length } = this;
    let all = 0;
    for (let i = 0; i < text.length; i++) all |= bytes[length + i] = text.charCodeAt(i);
    if (all <= Char.LastAscii) this.length += text.length;
    else this.encode(text);
  }

  /** `value` is not negative, and fits 31 bits. */
  number(value: number): void {
    if (this.length + MAX_DIGITS > this.bytes.length) this.grow(MAX_DIGITS);
    const { bytes, length } = this;
    let end = length + 1;
    for (let rest = value; rest >= 10; rest = (rest / 10) | 0) end++;
    for (let at = end - 1, rest = value; at >= length; at--, rest = (rest / 10) | 0)
      bytes[at] = Char.Zero + (rest % 10);
    this.length = end;
  }

  /** Gives what has been gathered, and starts afresh. */
  take(): string {
    if (this.length === 0) return "";
    const text = decoder.decode(this.bytes.subarray(0, this.length));
    this.length = 0;
    return text;
  }

  private encode(text: string): void {
    if (this.length + 3 * text.length > this.bytes.length) this.grow(3 * text.length);
    this.length += encoder.encodeInto(text, this.bytes.subarray(this.length)).written;
  }

  private grow(count: number): void {
    const bytes = new Uint8Array(2 * (this.length + count));
    bytes.set(this.bytes.subarray(0, this.length));
    this.bytes = bytes;
  }
}
