/** Operators on strings. Positions and lengths count UTF-8 bytes. */
import { Failure } from "../../diagnostics/failure.js";
import type { Span } from "../../diagnostics/index.js";
import type { Bindings } from "../resolve.js";
import { checkLimit, LIMITS } from "../../diagnostics/limits.js";
import { printRecord } from "../../records/print-records.js";
import { linearRegex, translateRegex } from "../../syntax/posix-regex.js";
import { asBigint } from "../../values/convert.js";
import { printValue } from "../../values/print.js";
import { BIT, INT, isConvertible, STRING, type Type, UNTYPED } from "../../values/types.js";
import { fromBytes, joinText, toBytes } from "../../values/utf8.js";
import { bitValue, intValue, stringValue, type Value } from "../../values/value.js";
import { isInt } from "./lists.js";
import { allOf, applyToAll, bang, type BangOperator, type Site } from "./operator.js";

export const STRCONCAT = bang({
  name: "strconcat",
  arity: [2, Infinity],
  elaborate: (call) => applyToAll(call, STRING, allOf(call, STRING)),
  fold([left, right]) {
    if (left.kind !== "string" || right.kind !== "string") return undefined;
    return stringValue(joinText(left.value, right.value), left.isCode || right.isCode);
  },
});

function chargeText(length: number, bindings: Bindings): void {
  checkLimit(length, LIMITS.stringLength);
  bindings.evaluation.charge(length >> 6);
}

const isJoinable = ({ element }: Type): boolean => element === STRING || (!!element && isConvertible(element, INT));

const INTERLEAVE = bang({
  name: "interleave",
  arity: [2, 2],
  elaborate: (call) =>
    call.apply(STRING, [call.checked(0, "a list of strings or numbers", isJoinable), call.of(1, STRING)]),
  fold([list, separator], _, bindings) {
    if (list.kind !== "list" || separator.kind !== "string") return undefined;
    let text = "";
    let isCode = false;
    for (let index = 0; index < list.items.length; index++) {
      const item = list.items[index];
      const piece = item.kind === "string" ? item.value : asBigint(item)?.toString();
      if (piece === undefined) return undefined;
      // As in LLVM, the first item has no say in whether the result is code.
      isCode ||= index > 0 && item.kind === "string" && item.isCode;
      text = index === 0 ? piece : joinText(text + separator.value, piece);
      checkLimit(text.length, LIMITS.stringLength);
    }
    bindings.evaluation.charge(list.items.length >> 2);
    return stringValue(text, isCode);
  },
});

function position(start: bigint, bytes: string, { span, operator }: Site): number {
  if (start >= 0n && start <= bytes.length) return Number(start);
  throw new Failure(
    "out-of-range",
    `'!${operator.name}' cannot start at ${start} in a string of length ${bytes.length}`,
    span,
  );
}

const SUBSTR = bang({
  name: "substr",
  arity: [2, 3],
  elaborate(call) {
    const args = [call.of(0, STRING), call.checked(1, "an int", isInt)];
    return call.apply(STRING, [
      ...args,
      call.count > 2 ? call.checked(2, "an int", isInt) : intValue((1n << 63n) - 1n),
    ]);
  },
  fold([text, start, length], site) {
    if (text.kind !== "string" || start.kind !== "int" || length.kind !== "int") return undefined;
    const bytes = toBytes(text.value);
    const from = position(start.value, bytes, site);
    if (length.value < 0n)
      throw new Failure("out-of-range", `a substring cannot have length ${length.value}`, site.span);
    return stringValue(fromBytes(bytes.slice(from, from + Number(length.value))), text.isCode);
  },
});

const FIND = bang({
  name: "find",
  arity: [2, 3],
  elaborate: (call) =>
    call.apply(INT, [
      call.of(0, STRING),
      call.of(1, STRING),
      call.count > 2 ? call.checked(2, "an int", isInt) : intValue(0),
    ]),
  fold([text, wanted, start], site) {
    if (text.kind !== "string" || wanted.kind !== "string" || start.kind !== "int") return undefined;
    const bytes = toBytes(text.value);
    return intValue(bytes.indexOf(toBytes(wanted.value), position(start.value, bytes, site)));
  },
});

/** Only ASCII letters change. */
function changeCase(name: string, letters: RegExp, change: (run: string) => string): BangOperator {
  return bang({
    name,
    arity: [1, 1],
    elaborate: (call) => call.apply(STRING, [call.operand(0)]),
    fold: ([text]) => (text.kind === "string" ? stringValue(text.value.replace(letters, change)) : undefined),
  });
}

const SUBST = bang({
  name: "subst",
  arity: [3, 3],
  elaborate(call) {
    const args = [call.operand(0), call.operand(1), call.checked(2, "a value with a type", (type) => type !== UNTYPED)];
    return call.apply(args[2].type, args);
  },
  fold([old, replacement, subject], { span }, bindings): Value | undefined {
    if (old.kind === "def" && replacement.kind === "def" && subject.kind === "def")
      return subject === old ? replacement : subject;
    if (old.kind === "variable" && replacement.kind === "variable" && subject.kind === "variable") {
      return subject.name === old.name ? replacement : subject;
    }
    if (old.kind !== "string" || replacement.kind !== "string" || subject.kind !== "string") return undefined;
    if (old.value === "") throw new Failure("out-of-range", "'!subst' cannot replace the empty string", span);
    const pieces = subject.value.split(old.value);
    chargeText(subject.value.length + (pieces.length - 1) * (replacement.value.length - old.value.length), bindings);
    return stringValue(pieces.join(replacement.value));
  },
});

/** Searches with a POSIX extended regular expression, over bytes. */
export function posixMatcher(pattern: string, span: Span): (text: string) => boolean {
  try {
    const regex = linearRegex(translateRegex(toBytes(pattern), "TableGen"), "s");
    return (text) => regex.test(toBytes(text));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new Failure("invalid-regex", `'${pattern}' is not a valid regular expression`, span);
  }
}

const MATCH = bang({
  name: "match",
  arity: [2, 2],
  elaborate: (call) => call.apply(BIT, allOf(call, STRING)),
  fold: ([text, pattern], { span }) =>
    text.kind === "string" && pattern.kind === "string"
      ? bitValue(posixMatcher(pattern.value, span)(text.value))
      : undefined,
});

export const REPR = bang({
  name: "repr",
  arity: [1, 1],
  elaborate: (call) => call.apply(STRING, [call.operand(0)]),
  fold([value], _, bindings) {
    if (value.open !== 0) return undefined;
    const text = value.kind === "def" ? printRecord(value.record) : printValue(value);
    chargeText(text.length, bindings);
    return stringValue(text);
  },
});

export const STRINGS: readonly BangOperator[] = [
  STRCONCAT,
  INTERLEAVE,
  SUBSTR,
  FIND,
  SUBST,
  MATCH,
  REPR,
  changeCase("tolower", /[A-Z]+/g, (run) => run.toLowerCase()),
  changeCase("toupper", /[a-z]+/g, (run) => run.toUpperCase()),
];
