/** What stands in `[[#%FORMAT, NAME: EXPRESSION]]`, of which each part is optional. A fault is a SyntaxError. */

export interface NumberFormat {
  readonly letter: "u" | "d" | "x" | "X";
  readonly hasPrefix: boolean;
  readonly leastDigits: number;
}

export interface NumberValue {
  readonly value: bigint;
  /** That of the variables from which it was computed, if any. */
  readonly format?: NumberFormat;
}

/** Undefined while a variable has no value. */
type Expression = (lookUp: (name: string) => NumberValue | undefined) => NumberValue | undefined;

export interface NumberBlock {
  readonly format?: NumberFormat;
  readonly defines?: string;
  readonly expression?: Expression;
  /** The variables that the expression reads. */
  readonly uses: readonly string[];
}

export const UNSIGNED: NumberFormat = { letter: "u", hasPrefix: false, leastDigits: 1 };

const BLOCK = /^(?:%(#?)(?:\.(\d{1,3}))?([udxX]?),)?(?:(\$?[A-Za-z_]\w*):)?(?:==(?!$))?(.*)$/;
const TOKEN = /0x[\da-f]+|\d+|[@$]?[a-z_]\w*|./gi;
const MAX_TOKENS = 200;

const FUNCTIONS = new Map<string, (a: bigint, b: bigint) => bigint | undefined>([
  ["add", (a, b) => a + b],
  ["sub", (a, b) => a - b],
  ["mul", (a, b) => a * b],
  ["div", (a, b) => (b === 0n ? undefined : a / b)],
  ["min", (a, b) => (a < b ? a : b)],
  ["max", (a, b) => (a > b ? a : b)],
]);

function isHex({ letter }: NumberFormat): boolean {
  return letter === "x" || letter === "X";
}

/** Undefined for a negative number in a format that has no sign. */
export function printNumber(value: bigint, format: NumberFormat): string | undefined {
  if (value < 0n && format.letter !== "d") return undefined;
  const digits = (value < 0n ? -value : value).toString(isHex(format) ? 16 : 10).padStart(format.leastDigits, "0");
  return `${value < 0n ? "-" : ""}${format.hasPrefix ? "0x" : ""}${format.letter === "X" ? digits.toUpperCase() : digits}`;
}

/** Matches any number in the format. */
export function numberRegex({ letter, hasPrefix, leastDigits }: NumberFormat): string {
  const letters = { u: "", d: "", x: "a-f", X: "A-F" }[letter];
  const digit = `[0-9${letters}]`;
  const digits = leastDigits > 1 ? `(?:[1-9${letters}]${digit}*)?${digit}{${leastDigits}}` : `${digit}+`;
  return `${letter === "d" ? "-?" : ""}${hasPrefix ? "0x" : ""}${digits}`;
}

/** `text` has matched `numberRegex(format)`. */
export function readNumber(text: string, format: NumberFormat): NumberValue {
  return { value: BigInt(isHex(format) && !format.hasPrefix ? `0x${text}` : text), format };
}

export function parseNumberBlock(text: string, line: number): NumberBlock {
  const [, prefix, digits, letter, defines, rest] = BLOCK.exec(text.replaceAll(/\s/g, "")) ?? [];
  const format: NumberFormat | undefined =
    letter || digits
      ? {
          letter: (letter || "u") as NumberFormat["letter"],
          hasPrefix: prefix === "#",
          leastDigits: Number(digits ?? 1),
        }
      : undefined;
  if (prefix && !(format && isHex(format))) throw new SyntaxError("'%#' is for the formats x and X");
  const uses: string[] = [];
  return { format, defines, uses, expression: rest ? parseExpression(rest, line, uses) : undefined };
}

function parseExpression(text: string, line: number, uses: string[]): Expression {
  const tokens: string[] = text.match(TOKEN) ?? [];
  if (tokens.length > MAX_TOKENS) throw new SyntaxError("this expression is too long");
  const unexpected = (wanted: string, token = tokens.at(0)): SyntaxError =>
    new SyntaxError(`expected ${wanted} in '${text}', but ${token ? `found '${token}'` : "it ends"}`);
  const expect = (token: string): void => {
    if (tokens[0] !== token) throw unexpected(`'${token}'`);
    tokens.shift();
  };
  const closed = (closer: string): Expression => {
    const inner = sum();
    expect(closer);
    return inner;
  };

  function operand(): Expression {
    const token = tokens.shift() ?? "";
    if (token === "(") return closed(")");
    const sign = token === "-" && /^\d/.test(tokens[0] ?? "") ? -1n : 1n;
    const literal = sign < 0n ? tokens.shift() : token === "@LINE" ? String(line) : token;
    if (literal && /^\d/.test(literal)) {
      // As in C, a leading zero means octal.
      const value = sign * BigInt(literal.replace(/^0(?=\d)/, "0o"));
      return () => ({ value });
    }
    if (!/^\$?[a-z_]/i.test(token)) throw unexpected("a number or a variable", token);
    if (tokens[0] !== "(") {
      uses.push(token);
      return (lookUp) => lookUp(token);
    }
    if (!FUNCTIONS.has(token)) throw unexpected(`one of ${[...FUNCTIONS.keys()].join(", ")}`, token);
    expect("(");
    return applied(token, closed(","), closed(")"));
  }

  function sum(): Expression {
    let left = operand();
    while (tokens[0] === "+" || tokens[0] === "-")
      left = applied(tokens.shift() === "+" ? "add" : "sub", left, operand());
    return left;
  }

  const whole = sum();
  if (tokens.length > 0) throw unexpected("'+' or '-'");
  return whole;
}

function applied(name: string, left: Expression, right: Expression): Expression {
  return (lookUp) => {
    const [a, b] = [left(lookUp), right(lookUp)];
    const value = a && b && FUNCTIONS.get(name)?.(a.value, b.value);
    return value === undefined ? undefined : { value, format: a?.format ?? b?.format };
  };
}
