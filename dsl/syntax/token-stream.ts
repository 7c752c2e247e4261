/** The parser's window on the tokens. They are lexed on demand and dropped once parsed, so few are alive at a time. */
import { EOF } from "chevrotain";
import { SourceFile } from "../diagnostics/index.js";
import type { Token } from "./tokens.js";

const END: Token = {
  image: "",
  startOffset: 0,
  tokenTypeIdx: EOF.tokenTypeIdx ?? 0,
  tokenType: EOF,
  file: new SourceFile("", ""),
};

export class TokenStream {
  /** How many tokens have been consumed. */
  position = 0;
  next: Token = END;
  previous: Token = END;
  /** Tokens from this position on can still be looked at. */
  keptFrom = 0;
  private window: Token[] = [];
  private windowStart = 0;

  constructor(private readonly runs: Iterator<Token[]>) {
    this.next = this.at(0);
  }

  advance(): void {
    this.previous = this.next;
    const index = ++this.position - this.windowStart;
    this.next = index < this.window.length ? this.window[index] : this.at(this.position);
  }

  at(position: number): Token {
    while (position >= this.windowStart + this.window.length) {
      const run = this.runs.next();
      if (run.done) return END;
      this.window = this.window.slice(this.keptFrom - this.windowStart).concat(run.value);
      this.windowStart = this.keptFrom;
    }
    return this.window[position - this.windowStart] ?? END;
  }
}
