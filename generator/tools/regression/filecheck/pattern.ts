/** The text of one directive: fixed text, `{{regex}}`, `[[NAME:regex]]`, `[[NAME]]` and `[[#...]]`. */
import { errorAt } from "../../../../dsl/diagnostics/diagnostic.js";
import type { Span } from "../../../../dsl/diagnostics/index.js";
import { escapeRegex, linearRegex, type Regex, translateRegex } from "../../../../dsl/syntax/posix-regex.js";
import {
  type NumberBlock,
  type NumberFormat,
  numberRegex,
  type NumberValue,
  parseNumberBlock,
  printNumber,
  readNumber,
  UNSIGNED,
} from "./numbers.js";

type Piece = { readonly written: string } & (
  | { readonly kind: "text" }
  | { readonly kind: "regex"; readonly source: string; readonly defines?: string }
  | { readonly kind: "use"; readonly name: string }
  | ({ readonly kind: "number" } & NumberBlock)
);

export interface MatchOptions {
  readonly strictWhitespace?: boolean;
  readonly matchFullLines?: boolean;
  readonly ignoreCase?: boolean;
}

export type Variables = Map<string, string | NumberValue>;

export interface Match {
  readonly start: number;
  readonly end: number;
}

export function squeezeBlanks(text: string): string {
  return text.replace(/[ \t]{2,}|\t/g, " ");
}

/** The index of the "]]" that closes the variable whose text starts at `from`, past any brackets of its regex. */
function variableEnd(text: string, from: number): number {
  for (let index = from, depth = 0; index < text.length; index++) {
    if (depth === 0 && text.startsWith("]]", index)) return index;
    if (text[index] === "\\") index++;
    else if (text[index] === "[") depth++;
    else if (text[index] === "]") depth--;
  }
  throw new SyntaxError("'[[' has no closing ']]'");
}

function variablePiece(written: string, line: number): Piece {
  const body = written.slice(2, -2);
  const named = /^(\$?[A-Za-z_]\w*)(?::(.*))?$/.exec(body);
  if (named?.[2] !== undefined)
    return { kind: "regex", written, source: translateRegex(named[2], "FileCheck"), defines: named[1] };
  if (named) return { kind: "use", written, name: named[1] };
  if (!/^(?:#|@LINE(?:[+-]\d+)?$)/.test(body))
    throw new SyntaxError(`${written} is none of [[NAME]], [[NAME:regex]] and [[#...]]`);
  return { kind: "number", written, ...parseNumberBlock(body.replace(/^#/, ""), line) };
}

function parsePieces(text: string, line: number): Piece[] {
  const pieces: Piece[] = [];
  for (let rest = text; rest;) {
    let length = rest.search(/\{\{|\[\[(?!\[)|$/);
    if (length > 0) {
      pieces.push({ kind: "text", written: rest.slice(0, length) });
    } else if (rest[0] === "[") {
      length = variableEnd(rest, 2) + 2;
      pieces.push(variablePiece(rest.slice(0, length), line));
    } else {
      length = rest.indexOf("}}") + 2;
      if (length < 2) throw new SyntaxError("'{{' has no closing '}}'");
      if (length === 4) throw new SyntaxError("'{{}}' is empty");
      pieces.push({
        kind: "regex",
        written: rest.slice(0, length),
        source: translateRegex(rest.slice(2, length - 2), "FileCheck"),
      });
    }
    rest = rest.slice(length);
  }
  return pieces;
}

function namesUsedBy(piece: Piece): readonly string[] {
  return piece.kind === "use" ? [piece.name] : piece.kind === "number" ? piece.uses : [];
}

function evaluate({ expression }: NumberBlock, variables: Variables): NumberValue | undefined {
  return expression?.((name) => {
    const value = variables.get(name);
    return typeof value === "object" ? value : undefined;
  });
}

function formatOf(block: NumberBlock, variables: Variables): NumberFormat {
  return block.format ?? evaluate(block, variables)?.format ?? UNSIGNED;
}

/** The text that a piece stands for, if variables decide it and have values. */
function valueOf(piece: Piece, variables: Variables): string | undefined {
  if (piece.kind === "number") {
    const result = evaluate(piece, variables);
    return result && printNumber(result.value, formatOf(piece, variables));
  }
  const value = piece.kind === "use" ? variables.get(piece.name) : undefined;
  return typeof value === "string" ? value : undefined;
}

/** The variable that `-D#%FORMAT,NAME=EXPRESSION` defines, given the earlier ones. */
export function numberDefinition(text: string, variables: Variables): [string, NumberValue] {
  const block = parseNumberBlock(text.replace("=", ":"), 0);
  const result = evaluate(block, variables);
  if (!block.defines || !result) throw new SyntaxError("it needs a name and a value");
  return [block.defines, { value: result.value, format: formatOf(block, variables) }];
}

export class Pattern {
  /** The variables that a match sets. */
  readonly defines: readonly string[];
  readonly usesVariables: boolean;
  private readonly pieces: readonly Piece[];

  constructor(
    text: string,
    readonly span: Span,
    private readonly options: MatchOptions,
    literal = false,
  ) {
    const written = options.strictWhitespace ? text : squeezeBlanks(text);
    try {
      this.pieces = literal ? [{ kind: "text", written }] : parsePieces(written, span.file.locate(span.start).line);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      throw errorAt("bad-pattern", error.message.replace(/^Invalid regular expression: \/.*\/: /, "bad regex: "), span);
    }
    this.defines = this.pieces.flatMap((piece) => ("defines" in piece && piece.defines) || []);
    this.usesVariables = this.pieces.some(
      (piece) => piece.kind === "use" || (piece.kind === "number" && piece.expression),
    );
  }

  /** What each variable that it sets can hold, unless that follows from other variables. */
  get sorts(): [name: string, sort: string][] {
    return this.pieces.flatMap((piece): [string, string][] => {
      if (piece.kind === "regex" && piece.defines) return [[piece.defines, "text"]];
      if (piece.kind !== "number" || !piece.defines || (!piece.format && piece.uses.length > 0)) return [];
      return [[piece.defines, `a number in the format %${(piece.format ?? UNSIGNED).letter}`]];
    });
  }

  /** The first match in `input` between `from` and `to`, which act as its ends. Sets the variables it defines. */
  find(input: string, from: number, to: number, variables: Variables): Match | undefined {
    const regex = this.compile(variables, (piece) => {
      const name = namesUsedBy(piece).find(
        (used) => typeof variables.get(used) !== (piece.kind === "use" ? "string" : "object"),
      );
      if (!name) throw errorAt("bad-pattern", `${piece.written} has no value that its format can show`, this.span);
      throw errorAt(
        "undefined-variable",
        `no earlier line gives [[${piece.kind === "use" ? "" : "#"}${name}]] a value`,
        this.span,
      );
    });
    const found = regex.exec(input.slice(from, to));
    if (!found) return undefined;
    const defining = this.pieces.filter((piece) => "defines" in piece && piece.defines);
    const values = defining.map((piece, index) =>
      piece.kind === "number" ? readNumber(found[index + 1], formatOf(piece, variables)) : found[index + 1],
    );
    this.defines.forEach((name, index) => variables.set(name, values[index]));
    return { start: from + found.index, end: from + found.index + found[0].length };
  }

  /** The pattern with the values of `variables` filled in; any other variable stands for anything. */
  loosely(variables: Variables): { text: string; regex: Regex } {
    const text = this.pieces.map((piece) => valueOf(piece, variables) || piece.written);
    return { text: text.join(""), regex: this.compile(variables, () => ".*") };
  }

  private compile(variables: Variables, unknown: (piece: Piece) => string): Regex {
    const groups: string[] = [];
    const sourceOf = (piece: Piece): string => {
      if (piece.kind === "text") return escapeRegex(piece.written);
      if (piece.kind === "regex") return piece.source;
      if (piece.kind === "number" && !piece.expression) return numberRegex(formatOf(piece, variables));
      if (piece.kind === "use" && groups.includes(piece.name)) return `(?:\\${groups.lastIndexOf(piece.name) + 1})`;
      const value = valueOf(piece, variables);
      return value === undefined ? unknown(piece) : escapeRegex(value);
    };
    const sources = this.pieces.map((piece) => {
      const source = sourceOf(piece);
      if (!("defines" in piece && piece.defines)) return source;
      groups.push(piece.defines);
      return `(${source})`;
    });
    const { matchFullLines, strictWhitespace, ignoreCase } = this.options;
    const margin = strictWhitespace ? "" : " *";
    const source = matchFullLines ? `^${margin}${sources.join("")}${margin}$` : sources.join("");
    const flags = ignoreCase ? "mi" : "m";
    // Only a repeated group can make JavaScript's engine, which is the quicker, take exponential time.
    return /(?<!\\)\)[*+{]/.test(source.replaceAll("\\\\", ""))
      ? linearRegex(source, flags)
      : new RegExp(source, flags);
  }
}
