/** Finds the rules that a description states, in whichever kind of record. */
import { errorAt } from "../../dsl/diagnostics/diagnostic.js";
import type { DagValue, Span, TdRecord, Value } from "../../dsl/index.js";
import { spellValue } from "../../dsl/values/print.js";
import { isOn, type Description, type OperandInfo, type Signature } from "../model/index.js";
import type { Bindings } from "./bindings.js";
import { itemsOf, operatorOf, type Item } from "./expr/import-expr.js";
import type { RuleText } from "./import-rule.js";
import type { Call } from "./result/instructions.js";
import { sourceOfForm } from "./source-tree.js";

/** A `Pattern`, a `Lowering` or a `Combine`. */
export function patternText(description: Description, record: TdRecord, purpose: RuleText["purpose"]): RuleText {
  const source = record.dag("PatternToMatch");
  const results = record.list("ResultInstrs");
  return {
    record,
    origin: description.source(
      record.span,
      `${spellValue(source)} -> ${results.map((result) => spellValue(result)).join(", ")}`,
    ),
    purpose,
    source: { value: source },
    results: results.map((value) => ({ value })),
    predicates: record.defs("Predicates"),
  };
}

export function spanOfForm(forms: TdRecord, index: number): Span {
  const list = forms.value("Forms");
  return (list?.kind === "list" && list.spans?.[index]) || forms.span;
}

export function formText(description: Description, forms: TdRecord, index: number): RuleText {
  const record = forms.defs("Forms")[index];
  const [source, operands] = [record.dag("Source"), record.dag("Operands")];
  return {
    record,
    origin: description.source(
      spanOfForm(forms, index),
      `${forms.name}: ${spellValue(source)} -> ${spellValue(operands)}`,
    ),
    purpose: "forms",
    source: { value: sourceOfForm(forms, record) },
    results: itemsOf(operands),
    predicates: record.defs("Predicates"),
  };
}

/** Whether a record in this value passes the test. */
export function mentions(value: Value, test: (record: TdRecord) => boolean): boolean {
  if (value.kind === "def") return test(value.record);
  return value.kind === "dag" && (mentions(value.operator, test) || value.args.some((arg) => mentions(arg, test)));
}

/** `null_frag` drops a pattern, whatever else is wrong with it. */
export function hasOwnPattern(instruction: TdRecord): boolean {
  const dags = instruction.isSet("Pattern") ? instruction.list("Pattern") : [];
  return dags.length > 0 && !dags.some((dag) => mentions(dag, ({ name }) => name === "null_frag"));
}

/** An instruction's own `Pattern`: `(set DESTINATIONS..., source)`, or just the source if it has no result. */
export function instructionText(description: Description, record: TdRecord): RuleText {
  const dags = record
    .list("Pattern")
    .filter((value): value is DagValue => value.kind === "dag" && operatorOf(value).name !== "implicit");
  if (dags.length !== 1) throw errorAt("unsupported-pattern", "an instruction's pattern must be one operation");
  const items = operatorOf(dags[0]).name === "set" ? itemsOf(dags[0]) : [{ value: dags[0] }];
  const written = items.slice(0, -1).map(withoutCasts);
  const destinations = written.map(({ item }) => item);
  const signature = description.signature(record);
  const resultCasts = written.map(({ item, casts }, index) => {
    const own = checkDestination(description, record, item, index);
    return own ? [...casts, own] : casts;
  });
  const fixed = destinations.flatMap(({ value }) =>
    value?.kind === "def" && value.record.isA("Register") ? value.record : [],
  );
  const leaves = new Map<string, Value | undefined>();
  const collect = ({ value, name }: Item): void => {
    // `(leaf:$x)` is `leaf:$x`.
    if (value?.kind === "dag" && value.args.length === 0) collect({ value: value.operator, name: value.name ?? name });
    else if (value?.kind === "dag") itemsOf(value).forEach(collect);
    else if (name !== undefined) leaves.set(name, value);
  };
  collect(items[items.length - 1]);
  const results = (bindings: Bindings): Call => ({
    signature,
    args: ownOperands(signature, bindings, leaves),
    fixed: fixed.length > 0 ? fixed : undefined,
  });
  return {
    record,
    origin: description.source(record.span, `${spellValue(dags[0])} -> ${record.name}`),
    purpose: "select",
    source: items[items.length - 1],
    results,
    resultCasts,
    predicates: record.defs("Predicates"),
  };
}

/** As in `(set (v4i32 VR:$dst), ...)`. */
function withoutCasts(written: Item): { item: Item; casts: TdRecord[] } {
  const { value } = written;
  if (value?.kind !== "dag" || value.args.length !== 1 || !operatorOf(value).isA("ValueType"))
    return { item: written, casts: [] };
  const { item, casts } = withoutCasts(itemsOf(value)[0]);
  return { item: { value: item.value, name: item.name ?? written.name }, casts: [operatorOf(value), ...casts] };
}

/** The results are the instruction's explicit ones in order, and then the registers that it writes. */
function checkDestination(
  description: Description,
  record: TdRecord,
  { value, name }: Item,
  index: number,
): TdRecord | undefined {
  const { defs } = description.signature(record);
  const written = value?.kind === "def" ? value.record : undefined;
  if (!written?.isA("Register")) {
    if (name !== undefined && defs[index]?.name === name) return written;
    throw errorAt("result-count", `$${name} is result ${index} of the pattern, but not of '${record.name}'`);
  }
  const { registers } = description;
  const classOf = (register: TdRecord): TdRecord | undefined =>
    registers.classOfRegister(registers.sets.register(register))?.record;
  const typed = (register: TdRecord): string =>
    `${register.name} (${classOf(register)?.defs("RegTypes")[0].name ?? "no type"})`;
  const implicit = record.defs("Defs");
  if (index >= defs.length && implicit.includes(written)) return classOf(written);
  const actual =
    implicit.length === 0 ? "it has no implicit result" : `its implicit results are ${implicit.map(typed).join(", ")}`;
  throw errorAt(
    "type-clash",
    `the pattern of '${record.name}' gives result ${index} to ${typed(written)}, but ${actual}`,
  );
}

/** A `MeaningAndPattern`: its effect is the source, with each operand matched as the instruction declares it. */
export function meaningText(description: Description, record: TdRecord): RuleText {
  const instruction = record.def("Instr");
  const signature = description.signature(instruction);
  const effect = record.dag("Effect");
  const named = (name: string): Value => (description.records.def(name) as TdRecord).reference;
  /** In a Meaning a register is as wide as its class, which says nothing of lanes. */
  const wholeType = ({ regClass }: OperandInfo): TdRecord | undefined => {
    const types = regClass?.record.defs("RegTypes") ?? [];
    return types.some((type) => isOn(type, "isVector")) ? undefined : types[0];
  };
  const declare = (dag: DagValue): DagValue => {
    const isCast = operatorOf(dag).isA("ValueType");
    const items = itemsOf(dag).map(({ value, name }): Item => {
      if (value?.kind === "dag") return { value: declare(value), name };
      const use = value?.kind === "unset" ? signature.uses.find((it) => it.name === name) : undefined;
      if (!use?.record) return { value, name };
      const isBlock = use.record.value("Type")?.kind === "def" && use.record.def("Type").name === "OtherVT";
      const isMatchable = use.role !== "other" || use.record.isA("PatFrags");
      const leaf = isMatchable ? use.record.reference : named(isBlock ? "bb" : "imm");
      const type = isCast ? undefined : wholeType(use);
      return type ? { value: dagLike(dag, type.reference, [{ value: leaf, name }]) } : { value: leaf, name };
    });
    return dagLike(dag, dag.operator, items, dag.name);
  };
  const results = (bindings: Bindings): Call => ({ signature, args: ownOperands(signature, bindings, new Map()) });
  const [result] = signature.defs;
  const type = result && !operatorOf(effect).isA("ValueType") ? wholeType(result) : undefined;
  return {
    record,
    origin: description.source(record.span, `${spellValue(effect)} -> ${instruction.name}`),
    purpose: "select",
    source: { value: declare(effect) },
    results,
    resultCasts: type && [[type]],
    predicates: [...new Set([...instruction.defs("Predicates"), ...record.defs("Predicates")])],
  };
}

function dagLike(model: DagValue, operator: Value, items: readonly Item[], name?: string): DagValue {
  return {
    ...model,
    operator,
    name,
    args: items.map(({ value }) => value as Value),
    names: items.map((it) => it.name),
  };
}

/** The operands of an instruction that states its own pattern. `leaves` are what the pattern writes before each name. */
function ownOperands(
  { record, uses }: Signature,
  bindings: Bindings,
  leaves: ReadonlyMap<string, Value | undefined>,
): Item[] {
  return uses.flatMap(({ name, defaultValue }, index): Item[] => {
    if (name !== undefined && bindings.has(name))
      return uses[index - 1]?.name === name ? [] : [{ name, value: leaves.get(name) }];
    if (defaultValue) return [{ value: defaultValue }];
    throw errorAt("unbound-name", `the pattern of '${record.name}' does not mention its operand $${name}`);
  });
}
