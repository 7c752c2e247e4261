/**
 * The operators that bind variables: `!foreach`, `!filter` and `!foldl`. The body is the last operand.
 * The body is first simplified with the outer bindings, which computes once what all rounds have in common.
 * Where there is nothing in common, and no outer variable is left to wait for, that step is skipped.
 */
import { Failure } from "../../diagnostics/failure.js";
import type { Compiler, LoopBody } from "../../direct/compiler.js";
import { type Frame, giveUp } from "../../direct/step.js";
import { type Bindings, resolve, resolveOperands } from "../resolve.js";
import { asTruth } from "../../values/convert.js";
import { DAG, INT, type Type, UNTYPED } from "../../values/types.js";
import {
  blankValues,
  dagValue,
  type DagValue,
  type ListValue,
  listValue,
  mentions,
  type OperationValue,
  partsOf,
  UNSET,
  type Value,
  type VariableName,
  type VariableValue,
} from "../../values/value.js";
import { isList } from "./lists.js";
import { bang, type BangOperator, type Context } from "./operator.js";

interface Binder {
  readonly names: readonly VariableName[];
  /** Every operation in the body depends on one of the names. */
  readonly sharesNothing: boolean;
}

function binder(variables: readonly VariableValue[], body: Value): Binder {
  const names = variables.map(({ name }) => name);
  const varies = (value: Value): boolean =>
    value.open === 0 ||
    ((value.kind !== "operation" || names.some((name) => mentions(value, name))) && partsOf(value).every(varies));
  return { names, sharesNothing: (body.kind !== "operation" || body.size < 200) && varies(body) };
}

const isTyped = (type: Type): boolean => type !== UNTYPED;

/** Charged before the work is done, so that a huge product is refused at once. */
function charge(context: Context, count: number, body: Value): void {
  context.evaluation.charge(count * costOfRound(body));
}

function costOfRound(body: Value): number {
  const size = body.kind === "operation" || body.kind === "list" || body.kind === "dag" ? body.size : 0;
  return 1 + ((size < 100 ? size : openParts(body)) >> 2);
}

/** Finished parts cost nothing, however large they are. */
function openParts(value: Value): number {
  return value.open === 0 ? 0 : partsOf(value).reduce((sum, part) => sum + openParts(part), 1);
}

/** `round` binds the iterator. */
type OverList = (list: ListValue, body: Value, type: Type, round: Bindings) => Value | undefined;

const mapList: OverList = (list, body, type, round) => {
  charge(round, list.items.length, body);
  const items = list.items.slice();
  for (let index = 0; index < items.length; index++) items[index] = resolve(body, round.rebind(items[index]));
  return listValue(type, items);
};

/** The items at these indexes, if there are any. */
function selection(list: ListValue, indexes: readonly number[] | undefined, type: Type): Value {
  if (indexes === undefined) return type.emptyList ?? listValue(type, blankValues(0));
  if (indexes.length === list.items.length && type === list.type) return list;
  const items = blankValues(indexes.length);
  for (let at = 0; at < indexes.length; at++) items[at] = list.items[indexes[at]];
  const { spans } = list;
  return listValue(type, items, spans && indexes.map((index) => spans[index]));
}

const filterList: OverList = (list, test, type, round) => {
  charge(round, list.items.length, test);
  let kept: number[] | undefined;
  for (let index = 0; index < list.items.length; index++) {
    const keep = asTruth(resolve(test, round.rebind(list.items[index])));
    if (keep === undefined) return undefined;
    if (keep) (kept ??= []).push(index);
  }
  return selection(list, kept, type);
};

function mapDag(dag: DagValue, body: Value, round: Bindings): Value {
  charge(round, dag.args.length + 1, body);
  const operator = resolve(body, round.rebind(dag.operator));
  const args = dag.args.map((arg) =>
    arg.kind === "dag" ? mapDag(arg, body, round) : resolve(body, round.rebind(arg)),
  );
  return dagValue(operator, dag.name, args, dag.names, dag.span);
}

function resolveOver(term: OperationValue, bindings: Bindings, overList: OverList): Value {
  const { args, site } = term;
  const { names, sharesNothing } = site.detail as Binder;
  const sequence = resolve(args[1], bindings);
  if (sharesNothing && sequence.kind === "list" && sequence.open === 0 && bindings.areComplete) {
    const result = overList(sequence, args[2], site.type, bindings.nested(names, [UNSET]));
    if (result?.open === 0) return result;
  }
  return resolveOperands(term, [args[0], sequence, resolve(args[2], bindings.nested(names))], bindings);
}

interface CompiledLoop extends LoopBody {
  /** Gives the list, and makes ready for the first round. */
  start(frame: Frame): ListValue;
}

function compileLoop(args: readonly Value[], names: readonly VariableName[], compiler: Compiler): CompiledLoop {
  const sequence = compiler.step(args[1]);
  const body = args[args.length - 1];
  const { first, shared, step } = compiler.loopBody(names, body);
  const { evaluation } = compiler.context;
  const cost = costOfRound(body);
  const start = (frame: Frame): ListValue => {
    const list = sequence(frame);
    if (list.kind !== "list") return giveUp();
    evaluation.charge(list.items.length * cost);
    for (let index = 0; index < shared.length; index++) frame.slots[shared[index]] = undefined;
    return list;
  };
  return { start, first, shared, step };
}

const FOREACH = bang<Binder>({
  name: "foreach",
  arity: [3, 3],
  elaborate(call) {
    const sequence = call.checked(1, "a list or a dag", (type) => type === DAG || isList(type));
    const element = sequence.type.element;
    const iterator = call.bind(0, element ?? DAG);
    const body = element ? call.checked(2, "a value with a type", isTyped, call.expected?.element) : call.operand(2);
    return call.apply(element ? body.type.listOf() : DAG, [iterator, sequence, body], binder([iterator], body));
  },
  fold(args, { type, detail }, context) {
    const sequence = args[1];
    if (sequence.kind === "dag") return mapDag(sequence, args[2], context.only(detail.names, [UNSET]));
    return sequence.kind === "list" ? mapList(sequence, args[2], type, context.only(detail.names, [UNSET])) : undefined;
  },
  resolve: (term, bindings) => resolveOver(term, bindings, mapList),
  compile({ args, site: { type, detail } }, compiler) {
    const { start, first, step } = compileLoop(args, (detail as Binder).names, compiler);
    return (frame) => {
      const list = start(frame);
      const { items } = list;
      let results: Value[] | undefined;
      for (let index = 0; index < items.length; index++) {
        frame.slots[first] = items[index];
        const result = step(frame);
        if (result !== items[index]) (results ??= items.slice())[index] = result;
      }
      return results === undefined && list.type === type && !list.spans ? list : listValue(type, results ?? items);
    };
  },
  awaited: (args) => args[1],
});

const FILTER = bang<Binder>({
  name: "filter",
  arity: [3, 3],
  elaborate(call) {
    const list = call.checked(1, "a list", isList);
    const iterator = call.bind(0, list.type.element ?? INT);
    const test = call.of(2, INT);
    return call.apply(list.type, [iterator, list, test], binder([iterator], test));
  },
  fold: (args, { type, detail }, context) =>
    args[1].kind === "list" ? filterList(args[1], args[2], type, context.only(detail.names, [UNSET])) : undefined,
  resolve: (term, bindings) => resolveOver(term, bindings, filterList),
  compile({ args, site: { type, detail } }, compiler) {
    const { start, first, step } = compileLoop(args, (detail as Binder).names, compiler);
    return (frame) => {
      const list = start(frame);
      let kept: number[] | undefined;
      for (let index = 0; index < list.items.length; index++) {
        frame.slots[first] = list.items[index];
        if (asTruth(step(frame)) ?? giveUp()) (kept ??= []).push(index);
      }
      return selection(list, kept, type);
    };
  },
  awaited: (args) => args[1],
  explain: ([, list], { span }) =>
    list.kind === "list"
      ? new Failure("unresolved", "the test of this '!filter' is not known for every item", span)
      : undefined,
});

const FOLDL = bang<readonly VariableName[]>({
  name: "foldl",
  arity: [5, 5],
  elaborate(call) {
    const start = call.checked(0, "a value with a type", isTyped);
    const list = call.checked(1, "a list", isList);
    const total = call.bind(2, start.type);
    const item = call.bind(3, list.type.element ?? INT);
    const body = call.operand(4);
    if (body.type !== start.type)
      throw call.mismatch(4, `a value of type ${start.type.toString()}, like its start`, body);
    return call.apply(start.type, [start, list, total, item, body], [total.name, item.name]);
  },
  fold(args, { detail }, context) {
    const list = args[1];
    if (list.kind !== "list") return undefined;
    charge(context, list.items.length, args[4]);
    const state = [args[0], UNSET];
    const round = context.only(detail, state);
    for (let index = 0; index < list.items.length; index++)
      state[0] = resolve(args[4], round.rebind(list.items[index]));
    return state[0];
  },
  resolve(term, bindings) {
    const { args } = term;
    const inner = bindings.nested(term.site.detail as VariableName[]);
    const resolved = [
      resolve(args[0], bindings),
      resolve(args[1], bindings),
      args[2],
      args[3],
      resolve(args[4], inner),
    ];
    return resolveOperands(term, resolved, bindings);
  },
  compile({ args, site }, compiler) {
    const initial = compiler.step(args[0]);
    const { start, first, step } = compileLoop(args, site.detail as VariableName[], compiler);
    return (frame) => {
      let total = initial(frame);
      const { items } = start(frame);
      for (let index = 0; index < items.length; index++) {
        frame.slots[first] = total;
        frame.slots[first + 1] = items[index];
        total = step(frame);
      }
      return total;
    };
  },
  awaited: (args) => args[1],
});

export const ITERATION: readonly BangOperator[] = [FOREACH, FILTER, FOLDL];
