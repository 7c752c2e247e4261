/**
 * Reads one C++ expression over integers as data, with C++'s widths and conversions. Anything that it does not know
 * for certain makes it give up, and the code then becomes a hook.
 */
import { ALWAYS, intExpr, NEVER, op, type Expr } from "../../runtime/engine/index.js";
import type { OperatorName } from "../../runtime/passes/operators.js";

/** `bits` is 1 for a bool, whose `expr` is then a condition. */
export interface CppValue {
  readonly expr: Expr;
  readonly bits: number;
  readonly isSigned: boolean;
}

export class NotTranslatable extends Error {}

/** Gives the value of a name or of a call without arguments, such as `N->getZExtValue()`. */
export type CppNames = (path: string) => CppValue | undefined;

const TOKEN = /\s*(0x[\da-f]+[ul]*|\d+[ul]*|[a-z_]\w*(?:\s*(?:->|\.|::)\s*\w+|\(\))*|&&|\|\||[=!<>]=|<<|>>|\S)/giy;
const LEVELS = [
  ["||"],
  ["&&"],
  ["|"],
  ["^"],
  ["&"],
  ["==", "!="],
  ["<", "<=", ">", ">="],
  ["<<", ">>"],
  ["+", "-"],
  ["*", "/", "%"],
];
const SHIFT_LEVEL = 7;
const MAX_TOKENS = 400;
const COMPARISONS: Record<string, OperatorName> = {
  "==": "isEq",
  "!=": "isNe",
  "<": "isLt",
  "<=": "isLe",
  ">": "isGt",
  ">=": "isGe",
};
const ARITHMETIC: Record<string, OperatorName> = {
  "|": "or",
  "^": "xor",
  "&": "and",
  "+": "add",
  "-": "sub",
  "*": "mul",
  "/": "quotientOf",
  "%": "remainderOf",
};

export function bool(expr: Expr): CppValue {
  return { expr, bits: 1, isSigned: false };
}

export function cppType(name: string): Omit<CppValue, "expr"> | undefined {
  const sized = /^(u?)int(8|16|32|64)_t$/.exec(name);
  if (sized) return { bits: Number(sized[2]), isSigned: sized[1] === "" };
  if (name === "short") return { bits: 16, isSigned: true };
  return name === "int" || name === "unsigned" ? { bits: 32, isSigned: name === "int" } : undefined;
}

export function asCondition({ expr, bits }: CppValue): Expr {
  return bits === 1 ? expr : op("isNe", expr, 0);
}

/** Leaves the expression alone where every value of its type fits the new one. */
export function converted(value: CppValue, { bits, isSigned }: Omit<CppValue, "expr">): CppValue {
  if (value.bits === 1) return { expr: op("ifElse", value.expr, 1, 0), bits, isSigned };
  const fits = value.isSigned === isSigned ? value.bits <= bits : !value.isSigned && value.bits < bits;
  return fits ? { expr: value.expr, bits, isSigned } : wrapped(value.expr, bits, isSigned);
}

function wrapped(expr: Expr, bits: number, isSigned: boolean): CppValue {
  if (expr.kind !== "int") return { expr: op(isSigned ? "signExtend" : "zeroExtend", expr, bits), bits, isSigned };
  return { expr: intExpr((isSigned ? BigInt.asIntN : BigInt.asUintN)(bits, BigInt(expr.value))), bits, isSigned };
}

function promoted(value: CppValue): CppValue {
  return value.bits < 32 ? converted(value, { bits: 32, isSigned: true }) : value;
}

function binary(operator: string, first: CppValue, second: CppValue): CppValue {
  if (operator === "&&" || operator === "||")
    return bool(op(operator === "&&" ? "all_of" : "any_of", asCondition(first), asCondition(second)));
  const [left, right] = [promoted(first), promoted(second)];
  if (operator === "<<" || operator === ">>") {
    return wrapped(
      op(operator === "<<" ? "shl" : "sra", left.expr, op("and", right.expr, 63)),
      left.bits,
      left.isSigned,
    );
  }
  const wider = left.bits === right.bits ? (left.isSigned ? right : left) : left.bits > right.bits ? left : right;
  const [a, b] = [converted(left, wider).expr, converted(right, wider).expr];
  if (operator in COMPARISONS) return bool(op(COMPARISONS[operator], a, b));
  if ("/%".includes(operator) && (b.kind !== "int" || b.value === 0)) throw new NotTranslatable();
  return wrapped(op(ARITHMETIC[operator], a, b), wider.bits, wider.isSigned);
}

function call(name: string, args: readonly CppValue[]): CppValue {
  const last = args[args.length - 1];
  const [width, shift] = args.map(({ expr }) => expr);
  const signed = converted(last, { bits: 64, isSigned: true }).expr;
  const unsigned = converted(last, { bits: name.endsWith("32") ? 32 : 64, isSigned: false }).expr;
  const isAligned: Expr = op("isMultipleOf", signed, op("shl", 1, shift));
  switch (`${name.replace(/_?(32|64)$/, "")}/${args.length}`) {
    case "isInt/2":
    case "isIntN/2":
      return bool(op("fitsSigned", signed, width));
    case "isUInt/2":
    case "isUIntN/2":
      return bool(op("fitsUnsigned", unsigned, width));
    case "isShiftedInt/3":
      return bool(op("all_of", op("fitsSigned", signed, op("add", width, shift)), isAligned));
    case "isShiftedUInt/3":
      return bool(op("all_of", op("fitsUnsigned", unsigned, op("add", width, shift)), isAligned));
    case "isPowerOf2/1":
      return bool(op("isPow2", unsigned));
    case "isMask/1":
      return bool(op("all_of", op("isNe", unsigned, 0), op("isPow2", op("add", unsigned, 1))));
    case "Log2/1":
      return wrapped(op("log2Of", unsigned), 32, false);
    default:
      throw new NotTranslatable();
  }
}

function literal(token: string): CppValue {
  const [, digits, suffix] = /^(0x[\da-f]+|\d+)([ul]*)$/i.exec(token) ?? [];
  const value = BigInt(/^0[0-7]+$/.test(digits) ? `0o${digits}` : digits);
  const mayBeUnsigned = digits.startsWith("0");
  const bits = /l/i.test(suffix) || value >> (mayBeUnsigned || /u/i.test(suffix) ? 32n : 31n) ? 64 : 32;
  return { expr: intExpr(value), bits, isSigned: !/u/i.test(suffix) && value >> BigInt(bits - 1) === 0n };
}

export function parseCpp(text: string, names: CppNames): CppValue {
  const spelt = text.replaceAll(/\bunsigned short\b/g, "uint16_t").replaceAll(/\bunsigned char\b/g, "uint8_t");
  const tokens = [...spelt.matchAll(TOKEN)].map((match) => match[1].replaceAll(/\s/g, ""));
  if (tokens.length > MAX_TOKENS) throw new NotTranslatable();
  const take = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined;
  const closing = <Result>(result: Result, token: string): Result => {
    if (!take(token)) throw new NotTranslatable();
    return result;
  };
  const list = (from: number): CppValue[] => [level(from), ...(take(",") ? list(from) : [])];
  const level = (index: number): CppValue => {
    if (index === LEVELS.length) return unary();
    let value = level(index + 1);
    while (LEVELS[index].includes(tokens[0])) value = binary(tokens.shift() as string, value, level(index + 1));
    return value;
  };
  const unary = (): CppValue => {
    const token = tokens.shift() ?? "";
    if (token === "!") return bool(op("not", asCondition(unary())));
    if (token === "-" || token === "~") {
      const { expr, bits, isSigned } = promoted(unary());
      const base = token === "-" ? 0n : -1n;
      return wrapped(expr.kind === "int" ? intExpr(base - BigInt(expr.value)) : op("sub", base, expr), bits, isSigned);
    }
    if (token === "(") {
      const cast = tokens[1] === ")" ? cppType(tokens[0]) : undefined;
      return cast && tokens.splice(0, 2) ? converted(unary(), cast) : closing(level(0), ")");
    }
    if (/^\d/.test(token)) return literal(token);
    if (token === "true" || token === "false") return bool(token === "true" ? ALWAYS : NEVER);
    const known = names(token);
    if (known) return known;
    const cast = token === "static_cast" && take("<") ? closing(cppType(tokens.shift() ?? ""), ">") : cppType(token);
    const parameters = !cast && take("<") ? closing(list(SHIFT_LEVEL + 1), ">") : [];
    const args = closing(closing(undefined, "(") ?? list(0), ")");
    return cast && args.length === 1
      ? converted(args[0], cast)
      : call(token.replace(/^llvm::/, ""), [...parameters, ...args]);
  };
  const value = level(0);
  if (tokens.length > 0) throw new NotTranslatable();
  return value;
}
