/** The wording of syntax errors, and how far to skip after one. */
import { EOF, type IParserErrorMessageProvider, type IToken, type TokenType } from "chevrotain";
import { Failure } from "../diagnostics/failure.js";
import type { Span } from "../diagnostics/index.js";
import type { Skipped } from "./ast.js";
import * as t from "./tokens.js";
import type { Token } from "./tokens.js";

const SEPARATED = new Set([t.RightParen, t.RightBracket, t.Greater]);
const IN_BODY = new Set([t.Let, t.Defvar, t.Assert, t.Dump]);
const DEFINING = new Set([t.Class, t.Multiclass, t.Def, t.Defm, t.Defvar, t.Deftype]);
export const STATEMENTS = new Set([...IN_BODY, ...DEFINING, t.Defset, t.Foreach, t.If]);
const STATEMENT_WORDS = [...STATEMENTS].map((type) => type.name.toLowerCase()).concat("include");

/** Each message is only what was expected; `syntaxError` makes the sentence. */
export const messageProvider: IParserErrorMessageProvider = {
  buildMismatchTokenMessage({ expected, ruleName }) {
    if (expected === t.RightBrace && ruleName === "bodyItems") return "a field, 'let' or '}'";
    const inList = SEPARATED.has(expected) && ruleName !== "type" && ruleName !== "typeArgument";
    return `${inList ? "',' or " : ""}${expected.LABEL}`;
  },
  buildNotAllInputParsedMessage: () => "a statement",
  buildNoViableAltMessage: ({ customUserDescription }) => customUserDescription ?? "a value",
  buildEarlyExitMessage: ({ customUserDescription }) => customUserDescription ?? "a name",
};

export function spanOf({ file, startOffset, image }: Token): Span {
  return { file, start: startOffset, end: startOffset + image.length };
}

export function syntaxError(expected: string, found: IToken, previous: IToken): Failure {
  const last = previous as Token;
  const afterPrevious = (): Span => ({ ...spanOf(last), start: spanOf(last).end });
  if (found.tokenType === EOF) {
    if (last.tokenType === t.Code && !last.image.endsWith("}]")) return unclosedCode(spanOf(last));
    return new Failure("syntax", `expected ${expected}, but the file ends here`, afterPrevious());
  }
  const span = spanOf(found as Token);
  if (found.tokenType === t.Invalid) return invalidText(found.image, span);
  const shown = found.image.split(/[\r\n]/, 1)[0].slice(0, 40);
  // A missing semicolon belongs at the end of its own line, not at whatever comes next.
  const onLaterLine = (): boolean =>
    last.file !== span.file || /\n/.test(span.file.text.slice(last.startOffset, span.start));
  const place = expected.endsWith("';'") && onLaterLine() ? afterPrevious() : span;
  const failure = new Failure("syntax", `expected ${expected}, found '${shown}'`, place);
  return expected === "a statement" && found.tokenType === t.Name ? failure.suggest(shown, STATEMENT_WORDS) : failure;
}

export function unclosedCode({ file, start }: Span): Failure {
  return new Failure("syntax", "this code block has no closing '}]'", { file, start, end: start + 2 });
}

/** A byte that is not UTF-8 has been read as U+FFFD, which would change a string in silence. */
export function intactText(literal: Span & { readonly text: string }): string {
  if (!literal.text.includes("\ufffd")) return literal.text;
  const start = literal.file.text.indexOf("\ufffd", literal.start);
  throw new Failure("not-utf8", "this byte is not UTF-8; save the file as UTF-8", {
    ...literal,
    start,
    end: start + 1,
  });
}

function invalidText(text: string, span: Span): Failure {
  if (text.startsWith("/*")) {
    return new Failure("syntax", "this comment has no closing '*/'", { ...span, end: span.start + 2 });
  }
  if (text.startsWith('"')) {
    const escape = [...text.matchAll(/\\./g)].find(([pair]) => !/["'\\nt]/.test(pair[1]));
    if (escape === undefined) return new Failure("syntax", "this string has no closing quote on its line", span);
    const start = span.start + escape.index;
    return new Failure("syntax", `unknown escape '${escape[0]}' in a string`, { ...span, start, end: start + 2 });
  }
  const code = (text.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
  return new Failure("syntax", `unexpected character ${/^[!-~]/.test(text) ? `'${text}'` : `U+${code}`}`, span);
}

/**
 * Finds the end of a statement that failed after `consumed` tokens. `peek(0)` is its first token.
 * Gives the number of its tokens, at least one, and what it would have defined.
 */
export function brokenStatement(peek: (index: number) => IToken, consumed: number): { length: number; node: Skipped } {
  const first = peek(0) as Token;
  const isRecord = first.tokenType === t.Def || first.tokenType === t.Class;
  const names: string[] = [];
  const prefixes: string[] = [];
  let length = 0;
  for (let depth = 0; ; length++) {
    const type: TokenType = peek(length).tokenType;
    if (type === EOF) break;
    if (length > 0 && length >= consumed) {
      const before = peek(length - 1).tokenType;
      const isBody = before === t.In || before === t.Then || before === t.Else;
      // A record's body holds no `def` or `class`, so one of those means that the body was never closed.
      const outside = depth <= 0 || (isRecord && !IN_BODY.has(type));
      if (STATEMENTS.has(type) && outside && !isBody) break;
      if (type === t.RightBrace && depth <= 0) break;
    }
    if (type === t.LeftBrace) depth++;
    else if (type === t.RightBrace) depth--;
    // What a `defset` defines stands before its `=`; any other name follows its keyword, which may be misspelt.
    const next = peek(length + 1);
    if (first.tokenType === t.Defset && type === t.Name && next.tokenType === t.Equals) names.push(peek(length).image);
    if (!DEFINING.has(type) && length > 0) continue;
    if (next.tokenType !== t.Name && next.tokenType !== t.Text) continue;
    const isPrefix = type === t.Defm || peek(length + 2).tokenType === t.Paste;
    (isPrefix ? prefixes : names).push(next.image.replaceAll('"', ""));
  }
  return { length, node: { kind: "skipped", ...spanOf(first), names, prefixes } };
}
