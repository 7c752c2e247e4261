/**
 * The operators that bind variables: `!foreach`, `!filter` and `!foldl`. The body is the last operand.
 * The body is first simplified with the outer bindings, which computes once what all rounds have in common.
 */
import { Failure } from "../../diagnostics/failure.js";
import { type Bindings, resolve, resolveOperands } from "../resolve.js";
import { asTruth } from "../../values/convert.js";
import { DAG, INT, type Type, UNTYPED } from "../../values/types.js";
import {
  dagValue,
  type DagValue,
  listValue,
  partsOf,
  UNSET,
  type Value,
  type VariableName,
} from "../../values/value.js";
import { isList, selection } from "./lists.js";
import { bang, type BangOperator, type Term } from "./operator.js";

/** The variables that an operator binds. */
type Bound = readonly VariableName[];

const isTyped = (type: Type): boolean => type !== UNTYPED;

/** Charged before the work is done, so that a huge product is refused at once. */
function charge(bindings: Bindings, count: number, body: Value): void {
  const size = body.kind === "operation" || body.kind === "list" || body.kind === "dag" ? body.size : 0;
  bindings.evaluation.charge(count * (1 + ((size < 100 ? size : openParts(body)) >> 2)));
}

/** Finished parts cost nothing, however large they are. */
function openParts(value: Value): number {
  return value.open === 0 ? 0 : partsOf(value).reduce((sum, part) => sum + openParts(part), 1);
}

function mapDag(dag: DagValue, body: Value, round: Bindings): Value {
  charge(round, dag.args.length + 1, body);
  const operator = resolve(body, round.rebind(dag.operator));
  const args = dag.args.map((arg) =>
    arg.kind === "dag" ? mapDag(arg, body, round) : resolve(body, round.rebind(arg)),
  );
  return dagValue(operator, dag.name, args, dag.names, dag.span);
}

function resolveLoop(term: Term<Bound>, bindings: Bindings): Value {
  const [iterator, sequence, body] = term.args;
  const args = [iterator, resolve(sequence, bindings), resolve(body, bindings.without(term.site.detail))];
  return resolveOperands(term, args, bindings);
}

const FOREACH = bang<Bound>({
  name: "foreach",
  arity: [3, 3],
  elaborate(call) {
    const sequence = call.checked(1, "a list or a dag", (type) => type === DAG || isList(type));
    const element = sequence.type.element;
    const iterator = call.bind(0, element ?? DAG);
    const body = element ? call.checked(2, "a value with a type", isTyped, call.expected?.element) : call.operand(2);
    return call.apply(element ? body.type.listOf() : DAG, [iterator, sequence, body], [iterator.name]);
  },
  fold([, sequence, body], { type, detail }, bindings) {
    if (sequence.kind !== "list" && sequence.kind !== "dag") return undefined;
    const round = bindings.only(detail, [UNSET]);
    if (sequence.kind === "dag") return mapDag(sequence, body, round);
    charge(round, sequence.items.length, body);
    const items = sequence.items.map((item) => resolve(body, round.rebind(item)));
    return listValue(type, items);
  },
  resolve: resolveLoop,
  awaited: (args) => args[1],
});

const FILTER = bang<Bound>({
  name: "filter",
  arity: [3, 3],
  elaborate(call) {
    const list = call.checked(1, "a list", isList);
    const iterator = call.bind(0, list.type.element ?? INT);
    const test = call.of(2, INT);
    return call.apply(list.type, [iterator, list, test], [iterator.name]);
  },
  fold([, list, test], { type, detail }, bindings) {
    if (list.kind !== "list") return undefined;
    const round = bindings.only(detail, [UNSET]);
    charge(round, list.items.length, test);
    const kept: boolean[] = [];
    for (const item of list.items) {
      const keep = asTruth(resolve(test, round.rebind(item)));
      if (keep === undefined) return undefined;
      kept.push(keep);
    }
    return selection(list, kept, type);
  },
  resolve: resolveLoop,
  awaited: (args) => args[1],
  explain: ([, list], { span }) =>
    list.kind === "list"
      ? new Failure("unresolved", "the test of this '!filter' is not known for every item", span)
      : undefined,
});

const FOLDL = bang<Bound>({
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
  fold([start, list, , , body], { detail }, bindings) {
    if (list.kind !== "list") return undefined;
    charge(bindings, list.items.length, body);
    const state = [start, UNSET];
    const round = bindings.only(detail, state);
    for (const item of list.items) state[0] = resolve(body, round.rebind(item));
    return state[0];
  },
  resolve(term, bindings) {
    const [start, list, total, item, body] = term.args;
    const inner = bindings.without(term.site.detail);
    const args = [resolve(start, bindings), resolve(list, bindings), total, item, resolve(body, inner)];
    return resolveOperands(term, args, bindings);
  },
  awaited: (args) => args[1],
});

export const ITERATION: readonly BangOperator[] = [FOREACH, FILTER, FOLDL];
