/** Gathers text as UTF-8 bytes, which is several times quicker than joining many short strings. */
import { Char } from "./cursor.js";

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Text that is written again and again, kept as bytes in fours. */
export class Phrase {
  readonly length: number;
  readonly words: number[] = [];

  constructor(text: string) {
    const bytes = encoder.encode(`${text}\0\0\0`);
    const view = new DataView(bytes.buffer);
    this.length = bytes.length - 3;
    for (let at = 0; at < this.length; at += 4) this.words.push(view.getInt32(at, true));
  }
}

export class TextBuffer {
  private bytes = new Uint8Array(1 << 16);
  private view = new DataView(this.bytes.buffer);
  private length = 0;
  /** Comparing with a typed array's own length takes several times the machine code. */
  private capacity = this.bytes.length;

  char(char: Char): void {
    if (this.length === this.capacity) this.grow(1);
    this.bytes[this.length++] = char;
  }

  text(text: string): void {
    if (this.length + text.length > this.capacity) this.grow(text.length);
    const { bytes, length } = this;
    let all = 0;
    for (let i = 0; i < text.length; i++) all |= bytes[length + i] = text.charCodeAt(i);
    if (all <= Char.LastAscii) this.length += text.length;
    else this.encode(text);
  }

  phrase({ words, length }: Phrase): void {
    if (this.length + length + 3 > this.capacity) this.grow(length + 3);
    const { view, length: start } = this;
    for (let i = 0; i < words.length; i++) view.setInt32(start + 4 * i, words[i], true);
    this.length = start + length;
  }

  /** `value` is not negative, and fits 31 bits. */
  number(value: number): void {
    if (value > 9999) return this.text(`${value}`);
    if (this.length + 4 > this.capacity) this.grow(4);
    let word = 0;
    let count = 0;
    do {
      const rest = (value / 10) | 0;
      word = (word << 8) | (Char.Zero + value - 10 * rest);
      value = rest;
      count++;
    } while (value > 0);
    this.view.setInt32(this.length, word, true);
    this.length += count;
  }

  /** Gives what has been gathered, and starts afresh. */
  take(): string {
    if (this.length === 0) return "";
    const text = decoder.decode(this.bytes.subarray(0, this.length));
    this.length = 0;
    return text;
  }

  private encode(text: string): void {
    if (this.length + 3 * text.length > this.capacity) this.grow(3 * text.length);
    this.length += encoder.encodeInto(text, this.bytes.subarray(this.length)).written;
  }

  private grow(count: number): void {
    const bytes = new Uint8Array((this.capacity = 2 * (this.length + count)));
    bytes.set(this.bytes.subarray(0, this.length));
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer);
  }
}
