/** The operators that bind variables: `!foreach`, `!filter` and `!foldl`. The body is the last operand. */
import { Failure } from "../diagnostics/failure.js";
import { type Bindings, resolve, resolveOperands, Shadowed, Substitution } from "../evaluate/resolve.js";
import { asTruth } from "../values/convert.js";
import { DAG, INT, type Type, UNTYPED } from "../values/types.js";
import {
  dagValue,
  type DagValue,
  listValue,
  type OperationValue,
  type Value,
  type VariableName,
} from "../values/value.js";
import { isList } from "./lists.js";
import { bang, type BangOperator, type Context } from "./operator.js";

const isTyped = (type: Type): boolean => type !== UNTYPED;

/** Charged before the work is done, so that a huge product is refused at once. */
function charge(context: Context, count: number, body: Value): void {
  context.evaluation.charge(count * ("size" in body ? 1 + (body.size >> 3) : 1));
}

function bodyFor(item: Value, body: Value, variables: readonly VariableName[], context: Context): Value {
  return resolve(body, new Substitution(context, variables, [item]));
}

function resolveOverSequence(term: OperationValue, bindings: Bindings): Value {
  const [iterator, sequence, body] = term.args;
  const inner = new Shadowed(bindings, term.site.detail as VariableName[], bindings.final);
  return resolveOperands(term, [iterator, resolve(sequence, bindings), resolve(body, inner)], bindings);
}

function mapDag(dag: DagValue, body: Value, variables: readonly VariableName[], context: Context): Value {
  charge(context, dag.args.length + 1, body);
  const operator = bodyFor(dag.operator, body, variables, context);
  const args = dag.args.map((arg) =>
    (arg.kind === "dag" ? mapDag : bodyFor)(arg as DagValue, body, variables, context),
  );
  return dagValue(operator, dag.name, args, dag.names, dag.span);
}

const FOREACH = bang<readonly VariableName[]>({
  name: "foreach",
  arity: [3, 3],
  elaborate(call) {
    const sequence = call.checked(1, "a list or a dag", (type) => type === DAG || isList(type));
    const element = sequence.type.element;
    const iterator = call.bind(0, element ?? DAG);
    const body = element ? call.checked(2, "a value with a type", isTyped, call.expected?.element) : call.operand(2);
    return call.apply(element ? body.type.listOf() : DAG, [iterator, sequence, body], [iterator.name]);
  },
  fold(args, { type, detail }, context) {
    const sequence = args[1];
    const body = args[2];
    if (sequence.kind === "dag") return mapDag(sequence, body, detail, context);
    if (sequence.kind !== "list") return undefined;
    charge(context, sequence.items.length, body);
    const items: Value[] = [];
    for (const item of sequence.items) items.push(bodyFor(item, body, detail, context));
    return listValue(type, items);
  },
  resolve: resolveOverSequence,
  awaited: (args) => args[1],
});

const FILTER = bang<readonly VariableName[]>({
  name: "filter",
  arity: [3, 3],
  elaborate(call) {
    const list = call.checked(1, "a list", isList);
    const iterator = call.bind(0, list.type.element ?? INT);
    return call.apply(list.type, [iterator, list, call.of(2, INT)], [iterator.name]);
  },
  fold(args, { type, detail }, context) {
    const list = args[1];
    if (list.kind !== "list") return undefined;
    charge(context, list.items.length, args[2]);
    const items: Value[] = [];
    const spans = list.spans && ([] as (typeof list.spans)[number][]);
    for (let index = 0; index < list.items.length; index++) {
      const keep = asTruth(bodyFor(list.items[index], args[2], detail, context));
      if (keep === undefined) return undefined;
      if (!keep) continue;
      items.push(list.items[index]);
      spans?.push(list.spans?.[index]);
    }
    return listValue(type, items, spans);
  },
  resolve: resolveOverSequence,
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
    let total = args[0];
    for (const item of list.items) total = resolve(args[4], new Substitution(context, detail, [total, item]));
    return total;
  },
  resolve(term, bindings) {
    const { args } = term;
    const inner = new Shadowed(bindings, term.site.detail as VariableName[], bindings.final);
    const resolved = [
      resolve(args[0], bindings),
      resolve(args[1], bindings),
      args[2],
      args[3],
      resolve(args[4], inner),
    ];
    return resolveOperands(term, resolved, bindings);
  },
  awaited: (args) => args[1],
});

export const ITERATION: readonly BangOperator[] = [FOREACH, FILTER, FOLDL];
