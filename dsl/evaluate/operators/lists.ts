/** Operators on lists, and the indexing and slicing that are written as suffixes. */
import { Failure } from "../../diagnostics/failure.js";
import type { Span } from "../../diagnostics/index.js";
import type { Bindings } from "../resolve.js";
import { checkLimit, LIMITS } from "../../diagnostics/limits.js";
import { commonType, DAG, INT, STRING, type Type, UNTYPED } from "../../values/types.js";
import { toBytes } from "../../values/utf8.js";
import { intValue, type ListValue, listValue, type Value } from "../../values/value.js";
import { areEqual } from "./arithmetic.js";
import { applyToAll, bang, type BangOperator, type Call, operator, type Site } from "./operator.js";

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

function spansOf(list: ListValue): readonly (Span | undefined)[] {
  return list.spans ?? list.items.map(() => undefined);
}

/** The items whose place in `kept` is true. */
export function selection(list: ListValue, kept: readonly boolean[], type: Type): Value {
  const isKept = (_: unknown, index: number): boolean => kept[index];
  return listValue(type, list.items.filter(isKept), list.spans?.filter(isKept));
}

export const LISTCONCAT = bang({
  name: "listconcat",
  arity: [2, Infinity],
  elaborate(call) {
    const { type, lists } = likeLists(call);
    return applyToAll(call, type, lists);
  },
  fold([left, right], _, bindings) {
    if (left.kind !== "list" || right.kind !== "list") return undefined;
    if (right.items.length === 0) return left;
    if (left.items.length === 0 && left.type === right.type) return right;
    bindings.evaluation.charge((left.items.length + right.items.length) >> 4);
    const spans = (left.spans ?? right.spans) && spansOf(left).concat(spansOf(right));
    return listValue(left.type, left.items.concat(right.items), spans);
  },
});

const LISTREMOVE = bang({
  name: "listremove",
  arity: [2, 2],
  elaborate(call) {
    const { type, lists } = likeLists(call);
    return call.apply(type, lists);
  },
  fold([list, unwanted], _, bindings) {
    if (list.kind !== "list" || unwanted.kind !== "list") return undefined;
    bindings.evaluation.charge(Math.floor((list.items.length * unwanted.items.length) / 32));
    const kept = list.items.map((item) => !unwanted.items.some((other) => areEqual(item, other)));
    return selection(list, kept, list.type);
  },
});

const LISTSPLAT = bang({
  name: "listsplat",
  arity: [2, 2],
  elaborate(call) {
    const item = call.checked(0, "a value with a type", (type) => type !== UNTYPED);
    return call.apply(item.type.listOf(), [item, call.checked(1, "an int", isInt)]);
  },
  fold([item, count], { span }, bindings) {
    if (item.kind === "unset" || count.kind !== "int") return undefined;
    if (count.value < 0n) throw new Failure("out-of-range", `cannot repeat a value ${count.value} times`, span);
    return listValue(item.type.listOf(), new Array<Value>(reserve(count.value, bindings)).fill(item));
  },
});

function reserve(length: bigint, bindings: Bindings): number {
  checkLimit(Number(length), LIMITS.listLength);
  bindings.evaluation.charge(2 * Number(length));
  return Number(length);
}

const LISTFLATTEN = bang({
  name: "listflatten",
  arity: [1, 1],
  elaborate(call) {
    const list = call.checked(0, "a list", isList);
    return call.apply(list.type.element?.element ? list.type.element : list.type, [list]);
  },
  fold([list], _, bindings) {
    if (list.kind !== "list") return undefined;
    const inner = list.type.element;
    if (inner?.element === undefined) return list;
    bindings.evaluation.charge(list.size >> 4);
    const items: Value[] = [];
    for (const each of list.items) {
      if (each.kind !== "list") return undefined;
      for (const item of each.items) items.push(item);
    }
    return listValue(inner, items);
  },
});

function end(name: "head" | "tail"): BangOperator {
  return bang({
    name,
    arity: [1, 1],
    elaborate(call) {
      const list = call.checked(0, "a list", isList);
      return call.apply((name === "head" && list.type.element) || list.type, [list]);
    },
    fold([list], { span }, bindings) {
      if (list.kind !== "list") return undefined;
      if (list.items.length === 0) throw new Failure("out-of-range", `an empty list has no ${name}`, span);
      if (name === "head") return list.items[0];
      bindings.evaluation.charge(list.items.length >> 4);
      return listValue(list.type, list.items.slice(1), list.spans?.slice(1));
    },
  });
}

function measure(name: string, result: (size: number) => number): BangOperator {
  const hasSize = (type: Type): boolean => isList(type) || type === STRING || type === DAG || type === UNTYPED;
  return bang({
    name,
    arity: [1, 1],
    elaborate: (call) => call.apply(INT, [call.checked(0, "a list, a string or a dag", hasSize)]),
    fold([value]) {
      if (value.kind === "list") return intValue(result(value.items.length));
      if (value.kind === "dag") return intValue(result(value.args.length));
      return value.kind === "string" ? intValue(result(toBytes(value.value).length)) : undefined;
    },
  });
}

const SIZE = measure("size", (size) => size);

/** From `start` up to but not including `stop`. */
function integers(start: bigint, stop: bigint, step: bigint, bindings: Bindings): Value {
  const distance = step > 0n ? stop - start : start - stop;
  const stride = step > 0n ? step : -step;
  const length = reserve(distance > 0n ? (distance + stride - 1n) / stride : 0n, bindings);
  const items: Value[] = [];
  for (let value = start; items.length < length; value += step) items.push(intValue(value));
  return listValue(INT.listOf(), items);
}

const RANGE = bang({
  name: "range",
  arity: [1, 3],
  elaborate(call) {
    const type = INT.listOf();
    if (call.count > 1) {
      const bound = (index: number): Value => (index < call.count ? call.checked(index, "an int", isInt) : intValue(1));
      return call.apply(type, [bound(0), bound(1), bound(2)]);
    }
    const only = call.checked(0, "an int or a list", (each) => isInt(each) || isList(each));
    const stop = only.type === INT ? only : call.apply(INT, [only], undefined, SIZE);
    return call.apply(type, [intValue(0), stop, intValue(1)]);
  },
  fold([start, stop, step], { span }, bindings) {
    if (start.kind !== "int" || stop.kind !== "int" || step.kind !== "int") return undefined;
    if (step.value === 0n) throw new Failure("out-of-range", "the step of '!range' cannot be 0", span);
    return integers(start.value, stop.value, step.value, bindings);
  },
});

/** `from...to`, with both ends, upwards or downwards. */
export const INTERVAL = operator({
  name: "interval",
  fold([from, to], _, bindings) {
    if (from.kind !== "int" || to.kind !== "int") return undefined;
    const step = from.value <= to.value ? 1n : -1n;
    return integers(from.value, to.value + step, step, bindings);
  },
  print: ([from, to]) => `${from}...${to}`,
});

function itemAt(list: ListValue, index: Value): Value | undefined {
  return index.kind === "int" ? list.items[Number(index.value)] : undefined;
}

function badIndex([list, indexes]: readonly Value[], { span }: Site): Failure | undefined {
  if (list.kind !== "list") return undefined;
  const index = (indexes.kind === "list" ? indexes.items : [indexes]).find((each) => !itemAt(list, each));
  if (index?.kind !== "int") return undefined;
  return new Failure("out-of-range", `index ${index.value} is outside a list of length ${list.items.length}`, span);
}

export const ELEMENT = operator({
  name: "element",
  fold: ([list, index]) => (list.kind === "list" ? itemAt(list, index) : undefined),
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
  end("head"),
  end("tail"),
];
