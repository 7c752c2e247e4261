/** Cuts a MIR file into its YAML documents as the text arrives, so that none need be held as a whole. */
import { MirError } from "../mir/index.js";
import { Char } from "./cursor.js";

/** Whole lines of one document, without its `---` and `...`. */
export interface Passage {
  readonly text: string;
  /** The line on which `text` starts. */
  readonly line: number;
}

export interface DocumentPiece {
  /** Cut before each line that starts at the left margin, as a key does. The first goes on from the piece before. */
  readonly sections: Passage[];
  /** Whether the document is the embedded LLVM IR (`--- |`) rather than a function. */
  readonly isIr: boolean;
  /** How many `---` lines stand before it. */
  readonly document: number;
}

/** Finds the first line that is neither blank nor a comment. */
const CONTENT = /^[ \t]*[^#\s]/m;

/** The line of the first content from the offset `from` on, if there is any. */
export function lineOfContent({ text, line }: Passage, from = 0): number | undefined {
  const at = text.slice(from).search(CONTENT);
  return at < 0 ? undefined : line + text.slice(0, from + at).split("\n").length - 1;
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

/** Whether the line at `at` is indented, a comment or an item of a list. */
function continuesSection(text: string, at: number): boolean {
  const char: Char = text.charCodeAt(at);
  return char <= Char.Space || char === Char.Hash || (char === Char.Minus && !opensDocument(text, at));
}

function opensDocument(text: string, at: number): boolean {
  return text.startsWith("---", at) && /\s/.test(text[at + 3]);
}

/** Looks at each line once: a file has millions. */
class SectionScanner {
  line = 1;
  at = 0;
  text = "";

  /** What goes on from the text before. */
  rest(): Passage {
    return this.finish(this.at, this.line);
  }

  next(): Passage {
    const { at, line } = this;
    this.takeLine();
    return this.finish(at, line);
  }

  takeLine(): string {
    const { text, at } = this;
    this.line++;
    return text.slice(at, (this.at = text.indexOf("\n", at) + 1));
  }

  /** Passes the rest of the section that begins at `from`, on `line`. */
  private finish(from: number, line: number): Passage {
    const { text } = this;
    let { at } = this;
    let count = 0;
    for (; at < text.length && continuesSection(text, at); count++) at = text.indexOf("\n", at) + 1;
    this.at = at;
    this.line += count;
    return { text: text.slice(from, at), line };
  }
}

export function* documentPieces(chunks: Iterable<string>): Generator<DocumentPiece> {
  const scanner = new SectionScanner();
  let document = 0;
  let [isIr, hasEnded] = [false, false];
  for (const text of wholeLines(chunks)) {
    [scanner.text, scanner.at] = [text, 0];
    for (;;) {
      const sections = [scanner.rest()];
      while (scanner.at < text.length && !opensDocument(text, scanner.at)) sections.push(scanner.next());
      const end: number = hasEnded ? 0 : sections.findIndex((section) => section.text.startsWith("..."));
      const after = end < 0 ? [] : sections.splice(end);
      if (sections.length > 1 || sections[0]?.text) yield { sections, isIr, document };
      after.forEach((section, i) => refuseContent(section, i === 0 && !hasEnded ? "...".length : 0));
      hasEnded ||= end >= 0;
      if (scanner.at === text.length) break;
      [isIr, hasEnded] = [/^---\s+\|/.test(scanner.takeLine()), false];
      document++;
    }
  }
}

function refuseContent(section: Passage, from: number): void {
  const line = lineOfContent(section, from);
  if (line !== undefined)
    throw new MirError("mir-syntax", "text after '...' must start a new document with '---'", line);
}
