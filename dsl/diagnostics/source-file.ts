/** Source text and places in it. Offsets count UTF-16 code units; lines and columns start at 1. */

/** The half-open range `start..end` of a file's text. */
export interface Span {
  readonly file: SourceFile;
  readonly start: number;
  readonly end: number;
}

export class SourceFile {
  /** Built on first use: most files never need a line number. */
  private lineStarts: number[] | undefined;

  constructor(
    readonly path: string,
    readonly text: string,
    /** The `include` that first brought this file in. */
    readonly includedFrom?: Span,
  ) {}

  locate(offset: number): { line: number; column: number } {
    const starts = this.lines();
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - starts[low] + 1 };
  }

  /** A place past the end of its line, or of the file, gives that end. */
  offsetOf(line: number, column: number): number {
    const starts = this.lines();
    if (line > starts.length) return this.text.length;
    return starts[Math.max(line, 1) - 1] + Math.min(Math.max(column, 1) - 1, this.lineText(Math.max(line, 1)).length);
  }

  /** One line, without its line break. */
  lineText(line: number): string {
    const starts = this.lines();
    return this.text.slice(starts[line - 1] ?? this.text.length, starts[line]).replace(/\r?\n?$/, "");
  }

  /** The first `part` in a line, or else the line without its blanks. */
  spanOfLine(line: number, part = ""): Span {
    const text = this.lineText(line);
    const shown = part !== "" && text.includes(part) ? part : text.trim();
    const start = this.offsetOf(line, text.indexOf(shown) + 1);
    return { file: this, start, end: start + shown.length };
  }

  private lines(): number[] {
    if (this.lineStarts === undefined) {
      this.lineStarts = [0];
      const lineBreak = /\r\n?|\n/g;
      while (lineBreak.test(this.text)) this.lineStarts.push(lineBreak.lastIndex);
    }
    return this.lineStarts;
  }
}
