/** Ranges such as `3...0, 7`: of bits, of list indexes, and of a loop. */
import { Failure } from "../diagnostics/failure.js";
import type { Span } from "../diagnostics/index.js";
import { checkLimit, LIMITS } from "../diagnostics/limits.js";
import { ELEMENT, INTERVAL, LISTCONCAT, SLICE } from "./operators/lists.js";
import type * as ast from "../syntax/ast.js";
import { bitOf } from "../values/convert.js";
import { describeValue } from "../values/print.js";
import { INT, type Type, UNTYPED } from "../values/types.js";
import { bitsValue, intValue, listValue, type Value } from "../values/value.js";
import type { Expressions } from "./expressions.js";

const INTS = INT.listOf();

function constant(value: Value, span: Span): number {
  if (value.kind !== "int") {
    throw new Failure("type-mismatch", `a range needs an int that is known here, not ${describeValue(value)}`, span);
  }
  if (value.value < 0n || value.value > Number.MAX_SAFE_INTEGER) {
    throw new Failure("out-of-range", `a range cannot hold ${value.value}`, span);
  }
  return Number(value.value);
}

/** In the order written. `first` is the start of the first range, if that has been evaluated already. */
function numbersOf(
  ranges: readonly ast.Range[],
  limit: typeof LIMITS.bitsWidth | typeof LIMITS.listLength,
  expressions: Expressions,
  first?: Value,
): number[] {
  const numbers: number[] = [];
  for (const range of ranges) {
    const from = constant(first ?? expressions.value(range.from), range.from);
    const to = range.to ? constant(expressions.value(range.to), range.to) : from;
    checkLimit(numbers.length + Math.abs(to - from) + 1, limit, range.to ?? range.from);
    for (let number = from; number !== to; number += from < to ? 1 : -1) numbers.push(number);
    numbers.push(to);
  }
  return numbers;
}

/** Least significant first, so the reverse of how they are written. */
export function bitNumbers(ranges: readonly ast.Range[], expressions: Expressions): number[] {
  return numbersOf(ranges, LIMITS.bitsWidth, expressions).reverse();
}

export function bitRange(base: Value, ranges: readonly ast.Range[], span: Span, expressions: Expressions): Value {
  if (base.kind !== "int" && base.type.kind !== "bits") {
    const hint = base.type === INT ? "; cast it to bits first, as it is not known yet" : "";
    throw new Failure("type-mismatch", `cannot take bits from ${describeValue(base)}${hint}`, span);
  }
  const width = base.kind === "int" ? 64 : base.type.width;
  const bits = bitNumbers(ranges, expressions).map((bit) => {
    if (bit >= width) throw new Failure("out-of-range", `there is no bit ${bit} in a value of ${width} bits`, span);
    return bitOf(base, bit);
  });
  return bitsValue(bits);
}

/** What a `foreach` runs over. */
export function loopList({ ranges, braced }: ast.ForeachSyntax, expressions: Expressions): Value {
  const first = braced ? undefined : expressions.value(ranges[0].from);
  if (first && !ranges[0].to) {
    if (first.type.kind === "list") return first;
    if (first.type !== INT) {
      throw new Failure(
        "type-mismatch",
        `'foreach' needs a list or a range, not ${describeValue(first)}`,
        ranges[0].from,
      );
    }
  }
  return listValue(INTS, numbersOf(ranges, LIMITS.listLength, expressions, first).map(intValue));
}

/** llvm-tblgen holds a list to the type that is wanted before it has seen the index, so it cannot read these. */
export function refuseIndexedLiteral(list: ast.Expression, wanted: Type | undefined): void {
  if (list.kind !== "list" || wanted === undefined || wanted === UNTYPED) return;
  if (wanted.element) return list.items.forEach((item) => refuseIndexedLiteral(item, wanted.element));
  const message = `a list cannot be written where the type is ${wanted.toString()}, even to be indexed; name it with 'defvar'`;
  throw new Failure("type-mismatch", message, list);
}

export function slice(list: Value, node: ast.SliceSyntax, expressions: Expressions): Value {
  const { element } = list.type;
  if (element === undefined)
    throw new Failure("type-mismatch", `only a list can be indexed, not ${describeValue(list)}`, node.base);
  const index = (expression: ast.Expression, mayBeList: boolean): Value => {
    const value = expressions.value(expression);
    if (value.type === INT || (mayBeList && value.type === INTS)) return value;
    throw new Failure("type-mismatch", `an index must be an int, not ${describeValue(value)}`, expression);
  };
  const pieces = node.ranges.map(({ from, to }) =>
    to ? expressions.apply(INTERVAL, INTS, node, [index(from, false), index(to, false)], undefined) : index(from, true),
  );
  if (pieces.length === 1 && pieces[0].type === INT && !node.trailingComma) {
    return expressions.apply(ELEMENT, element, node, [list, pieces[0]], undefined);
  }
  const indexes = pieces
    .map((piece) => (piece.type === INT ? listValue(INTS, [piece]) : piece))
    .reduce((left, right) => expressions.apply(LISTCONCAT, INTS, node, [left, right], undefined));
  return expressions.apply(SLICE, list.type, node, [list, indexes], undefined);
}
