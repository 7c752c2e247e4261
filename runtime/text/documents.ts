/** Cuts a MIR file into its YAML documents as the text arrives, so that only one is held at a time. */
import { MirError } from "../mir/errors.js";

export interface MirDocument {
  /** Whether this is the embedded LLVM IR (`--- |`) rather than a function. */
  readonly isIr: boolean;
  /** The lines after the `---`, each with its newline. */
  readonly text: string;
  /** The line on which `text` starts. */
  readonly line: number;
}

export function countLines(text: string, from = 0, to = text.length): number {
  let count = 0;
  for (let at = text.indexOf("\n", from); at >= 0 && at < to; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** The same text in pieces that end with a line, without a byte order mark or carriage returns. */
function* wholeLines(chunks: Iterable<string>): Generator<string> {
  const clean = (text: string): string => (text.includes("\r") ? text.replaceAll(/\r\n?/g, "\n") : text);
  let partial = "";
  let isFirst = true;
  for (let chunk of chunks) {
    if (isFirst && chunk.startsWith("\uFEFF")) chunk = chunk.slice(1);
    isFirst &&= chunk === "";
    const end = chunk.lastIndexOf("\n") + 1;
    if (end > 0) yield clean(partial + chunk.slice(0, end));
    partial = end > 0 ? chunk.slice(end) : partial + chunk;
  }
  if (partial) yield clean(`${partial}\n`);
}

function nextMarker(text: string, from: number): number {
  for (let at = text.indexOf("---", from); at >= 0; at = text.indexOf("---", at + 3)) {
    if ((at === 0 || text[at - 1] === "\n") && /\s/.test(text[at + 3])) return at;
  }
  return -1;
}

export function* splitDocuments(chunks: Iterable<string>): Generator<MirDocument> {
  let pieces: string[] = [];
  let marker = "";
  let line = 1;
  function* finish(): Generator<MirDocument> {
    const whole = pieces.join("");
    const start = line;
    pieces = [];
    line += countLines(whole) + 1;
    const isIr = /^---\s+\|/.test(marker);
    const text = withoutEndMarker(whole, start);
    if (isIr || /^\s*[^#\s]/m.test(text)) yield { isIr, text, line: start };
  }
  for (const text of wholeLines(chunks)) {
    let from = 0;
    for (let at = nextMarker(text, 0); at >= 0; at = nextMarker(text, from)) {
      pieces.push(text.slice(from, at));
      yield* finish();
      from = text.indexOf("\n", at) + 1;
      marker = text.slice(at, from);
    }
    pieces.push(text.slice(from));
  }
  yield* finish();
}

function withoutEndMarker(text: string, line: number): string {
  const end = text.startsWith("...") ? 0 : text.indexOf("\n...") + 1 || -1;
  if (end < 0) return text;
  const stray = /^[ \t]*[^#\s]/m.exec(text.slice(end + 3));
  if (stray) {
    const at = line + countLines(text, 0, end + 3 + stray.index);
    throw new MirError("mir-syntax", "text after '...' must start a new document with '---'", at);
  }
  return text.slice(0, end);
}
