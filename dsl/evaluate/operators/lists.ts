/** Operators on lists, and the indexing and slicing that are written as suffixes. */
import { Failure } from "../../diagnostics/failure.js";
import type { Span } from "../../diagnostics/index.js";
import { giveUp } from "../../direct/step.js";
import { checkLimit, LIMITS } from "../../limits.js";
import { commonType, DAG, INT, STRING, type Type, UNTYPED } from "../../values/types.js";
import { toBytes } from "../../values/utf8.js";
import { blankValues, intValue, type ListValue, listValue, smallInt, type Value } from "../../values/value.js";
import { areEqual } from "./arithmetic.js";
import { applyToAll, bang, type BangOperator, type Call, type Context, operator, type Site } from "./operator.js";

export const isList = (type: Type): boolean => type.kind === "list";
export const isInt = (type: Type): boolean => type === INT;

/** Operands that must be lists of one type; each tells the next what an empty list holds. */
function likeLists(call: Call): { type: Type; lists: Value[] } {
  let type = call.expected?.element ? call.expected : UNTYPED;
  const lists: Value[] = [];
  for (let index = 0; index < call.count; index++) {
    const list = call.checked(index, "a list", isList, type);
    const common = commonType(type, list.type);
    if (!common) throw call.mismatch(index, `a value of type ${type.toString()}`, list);
    type = common;
    lists.push(list);
  }
  return { type, lists };
}

function repeated<T>(item: T, count: number): T[] {
  const items: T[] = [];
  while (items.length < count) items.push(item);
  return items;
}

function spansOf(list: ListValue): readonly (Span | undefined)[] {
  return list.spans ?? repeated(undefined, list.items.length);
}

/** For short lists, `concat` takes longer to call than this takes to run. */
function joined(left: readonly Value[], right: readonly Value[]): Value[] {
  if (left.length + right.length > 64) return left.concat(right);
  const items = blankValues(left.length + right.length);
  for (let index = 0; index < left.length; index++) items[index] = left[index];
  for (let index = 0; index < right.length; index++) items[left.length + index] = right[index];
  return items;
}

export const LISTCONCAT = bang({
  name: "listconcat",
  arity: [2, Infinity],
  elaborate(call) {
    const { type, lists } = likeLists(call);
    return applyToAll(call, type, lists);
  },
  fold(args, _, context) {
    const left = args[0];
    const right = args[1];
    if (left.kind !== "list" || right.kind !== "list") return undefined;
    if (right.items.length === 0) return left;
    if (left.items.length === 0 && left.type === right.type) return right;
    context.evaluation.charge((left.items.length + right.items.length) >> 4);
    const spans = (left.spans ?? right.spans) && spansOf(left).concat(spansOf(right));
    const items = joined(left.items, right.items);
    return spans ? listValue(left.type, items, spans) : context.evaluation.lists.of(left.type, items);
  },
});

const LISTREMOVE = bang({
  name: "listremove",
  arity: [2, 2],
  elaborate(call) {
    const { type, lists } = likeLists(call);
    return call.apply(type, lists);
  },
  fold([list, unwanted], _, context) {
    if (list.kind !== "list" || unwanted.kind !== "list") return undefined;
    context.evaluation.charge(Math.floor((list.items.length * unwanted.items.length) / 32));
    const kept = list.items.map((item) => !unwanted.items.some((other) => areEqual(item, other)));
    const isKept = (_: unknown, index: number): boolean => kept[index];
    return listValue(list.type, list.items.filter(isKept), list.spans?.filter(isKept));
  },
});

const LISTSPLAT = bang({
  name: "listsplat",
  arity: [2, 2],
  elaborate(call) {
    const item = call.checked(0, "a value with a type", (type) => type !== UNTYPED);
    return call.apply(item.type.listOf(), [item, call.checked(1, "an int", isInt)]);
  },
  fold([item, count], { span }, context) {
    if (item.kind === "unset" || count.kind !== "int") return undefined;
    if (count.value < 0n) throw new Failure("out-of-range", `cannot repeat a value ${count.value} times`, span);
    return listValue(item.type.listOf(), repeated(item, reserve(count.value, context)));
  },
});

function reserve(length: bigint, context: Context): number {
  checkLimit(Number(length), LIMITS.listLength);
  context.evaluation.charge(2 * Number(length));
  return Number(length);
}

const LISTFLATTEN = bang({
  name: "listflatten",
  arity: [1, 1],
  elaborate(call) {
    const list = call.checked(0, "a list", isList);
    return call.apply(list.type.element?.element ? list.type.element : list.type, [list]);
  },
  fold(args, _, context) {
    const list = args[0];
    if (list.kind !== "list") return undefined;
    const inner = list.type.element;
    if (inner?.element === undefined) return list;
    context.evaluation.charge(list.size >> 4);
    let count = 0;
    for (let outer = 0; outer < list.items.length; outer++) {
      const each = list.items[outer];
      if (each.kind !== "list") return undefined;
      count += each.items.length;
    }
    const items = blankValues(count);
    for (let outer = 0, at = 0; outer < list.items.length; outer++) {
      const each = (list.items[outer] as ListValue).items;
      for (let index = 0; index < each.length; index++) items[at++] = each[index];
    }
    return listValue(inner, items);
  },
});

function end(name: string, typeOf: (list: Type) => Type | undefined, take: (list: ListValue) => Value): BangOperator {
  return bang({
    name,
    arity: [1, 1],
    elaborate(call) {
      const list = call.checked(0, "a list", isList);
      return call.apply(typeOf(list.type) ?? list.type, [list]);
    },
    fold([list], { span }, context) {
      if (list.kind !== "list") return undefined;
      if (list.items.length === 0) throw new Failure("out-of-range", `an empty list has no ${name}`, span);
      if (name === "tail") context.evaluation.charge(list.items.length >> 4);
      return take(list);
    },
  });
}

function measure(name: string, result: (size: number) => number): BangOperator {
  const hasSize = (type: Type): boolean => isList(type) || type === STRING || type === DAG || type === UNTYPED;
  return bang({
    name,
    arity: [1, 1],
    elaborate: (call) => call.apply(INT, [call.checked(0, "a list, a string or a dag", hasSize)]),
    fold(args) {
      const value = args[0];
      if (value.kind === "list") return smallInt(result(value.items.length));
      if (value.kind === "dag") return smallInt(result(value.args.length));
      return value.kind === "string" ? smallInt(result(toBytes(value.value).length)) : undefined;
    },
  });
}

const SIZE = measure("size", (size) => size);

/** From `start` up to but not including `stop`. */
function integers(start: bigint, stop: bigint, step: bigint, context: Context): Value {
  const distance = step > 0n ? stop - start : start - stop;
  const stride = step > 0n ? step : -step;
  const length = reserve(distance > 0n ? (distance + stride - 1n) / stride : 0n, context);
  const items: Value[] = [];
  if (start === 0n && step === 1n) while (items.length < length) items.push(smallInt(items.length));
  for (let value = start; items.length < length; value += step) items.push(intValue(value));
  return listValue(INT.listOf(), items);
}

const SHORT_RANGES = Array.from({ length: 24 }, (_, count) =>
  listValue(
    INT.listOf(),
    blankValues(count).map((__, index) => smallInt(index)),
  ),
);

const RANGE = bang({
  name: "range",
  arity: [1, 3],
  elaborate(call) {
    const type = INT.listOf();
    if (call.count > 1) {
      const bound = (index: number): Value => (index < call.count ? call.checked(index, "an int", isInt) : smallInt(1));
      return call.apply(type, [bound(0), bound(1), bound(2)]);
    }
    const only = call.checked(0, "an int or a list", (each) => isInt(each) || isList(each));
    const stop = only.type === INT ? only : call.apply(INT, [only], undefined, SIZE);
    return call.apply(type, [smallInt(0), stop, smallInt(1)]);
  },
  fold([start, stop, step], { span }, context) {
    if (start.kind !== "int" || stop.kind !== "int" || step.kind !== "int") return undefined;
    const count = start.small === 0 && step.small === 1 ? stop.small : undefined;
    if (count !== undefined && count >= 0 && count < SHORT_RANGES.length) {
      context.evaluation.charge(2 * count);
      return SHORT_RANGES[count];
    }
    if (step.value === 0n) throw new Failure("out-of-range", "the step of '!range' cannot be 0", span);
    return integers(start.value, stop.value, step.value, context);
  },
});

/** `from...to`, with both ends, upwards or downwards. */
export const INTERVAL = operator({
  name: "interval",
  fold([from, to], _, context) {
    if (from.kind !== "int" || to.kind !== "int") return undefined;
    const step = from.value <= to.value ? 1n : -1n;
    return integers(from.value, to.value + step, step, context);
  },
  print: ([from, to]) => `${from}...${to}`,
});

function itemAt(list: ListValue, index: Value): Value | undefined {
  return index.kind === "int" && index.small !== undefined && index.small >= 0 && index.small < list.items.length
    ? list.items[index.small]
    : undefined;
}

function badIndex([list, indexes]: readonly Value[], { span }: Site): Failure | undefined {
  if (list.kind !== "list") return undefined;
  const index = (indexes.kind === "list" ? indexes.items : [indexes]).find((each) => !itemAt(list, each));
  if (index?.kind !== "int") return undefined;
  return new Failure("out-of-range", `index ${index.value} is outside a list of length ${list.items.length}`, span);
}

export const ELEMENT = operator({
  name: "element",
  fold: (args) => (args[0].kind === "list" ? itemAt(args[0], args[1]) : undefined),
  compile({ args }, compiler) {
    const [base, index] = compiler.steps(args);
    return (frame) => {
      const list = base(frame);
      return (list.kind === "list" ? itemAt(list, index(frame)) : undefined) ?? giveUp();
    };
  },
  explain: badIndex,
  print: ([list, index]) => `${list}[${index}]`,
});

export const SLICE = operator({
  name: "slice",
  fold([list, indexes]) {
    if (list.kind !== "list" || indexes.kind !== "list") return undefined;
    const items = indexes.items.map((index) => itemAt(list, index));
    return items.every((item) => item !== undefined) ? listValue(list.type, items) : undefined;
  },
  explain: badIndex,
  print: ([list, indexes]) => `${list}[${indexes}]`,
});

export const LISTS: readonly BangOperator[] = [
  LISTCONCAT,
  LISTREMOVE,
  LISTSPLAT,
  LISTFLATTEN,
  RANGE,
  SIZE,
  measure("empty", (size) => (size === 0 ? 1 : 0)),
  end(
    "head",
    (list) => list.element,
    (list) => list.items[0],
  ),
  end(
    "tail",
    (list) => list,
    (list) => listValue(list.type, list.items.slice(1), list.spans?.slice(1)),
  ),
];
