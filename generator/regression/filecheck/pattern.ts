/** The text of one directive: fixed text, `{{regex}}`, `[[NAME:regex]]`, `[[NAME]]` and decimal `[[#...]]`. */
import type { Span } from "../../../dsl/diagnostics/index.js";
import { fault } from "../fault.js";
import { escapeRegex, translateRegex } from "./posix-regex.js";

type Piece = { readonly written: string } & (
  | { readonly kind: "text" }
  | { readonly kind: "regex"; readonly source: string; readonly defines?: string }
  | { readonly kind: "use"; readonly name: string; readonly plus?: bigint }
);

export interface MatchOptions {
  readonly strictWhitespace?: boolean;
  readonly matchFullLines?: boolean;
  readonly ignoreCase?: boolean;
}

export type Variables = Map<string, string>;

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
  if (named?.[2] !== undefined) return { kind: "regex", written, source: translateRegex(named[2]), defines: named[1] };
  if (named) return { kind: "use", written, name: named[1] };
  const compact = body.replaceAll(" ", "");
  const number = /^#(?:(\$?[A-Za-z_]\w*):)?$/.exec(compact);
  if (number) return { kind: "regex", written, source: "[0-9]+", defines: number[1] };
  const sum = /^(?:#?@LINE|#(\$?[A-Za-z_]\w*))([+-]\d+)?$/.exec(compact);
  if (!sum) throw new SyntaxError(`${written} is none of [[NAME]], [[NAME:regex]], [[#N:]], [[#N+1]] and [[@LINE+1]]`);
  const plus = BigInt(sum[2] ?? 0);
  return sum[1] ? { kind: "use", written, name: sum[1], plus } : { kind: "text", written: `${BigInt(line) + plus}` };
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
      pieces.push({ kind: "regex", written: rest.slice(0, length), source: translateRegex(rest.slice(2, length - 2)) });
    }
    rest = rest.slice(length);
  }
  return pieces;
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
      throw fault("bad-pattern", error.message.replace(/^Invalid regular expression: \/.*\/: /, "bad regex: "), span);
    }
    this.defines = this.pieces.flatMap((piece) => (piece.kind === "regex" && piece.defines) || []);
    this.usesVariables = this.pieces.some((piece) => piece.kind === "use");
  }

  /** The first match in `input` between `from` and `to`, which act as its ends. Sets the variables it defines. */
  find(input: string, from: number, to: number, variables: Variables): Match | undefined {
    const regex = this.compile(variables, (name) => {
      throw fault("undefined-variable", `no earlier line gives [[${name}]] a value`, this.span);
    });
    const found = regex.exec(input.slice(from, to));
    if (!found) return undefined;
    this.defines.forEach((name, index) => variables.set(name, found[index + 1]));
    return { start: from + found.index, end: from + found.index + found[0].length };
  }

  /** The pattern with the values of `variables` filled in; any other variable stands for anything. */
  loosely(variables: Variables): { text: string; regex: RegExp } {
    const text = this.pieces.map((piece) => (piece.kind === "use" && this.valueOf(piece, variables)) || piece.written);
    return { text: text.join(""), regex: this.compile(variables, () => ".*") };
  }

  private valueOf({ name, plus }: Piece & { kind: "use" }, variables: Variables): string | undefined {
    const value = variables.get(name);
    if (plus === undefined || value === undefined) return value;
    return /^-?\d+$/.test(value) ? String(BigInt(value) + plus) : undefined;
  }

  private compile(variables: Variables, unknown: (name: string) => string): RegExp {
    const groups: string[] = [];
    const sources = this.pieces.map((piece) => {
      if (piece.kind === "text") return escapeRegex(piece.written);
      if (piece.kind === "regex") {
        if (!piece.defines) return piece.source;
        groups.push(piece.defines);
        return `(${piece.source})`;
      }
      if (piece.plus === undefined && groups.includes(piece.name)) return `(?:\\${groups.lastIndexOf(piece.name) + 1})`;
      const value = this.valueOf(piece, variables);
      return value === undefined ? unknown(piece.name) : escapeRegex(value);
    });
    const { matchFullLines, strictWhitespace, ignoreCase } = this.options;
    const margin = strictWhitespace ? "" : " *";
    const source = matchFullLines ? `^${margin}${sources.join("")}${margin}$` : sources.join("");
    return new RegExp(source, ignoreCase ? "mi" : "m");
  }
}
