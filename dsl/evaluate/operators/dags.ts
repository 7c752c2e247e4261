/** Operators that build dags and take them apart. */
import { Failure } from "../../diagnostics/failure.js";
import { describeValue, quoteValue } from "../../values/print.js";
import { ANY_RECORD, DAG, INT, isConvertible, isSubtype, STRING, type Type, UNTYPED } from "../../values/types.js";
import { dagValue, type DagValue, stringValue, UNSET, type Value } from "../../values/value.js";
import { isList } from "./lists.js";
import { allOf, applyToAll, bang, type BangOperator, type Call, type Site } from "./operator.js";

const CON = bang({
  name: "con",
  arity: [2, Infinity],
  elaborate: (call) => applyToAll(call, DAG, allOf(call, DAG)),
  fold([left, right], { span }, bindings) {
    if (left.kind !== "dag" || right.kind !== "dag") return undefined;
    const operators = [left.operator, right.operator].filter((each) => each.kind !== "unset");
    if (operators.some((each) => each.kind !== "def")) return undefined;
    if (operators.length === 2 && operators[0] !== operators[1]) {
      const names = operators.map(quoteValue).join(" and ");
      throw new Failure("operator-mismatch", `'!con' cannot join dags whose operators are ${names}`, span);
    }
    bindings.evaluation.charge((left.args.length + right.args.length) >> 4);
    const args = [...left.args, ...right.args];
    return dagValue(operators[0] ?? UNSET, left.name ?? right.name, args, [...left.names, ...right.names], span);
  },
});

const isLabel = (value: Value): boolean => value.kind === "string" || value.kind === "unset";
const labelOf = (value: Value): string | undefined => (value.kind === "string" ? value.value : undefined);
const labelValue = (label: string | undefined): Value => (label === undefined ? UNSET : stringValue(label));

const MAKE_DAG = bang({
  name: "dag",
  arity: [3, 3],
  elaborate(call) {
    const operator = call.operand(0);
    const args = call.checked(1, "a list or '?'", (type) => type === UNTYPED || isList(type));
    const areNames = (type: Type): boolean => type === STRING.listOf() || (type === UNTYPED && args.kind !== "unset");
    return call.apply(DAG, [operator, args, call.checked(2, "a list of strings", areNames)]);
  },
  fold([operator, args, names], { span }) {
    const [values, labels] = [args, names].map((list, index) => {
      const other = index === 0 ? names : args;
      if (list.kind === "list") return list.items;
      return list.kind === "unset" && other.kind === "list" ? other.items.map(() => UNSET) : undefined;
    });
    if (!values || values.length !== labels?.length || !labels.every(isLabel)) return undefined;
    return dagValue(operator, undefined, values, labels.map(labelOf), span);
  },
  explain([, args, names], { span }) {
    if (args.kind !== "list" || names.kind !== "list") return undefined;
    return new Failure(
      "out-of-range",
      `'!dag' has ${args.items.length} arguments but ${names.items.length} names`,
      span,
    );
  },
});

/** The position of an argument that is given by number or by name. */
function indexOf(dag: DagValue, key: Value, { span }: Site): number | undefined {
  if (key.kind === "int") {
    if (key.value >= 0n && key.value < dag.args.length) return Number(key.value);
    throw new Failure("out-of-range", `index ${key.value} is outside a dag with ${dag.args.length} arguments`, span);
  }
  if (key.kind !== "string") return undefined;
  const index = dag.names.indexOf(key.value);
  if (index >= 0) return index;
  const failure = new Failure("unknown-argument", `${quoteValue(dag)} has no argument named '${key.value}'`, span);
  throw failure.suggest(
    key.value,
    dag.names.filter((name) => name !== undefined),
  );
}

const key = (call: Call): Value => call.checked(1, "an int or a string", (type) => type === INT || type === STRING);

const GETDAGARG = bang({
  name: "getdagarg",
  arity: [2, 2],
  typeArgument: "required",
  elaborate: (call) => call.apply(call.typeArgument ?? DAG, [call.of(0, DAG), key(call)]),
  fold([dag, which], site) {
    const arg = dag.kind === "dag" ? dag.args[indexOf(dag, which, site) ?? -1] : undefined;
    return arg === undefined || isConvertible(arg.type, site.type) ? arg : UNSET;
  },
  print: (args, { type }) => `!getdagarg<${type.toString()}>(${args.join(", ")})`,
});

const GETDAGNAME = bang({
  name: "getdagname",
  arity: [2, 2],
  elaborate: (call) => call.apply(STRING, [call.of(0, DAG), call.of(1, INT)]),
  fold([dag, which], site) {
    if (dag.kind !== "dag") return undefined;
    const index = indexOf(dag, which, site);
    return index === undefined ? undefined : labelValue(dag.names[index]);
  },
});

const GETDAGOP = bang({
  name: "getdagop",
  arity: [1, 1],
  typeArgument: "optional",
  elaborate(call) {
    const type = call.typeArgument ?? ANY_RECORD;
    if (type.kind !== "record")
      throw new Failure("type-mismatch", "the type of '!getdagop' must be a class", call.span(0));
    return call.apply(type, [call.of(0, DAG)]);
  },
  fold([dag], { type, span }) {
    if (dag.kind !== "dag") return undefined;
    if (isSubtype(dag.operator.type, type)) return dag.operator;
    const wanted = type === ANY_RECORD ? "a record" : `of type ${type.toString()}`;
    throw new Failure("type-mismatch", `the operator ${describeValue(dag.operator)} is not ${wanted}`, span);
  },
});

const GETDAGOPNAME = bang({
  name: "getdagopname",
  arity: [1, 1],
  elaborate: (call) => call.apply(STRING, [call.of(0, DAG)]),
  fold: ([dag]) => (dag.kind === "dag" ? labelValue(dag.name) : undefined),
});

const SETDAGARG = bang({
  name: "setdagarg",
  arity: [3, 3],
  elaborate: (call) => call.apply(DAG, [call.of(0, DAG), key(call), call.operand(2)]),
  fold([dag, which, arg], site) {
    if (dag.kind !== "dag") return undefined;
    const index = indexOf(dag, which, site);
    return index === undefined
      ? undefined
      : dagValue(dag.operator, dag.name, dag.args.with(index, arg), dag.names, dag.span);
  },
});

const SETDAGNAME = bang({
  name: "setdagname",
  arity: [3, 3],
  elaborate: (call) =>
    call.apply(DAG, [
      call.of(0, DAG),
      key(call),
      call.checked(2, "a string or '?'", (type) => type === STRING || type === UNTYPED),
    ]),
  fold([dag, which, label], site) {
    if (dag.kind !== "dag" || !isLabel(label)) return undefined;
    const index = indexOf(dag, which, site);
    if (index === undefined) return undefined;
    return dagValue(dag.operator, dag.name, dag.args, dag.names.with(index, labelOf(label)), dag.span);
  },
});

const SETDAGOP = bang({
  name: "setdagop",
  arity: [2, 2],
  elaborate: (call) =>
    call.apply(DAG, [call.of(0, DAG), call.checked(1, "a record", (type) => type.kind === "record")]),
  fold: ([dag, operator]) =>
    dag.kind === "dag" && operator.kind === "def"
      ? dagValue(operator, undefined, dag.args, dag.names, dag.span)
      : undefined,
});

const SETDAGOPNAME = bang({
  name: "setdagopname",
  arity: [2, 2],
  elaborate: (call) => call.apply(DAG, [call.of(0, DAG), call.of(1, STRING)]),
  fold: ([dag, label]) =>
    dag.kind === "dag" && label.kind === "string"
      ? dagValue(dag.operator, label.value, dag.args, dag.names, dag.span)
      : undefined,
});

export const DAGS: readonly BangOperator[] = [
  CON,
  MAKE_DAG,
  GETDAGARG,
  GETDAGNAME,
  GETDAGOP,
  GETDAGOPNAME,
  SETDAGARG,
  SETDAGNAME,
  SETDAGOP,
  SETDAGOPNAME,
];
