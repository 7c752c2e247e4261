/**
 * The parser's window on the tokens. They are lexed on demand and dropped once parsed, so few are alive at a time.
 * Advancing stores no token: a reference from this long-lived object to a new one would go through the write barrier.
 */
import { EOF, type TokenType } from "chevrotain";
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
  /** Of the next token. */
  type: TokenType;
  /** The offset after the last token consumed. */
  end = 0;
  /** Tokens from this position on can still be looked at. */
  keptFrom = 0;
  /** Always holds the previous token and the next. */
  private window: Token[] = [END];
  private windowStart = -1;
  /** Of the next token, in the window. */
  private index = 1;

  constructor(private readonly runs: Iterator<Token[]>) {
    this.type = this.ahead(0).tokenType;
  }

  /** How many tokens have been consumed. */
  get position(): number {
    return this.windowStart + this.index;
  }

  get next(): Token {
    return this.window[this.index];
  }

  get previous(): Token {
    return this.window[this.index - 1];
  }

  /** Gives the token that it has passed. */
  advance(): Token {
    const { window } = this;
    const token = window[this.index];
    const index = ++this.index;
    this.end = token.startOffset + token.image.length;
    this.type = (index < window.length ? window[index] : this.ahead(0)).tokenType;
    return token;
  }

  /** 0 gives the next token. */
  ahead(distance: number): Token {
    while (this.index + distance >= this.window.length) this.refill();
    return this.window[this.index + distance];
  }

  at(position: number): Token {
    return this.ahead(position - this.position) ?? END;
  }

  private refill(): void {
    const run = this.runs.next();
    const dropped = Math.min(this.keptFrom - this.windowStart, this.index - 1);
    this.window = this.window.slice(dropped).concat(run.done ? [END] : run.value);
    this.windowStart += dropped;
    this.index -= dropped;
  }
}
