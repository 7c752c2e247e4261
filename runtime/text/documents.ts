/** Cuts a MIR file into its YAML documents as the text arrives, so that none need be held as a whole. */
import { MirError } from "../mir/errors.js";

/** Whole lines of one document, without its `---` and `...`. */
export interface Passage {
  readonly text: string;
  /** The line on which `text` starts. */
  readonly line: number;
}

export interface DocumentPiece extends Passage {
  /** Whether the document is the embedded LLVM IR (`--- |`) rather than a function. */
  readonly isIr: boolean;
  /** How many `---` lines stand before it. */
  readonly document: number;
}

/** Finds the first line that is neither blank nor a comment. */
export const CONTENT = /^[ \t]*[^#\s]/m;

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
    const [start, end] = [partial ? chunk.indexOf("\n") + 1 : 0, chunk.lastIndexOf("\n") + 1];
    // The line that straddles two chunks goes alone, which saves copying the rest.
    if (start > 0) yield clean(partial + chunk.slice(0, start));
    if (end > start) yield clean(chunk.slice(start, end));
    partial = end > 0 ? chunk.slice(end) : partial + chunk;
  }
  if (partial) yield clean(`${partial}\n`);
}

/** Where the next line starts with `marker`, or the end of the text. */
function nextMarker(text: string, marker: "---" | "...", from: number): number {
  for (let at = text.indexOf(marker, from); at >= 0; at = text.indexOf(marker, at + 3)) {
    if ((at === 0 || text[at - 1] === "\n") && (marker === "..." || /\s/.test(text[at + 3]))) return at;
  }
  return text.length;
}

export function* documentPieces(chunks: Iterable<string>): Generator<DocumentPiece> {
  let [line, document] = [1, 0];
  let [isIr, hasEnded] = [false, false];
  for (const lines of wholeLines(chunks)) {
    for (let from = 0; from < lines.length;) {
      const next = nextMarker(lines, "---", from);
      const text = lines.slice(from, next);
      const end: number = hasEnded ? 0 : nextMarker(text, "...", 0);
      if (end > 0) yield { text: text.slice(0, end), line, isIr, document };
      if (end < text.length) refuseContent(text, hasEnded ? 0 : end + 3, line);
      hasEnded ||= end < text.length;
      line += countLines(text);
      if (next === lines.length) break;
      from = lines.indexOf("\n", next) + 1;
      [isIr, hasEnded] = [/^---\s+\|/.test(lines.slice(next, from)), false];
      line++;
      document++;
    }
  }
}

function refuseContent(text: string, from: number, line: number): void {
  const stray = text.slice(from).search(CONTENT);
  if (stray < 0) return;
  const at = line + countLines(text, 0, from + stray);
  throw new MirError("mir-syntax", "text after '...' must start a new document with '---'", at);
}
