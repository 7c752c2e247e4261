/** Operators that ask about records and types, field access, and `Class<arguments>` as a value. */
import { Failure } from "../../diagnostics/failure.js";
import type { InstanceForm } from "../instances.js";
import { resolveAll, resolveOperands } from "../resolve.js";
import { compareNumerically } from "../../records/names.js";
import { quoteValue } from "../../values/print.js";
import { INT, isConvertible, isSubtype, STRING, type Type } from "../../values/types.js";
import {
  intValue,
  LATE,
  listValue,
  MAKES_RECORD,
  operation,
  POSTPONED,
  stringValue,
  VARIABLES,
} from "../../values/value.js";
import { bang, type BangOperator, type Call, operator, type Site } from "./operator.js";
import { posixMatcher } from "./strings.js";

const printWithType = (args: readonly string[], { operator, detail }: Site<Type>): string =>
  `!${operator.name}<${detail.toString()}>(${args.join(", ")})`;

function classArgument(call: Call): Type {
  if (call.typeArgument?.kind === "record") return call.typeArgument;
  throw new Failure("type-mismatch", `expected a class, not ${String(call.typeArgument)}`, call.span(-1));
}

const ISA = bang<Type>({
  name: "isa",
  arity: [1, 1],
  typeArgument: "required",
  elaborate: (call) => call.apply(INT, [call.operand(0)], call.typeArgument),
  fold([value], { detail: wanted }) {
    if (value.kind === "unset") return undefined;
    if (isConvertible(value.type, wanted)) return intValue(1);
    // A record that is not known yet may turn out to be of a subclass.
    return wanted.kind === "record" && value.open !== 0 ? undefined : intValue(0);
  },
  print: printWithType,
});

const EXISTS = bang<Type>({
  name: "exists",
  arity: [1, 1],
  typeArgument: "required",
  flags: LATE,
  elaborate: (call) => call.apply(INT, [call.of(0, STRING)], classArgument(call)),
  fold([name], { detail: wanted }, { evaluation, final, self }) {
    if (name.kind !== "string") return undefined;
    const record = evaluation.defs.get(name.value) ?? (final && self?.name === name.value ? self : undefined);
    if (record === undefined && !final) return undefined;
    return intValue(record && isSubtype(record.reference.type, wanted) ? 1 : 0);
  },
  print: printWithType,
});

const INSTANCES = bang<Type>({
  name: "instances",
  arity: [0, 1],
  typeArgument: "required",
  flags: LATE,
  elaborate(call) {
    const type = classArgument(call);
    return call.apply(type.listOf(), [call.count > 0 ? call.of(0, STRING) : stringValue(".*")], type);
  },
  fold([pattern], { type, span, detail: wanted }, bindings) {
    const { evaluation, final } = bindings;
    const isOutsideRecords = bindings === evaluation.unbound && !evaluation.inRecord;
    if (pattern.kind !== "string" || !(final || isOutsideRecords)) return undefined;
    const matches = posixMatcher(pattern.value, span);
    evaluation.charge(evaluation.defs.size >> 6);
    const records = [...evaluation.defs.values()].filter((each) => isSubtype(each.reference.type, wanted));
    const references = records
      .filter(({ name }) => matches(name))
      .sort(compareNumerically)
      .map((each) => each.reference);
    return listValue(type, references);
  },
  print: printWithType,
});

const INITIALIZED = bang({
  name: "initialized",
  arity: [1, 1],
  elaborate: (call) => call.apply(INT, [call.operand(0)]),
  fold: ([value]) => (value.open === 0 ? intValue(value.kind === "unset" ? 0 : 1) : undefined),
});

/** `record.field`; the detail is the field's name. */
export const FIELD = operator<string>({
  name: "field",
  fold([base], { detail: name, span }, { self }) {
    if (base.kind !== "def") return undefined;
    if (base.record === self)
      throw new Failure("self-reference", `'${self.name}' cannot read its own field '${name}' through its name`, span);
    const value = base.record.value(name);
    return value?.open === 0 ? value : undefined;
  },
  explain([base], { detail: name, span }) {
    const value = base.kind === "def" ? base.record.value(name) : undefined;
    const reason = value ? `it is ${quoteValue(value)}, which is not fully resolved` : "it has no such field";
    return new Failure("unresolved", `cannot read the field '${name}' of ${quoteValue(base)}: ${reason}`, span);
  },
  print: ([base], { detail }) => `${base}.${detail}`,
});

export const INSTANCE = operator<InstanceForm>({
  name: "instance",
  flags: MAKES_RECORD,
  fold(args, site, { evaluation }) {
    if (args.some((arg) => arg.open & (VARIABLES | POSTPONED))) return undefined;
    return evaluation.instances.get(site.detail, args, site.span) ?? operation(site, args, POSTPONED);
  },
  resolve(term, bindings) {
    // The arguments' last chance comes when the new record is finished.
    const resolved = resolveAll(term.args, bindings.final ? bindings.without([], false) : bindings);
    return resolveOperands(term, resolved, bindings);
  },
  print(args, { detail: { template, slots, positional } }) {
    const key = (index: number): string =>
      index < positional ? `${index}` : `"${template.variables[slots[index] + 1].text}"`;
    return `${template.name}<${args.map((arg, index) => `${key(index)}: ${arg}`).join(", ")}>`;
  },
});

export const RECORDS: readonly BangOperator[] = [ISA, EXISTS, INSTANCES, INITIALIZED];
