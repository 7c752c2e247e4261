/** TableGen's tokens. The lexer accepts any text: what is no token becomes `Invalid`, which the parser reports. */
import { createToken, type ICustomPattern, type IToken, Lexer, type TokenType } from "chevrotain";
import type { SourceFile } from "../diagnostics/index.js";

/** `startOffset` is relative to the file. */
export interface Token extends IToken {
  readonly file: SourceFile;
}

const vocabulary: TokenType[] = [];

function token(name: string, label: string, pattern: RegExp | string, group?: string): TokenType {
  const type = createToken({ name, label, pattern, line_breaks: false, ...(group && { group }) });
  vocabulary.push(type);
  return type;
}

function custom(name: string, first: string, exec: ICustomPattern["exec"], group?: string): TokenType {
  const type = createToken({
    name,
    pattern: { exec },
    start_chars_hint: [first],
    line_breaks: false,
    ...(group && { group }),
  });
  vocabulary.push(type);
  return type;
}

const keyword = (word: string): TokenType => token(word.toUpperCase(), `'${word}'`, new RegExp(`${word}\\b`));
const punctuation = (name: string, text: string): TokenType => token(name, `'${text}'`, text);

/** Block comments nest. Gives the offset after the one that opens at `start`, or -1 if it never closes. */
export function blockCommentEnd(text: string, start: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = start + 2;
  for (let depth = 1; depth > 0;) {
    const mark = marks.exec(text);
    if (mark === null) return -1;
    depth += mark[0] === "/*" ? 1 : -1;
  }
  return marks.lastIndex;
}

const DIRECTIVE = /#(?:ifdef|ifndef|else|endif|define)(?=\s|$|\/[/*])/y;
const INCLUDE = /include\b/y;

function matchesAt(pattern: RegExp, text: string, offset: number): boolean {
  pattern.lastIndex = offset;
  return pattern.test(text);
}

function startsLine(text: string, offset: number, before: IToken[]): boolean {
  const previous = before.at(-1);
  return previous === undefined || /[\r\n]/.test(text.slice(previous.startOffset + previous.image.length, offset));
}

token("Blank", "blank", /[ \t\r\n\ufeff]+/, Lexer.SKIPPED);
token("LineComment", "comment", /\/\/.*(?:[\u2028\u2029].*)*[ \t\r\n]*/, Lexer.SKIPPED);
custom(
  "BlockComment",
  "/",
  (text, offset) => {
    const end = text[offset + 1] === "*" ? blockCommentEnd(text, offset) : -1;
    return end < 0 ? null : [text.slice(offset, end)];
  },
  Lexer.SKIPPED,
);

/** Names are the commonest tokens that need a pattern, so they are tried before the keywords. */
export const Name = token(
  "Name",
  "a name",
  /(?!(?:assert|bits?|class|code|dag|def(?:m|set|type|var)?|dump|else|false|field|foreach|if|in|include|int|let|list|multiclass|string|then|true)\b)[a-zA-Z_]\w*|(?!0b[01]|0x[0-9a-fA-F])[0-9]+[a-zA-Z_]\w*/,
);

const RUN_LENGTH = 1 << 13;

// These three take the rest of the text, which stops the lexer: the preprocessor says where it goes on.
export const Directive = custom("Directive", "#", (text, offset, before) =>
  matchesAt(DIRECTIVE, text, offset) && startsLine(text, offset, before) ? [text.slice(offset)] : null,
);
export const Include = custom("Include", "i", (text, offset) =>
  matchesAt(INCLUDE, text, offset) ? [text.slice(offset)] : null,
);
/** Ends a long run of tokens, at the next `def`, so that a large file is parsed a piece at a time. */
export const Pause = custom("Pause", "d", (text, offset) => (offset > RUN_LENGTH ? [text.slice(offset)] : null));

export const Code = custom("Code", "[", (text, offset) => {
  if (text[offset + 1] !== "{") return null;
  const end = text.indexOf("}]", offset + 2);
  return [end < 0 ? text.slice(offset) : text.slice(offset, end + 2)];
});
export const Text = token("Text", "a string", /"[^"\\\r\n]*(?:\\["'\\nt][^"\\\r\n]*)*"/);
export const Binary = token("Binary", "a number", /0b[01]+/);
export const Integer = token("Integer", "a number", /0x[0-9a-fA-F]+|[+-][0-9]+|[0-9]+/);
export const Label = token("Label", "a '$name'", /\$[a-zA-Z_][0-9a-zA-Z_]*/);
export const Cond = token("Cond", "'!cond'", /!cond(?![a-zA-Z])/);
export const Bang = token("Bang", "an operator", /![a-zA-Z]+/);

export const Comma = punctuation("Comma", ",");
export const Semicolon = punctuation("Semicolon", ";");
export const Colon = punctuation("Colon", ":");
export const Equals = punctuation("Equals", "=");
export const Question = punctuation("Question", "?");
export const Paste = punctuation("Paste", "#");
export const Minus = punctuation("Minus", "-");
export const Ellipsis = punctuation("Ellipsis", "...");
export const Dot = punctuation("Dot", ".");
export const Less = punctuation("Less", "<");
export const Greater = punctuation("Greater", ">");
export const LeftParen = punctuation("LeftParen", "(");
export const RightParen = punctuation("RightParen", ")");
export const LeftBracket = punctuation("LeftBracket", "[");
export const RightBracket = punctuation("RightBracket", "]");
export const LeftBrace = punctuation("LeftBrace", "{");
export const RightBrace = punctuation("RightBrace", "}");

export const Def = keyword("def");
export const Assert = keyword("assert");
export const Bits = keyword("bits");
export const Class = keyword("class");
export const Defm = keyword("defm");
export const Defset = keyword("defset");
export const Deftype = keyword("deftype");
export const Defvar = keyword("defvar");
export const Dump = keyword("dump");
export const Else = keyword("else");
export const Field = keyword("field");
export const Foreach = keyword("foreach");
export const If = keyword("if");
export const In = keyword("in");
export const Let = keyword("let");
export const List = keyword("list");
export const Multiclass = keyword("multiclass");
export const Then = keyword("then");
export const Truth = token("Truth", "a number", /(?:true|false)\b/);
export const SimpleType = token("SimpleType", "a type", /(?:bit|int|string|code|dag)\b/);

/** A string that is not closed or has a bad escape, a comment that is not closed, or stray characters. */
export const Invalid = token(
  "Invalid",
  "invalid text",
  // eslint-disable-next-line no-control-regex
  /"(?:[^"\\\r\n]|\\.)*"?|\/\*[\x00-\uffff]*|[\x80-\uffff]+|[\x00-\x08\x0b\x0c\x0e-\x1f!$%&'*+/@\\^`|~\x7f]/,
);

export const TOKENS: readonly TokenType[] = vocabulary;

export class FileLexer extends Lexer {
  constructor(validate = false) {
    super(vocabulary, { positionTracking: "onlyOffset", ensureOptimizations: true, skipValidations: !validate });
  }

  /** The tokens from `offset` on. */
  tokensOf(file: SourceFile, offset: number): Token[] {
    return this.tokenize(file.text.slice(offset)).tokens.map(({ image, startOffset, tokenTypeIdx, tokenType }) => {
      return { image, startOffset: offset + startOffset, tokenTypeIdx, tokenType, file };
    });
  }
}

/** The value of a string literal. */
export function unquote(image: string): string {
  const body = image.slice(1, -1);
  if (!body.includes("\\")) return body;
  return body.replace(/\\(.)/g, (_, escaped: string) => (escaped === "n" ? "\n" : escaped === "t" ? "\t" : escaped));
}
