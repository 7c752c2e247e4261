/** Finds patterns that name a value and then drop it, which is what a mistyped result looks like. */
import type { Diagnostic, Span } from "../../../dsl/diagnostics/index.js";
import type { TdRecord, Value } from "../../../dsl/index.js";
import type { CompiledDescription } from "../../compile.js";
import { placedAt } from "../../model/index.js";
import type { Binding } from "../../rules/bindings.js";
import { isWaived } from "./places.js";

/** A name, and the dag in which it is written. */
type Mention = readonly [name: string, span: Span | undefined];

function collect(value: Value | undefined, into: Mention[]): Mention[] {
  if (value?.kind !== "dag") return into;
  for (const name of [value.name, ...value.names]) if (name !== undefined) into.push([name, value.span]);
  for (const arg of value.args) collect(arg, into);
  return into;
}

/** The name of an operation, a literal or an operand that is no register drops nothing. */
function isValue({ node, kind }: Binding): boolean {
  if (node?.shape.kind === "complex") return node.shape.partNames.length === 0;
  return kind !== "parts" && node?.isRegister === true && ["any", "constant"].includes(node.shape.kind);
}

/** A name that `!con` or the like has put in a dag is written elsewhere, and may serve other patterns there. */
function isWrittenIn(span: Span | undefined, name: string): boolean {
  return span?.file.text.slice(span.start, span.end).includes(`$${name}`) ?? false;
}

/** A class may name what only some of its instances need, so a name counts as used if any of them uses it. */
export function findUnusedNames({ rules }: CompiledDescription): Diagnostic[] {
  const seen = new Set<TdRecord>();
  /** For each name as it is written: the first pattern that drops it, or null once one uses it. */
  const written = new Map<unknown, Map<string, TdRecord | null>>();
  for (const { record, bindings, hook } of rules.get("select") ?? []) {
    if (seen.has(record) || hook !== undefined || !record.isA("Pattern") || isWaived(record, "unused-name")) continue;
    seen.add(record);
    const source = collect(record.value("PatternToMatch"), []);
    const all = [...source];
    for (const value of [...record.list("ResultInstrs"), record.value("Condition")]) collect(value, all);
    for (const predicate of record.defs("Predicates")) collect(predicate.value("Test"), all);
    for (const mention of source) {
      const [name, span = record.span] = mention;
      const binding = bindings.get(name);
      if (!binding || !isValue(binding) || name.startsWith("_")) continue;
      const names = written.get(span) ?? new Map<string, TdRecord | null>();
      written.set(span, names);
      if (all.some((other) => other !== mention && other[0] === name)) names.set(name, null);
      else if (!names.has(name) && isWrittenIn(mention[1], name)) names.set(name, record);
    }
  }
  return [...written.values()].flatMap((names) =>
    [...names].flatMap(([name, record]) => {
      const message = `nothing uses $${name}; if that is meant, leave the name out or call it $_${name}`;
      return record ? placedAt(record, { severity: "warning", code: "unused-name", message }) : [];
    }),
  );
}
