/** Joins the definitions of rules with what was derived from them. A program reaches few rules, and only those are built. */
import type { Check, RuleRow, RuleTable } from "../engine/index.js";
import { MirError, type RuleSource } from "../mir/index.js";
import { impliedResults, RuleBuilder, type CheckDetail, type RuleDefinition } from "./rule-builder.js";

export interface PackedTable extends Pick<RuleTable, "tree" | "starts"> {
  /** For each check of the table, with the first rule that makes it. */
  readonly checks: readonly (CheckDetail & { readonly rule: number })[];
  readonly rules: readonly {
    readonly definition: number;
    readonly source: RuleSource;
    readonly checks: readonly number[];
  }[];
}

/** An array whose items are made when they are first read. */
function lazyList<Item>(length: number, make: (index: number) => Item): Item[] {
  return new Proxy(new Array<Item | undefined>(length).fill(undefined), {
    get: (items, key): unknown => {
      const index = typeof key === "string" ? Number(key) : NaN;
      return index >= 0 && index < length ? (items[index] ??= make(index)) : Reflect.get(items, key);
    },
  }) as Item[];
}

function unpack(definitions: readonly RuleDefinition[], packed: PackedTable): RuleTable {
  const built = lazyList(packed.rules.length, (index) => {
    const { definition, checks } = packed.rules[index];
    const builder = new RuleBuilder(checks.map((id) => packed.checks[id]));
    definitions[definition](builder);
    return builder;
  });
  const ruleAt = (index: number): RuleRow => {
    const { source, checks } = packed.rules[index];
    const { roots, steps, results = impliedResults(steps), hook } = built[index];
    return { source, roots, checks, steps, results, ...(hook !== undefined && { hook }) };
  };
  const checkAt = (id: number): Check => {
    const { rule } = packed.checks[id];
    return built[rule].checks[packed.rules[rule].checks.indexOf(id)];
  };
  return { ...packed, checks: lazyList(packed.checks.length, checkAt), rules: lazyList(packed.rules.length, ruleAt) };
}

/** `packed` is the JSON of a `PackedTable`. */
export function ruleTable(definitions: readonly RuleDefinition[], packed: string): RuleTable {
  return unpack(definitions, JSON.parse(packed) as PackedTable);
}

/** A long array. tsc compares the elements of an array literal in pairs, but not the arguments of a call. */
export function rows<Row>(...all: NoInfer<Row>[]): Row[] {
  return all;
}

/** Generated code refers to the prelude's rules by their positions. */
export function checkPrelude(installed: string, expected: string): void {
  if (installed === expected) return;
  const message =
    "this target was generated with other shared rules; run 'tdsel generate' again with this version of tdsel";
  throw new MirError("table-format", message);
}
