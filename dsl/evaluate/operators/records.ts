/** Operators that ask about records and types, field access, and `Class<arguments>` as a value. */
import { Failure } from "../../diagnostics/failure.js";
import { giveUp } from "../../direct/step.js";
import type { InstanceForm } from "../instance-table.js";
import { resolve, resolveAll, resolveOperands } from "../resolve.js";
import { compareNumerically } from "../../records/names.js";
import type { TdRecord } from "../../records/record.js";
import type { Field, Shape } from "../../records/shape.js";
import { quoteValue } from "../../values/print.js";
import { INT, isConvertible, isSubtype, STRING, type Type } from "../../values/types.js";
import {
  LATE,
  listValue,
  MAKES_RECORD,
  operation,
  POSTPONED,
  smallInt,
  stringValue,
  type Value,
  VARIABLES,
} from "../../values/value.js";
import { bang, type BangOperator, type Call, operator, type Site } from "./operator.js";
import { posixMatcher } from "./posix-regex.js";

const [ZERO, ONE] = [smallInt(0), smallInt(1)];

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
  fold(args, { detail: wanted }) {
    const value = args[0];
    if (value.kind === "unset") return undefined;
    if (isConvertible(value.type, wanted)) return smallInt(1);
    // A record that is not known yet may turn out to be of a subclass.
    return wanted.kind === "record" && value.open !== 0 ? undefined : smallInt(0);
  },
  compile({ args, site }, compiler) {
    if (args[0].type.kind !== "record") return giveUp();
    const step = compiler.step(args[0]);
    const wanted = site.detail as Type;
    return (frame) => {
      const value = step(frame);
      return value.kind === "unset" ? giveUp() : isConvertible(value.type, wanted) ? ONE : ZERO;
    };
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
    return smallInt(record && isSubtype(record.reference.type, wanted) ? 1 : 0);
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
  fold([pattern], { type, span, detail: wanted }, context) {
    const { evaluation, final } = context;
    const isOutsideRecords = context === evaluation.unbound && !evaluation.inRecord;
    if (pattern.kind !== "string" || !(final || isOutsideRecords)) return undefined;
    const matches = posixMatcher(pattern.value, span);
    evaluation.charge(evaluation.defs.inOrder.length >> 6);
    const records = evaluation.defs.inOrder.filter(
      (each) => isSubtype(each.reference.type, wanted) && matches(each.name),
    );
    return listValue(
      type,
      records.sort(compareNumerically).map((each) => each.reference),
    );
  },
  print: printWithType,
});

const INITIALIZED = bang({
  name: "initialized",
  arity: [1, 1],
  elaborate: (call) => call.apply(INT, [call.operand(0)]),
  fold: ([value]) => (value.open === 0 ? smallInt(value.kind === "unset" ? 0 : 1) : undefined),
});

/** `slot` is that of the field in `shape`, which is that of the last record that was read. */
interface FieldAccess {
  readonly field: Field;
  shape: Shape;
  slot: number;
}

function fieldOf(record: TdRecord, access: FieldAccess): Value | undefined {
  const { shape } = record;
  if (shape !== access.shape) {
    // Most subclasses have the field in the same slot.
    const isThere = access.slot < shape.size && shape.field(access.slot) === access.field;
    const slot = isThere ? access.slot : shape.slotOf(access.field.name);
    if (slot < 0) return undefined;
    access.shape = shape;
    access.slot = slot;
  }
  const value = record.values[access.slot];
  return value.open === 0 ? value : undefined;
}

/** `record.field`. */
export const FIELD = operator<FieldAccess>({
  name: "field",
  fold(args, { detail, span }, { self }) {
    const base = args[0];
    if (base.kind !== "def") return undefined;
    if (base.record === self) {
      throw new Failure(
        "self-reference",
        `'${self.name}' cannot read its own field '${detail.field.name}' through its name`,
        span,
      );
    }
    return fieldOf(base.record, detail);
  },
  resolve(term, bindings) {
    // The commonest operation of all; this path makes no array for the operand.
    const base = resolve(term.args[0], bindings);
    const value =
      base.kind === "def" && base.record !== bindings.self
        ? fieldOf(base.record, term.site.detail as FieldAccess)
        : undefined;
    return value ?? resolveOperands(term, [base], bindings);
  },
  compile({ args, site }, compiler) {
    const step = compiler.step(args[0]);
    const access = site.detail as FieldAccess;
    return (frame) => {
      const base = step(frame);
      // A record that names itself is refused by substitution.
      const isOther = base.kind === "def" && base.record.order >= 0;
      return (isOther ? fieldOf(base.record, access) : undefined) ?? giveUp();
    };
  },
  explain(
    [base],
    {
      detail: {
        field: { name },
      },
      span,
    },
  ) {
    const value = base.kind === "def" ? base.record.value(name) : undefined;
    const reason = value ? `it is ${quoteValue(value)}, which is not fully resolved` : "it has no such field";
    return new Failure("unresolved", `cannot read the field '${name}' of ${quoteValue(base)}: ${reason}`, span);
  },
  print: ([base], { detail }) => `${base}.${detail.field.name}`,
});

const NO_NAMES = [] as const;

/** Or finished. */
function areAllVariables(values: readonly Value[]): boolean {
  for (let index = 0; index < values.length; index++)
    if (values[index].open !== 0 && values[index].kind !== "variable") return false;
  return true;
}

export const INSTANCE = operator<InstanceForm>({
  name: "instance",
  flags: MAKES_RECORD,
  fold(args, site, { evaluation }) {
    for (let index = 0; index < args.length; index++) if (args[index].open & (VARIABLES | POSTPONED)) return undefined;
    return evaluation.instances.get(site.detail, args, site.span) ?? operation(site, args, POSTPONED);
  },
  resolve(term, bindings) {
    const { args } = term;
    // The arguments' last chance comes when the new record is finished.
    const holdsBack = (bindings.areFields || (bindings.final && term.open & LATE)) && !areAllVariables(args);
    const resolved = resolveAll(args, holdsBack ? bindings.nested(NO_NAMES, undefined, false) : bindings);
    return resolveOperands(term, resolved, bindings);
  },
  print(args, { detail: { template, slots, positional } }) {
    const key = (index: number): string =>
      index < positional ? `${index}` : `"${template.variables[slots[index] + 1].text}"`;
    return `${template.name}<${args.map((arg, index) => `${key(index)}: ${arg}`).join(", ")}>`;
  },
});

export const RECORDS: readonly BangOperator[] = [ISA, EXISTS, INSTANCES, INITIALIZED];
