/**
 * Spares importing all rules again after an edit that has changed nothing but rules, as most edits under `--watch` do.
 * Any other record may bear on every rule, so a change to one starts afresh.
 */
import type { Span, TdRecord } from "../../dsl/index.js";
import { compareReadings, type Difference } from "../../dsl/records/compare.js";
import { entryOf } from "../../runtime/mir/index.js";
import type { Description } from "../model/index.js";
import type { Rule } from "./import-rule.js";
import { Slots } from "./layout.js";
import { NodeOpcodes } from "./node-opcodes.js";

interface Entry {
  readonly rules: readonly Rule[];
  /** Whether they have been found fit for reuse before. */
  readonly isReused: boolean;
}

/** By role, and then by record. */
type Imported = Map<string, Map<TdRecord, Entry>>;

/** An anonymous record's number changes with each record before it. */
function namesAnonymous({ roots, checks, steps, results }: Rule): boolean {
  return JSON.stringify([roots, checks, steps, results]).includes("anonymous_");
}

function isOnlyRule(record: TdRecord): boolean {
  return (record.isA("Pattern") || record.isA("Rewrite")) && record.anonymous && !record.instanceArguments;
}

export class ImportMemory {
  private description: Description | undefined;
  private slots = new Map<string, Slots>();
  private imported: Imported = new Map();
  private earlier: (Difference & { readonly imported: Imported }) | undefined;

  /** Before the rules of a description are imported. */
  begin(description: Description): void {
    const { description: last, imported } = this;
    // What C++ is translated to, and an opcode that is made up, are found once for all the rules that need them.
    const isComparable = last && !last.isForLlvm && last.instance(NodeOpcodes).invented.length === 0;
    const difference = isComparable ? compareReadings(last.records, description.records) : undefined;
    this.earlier = difference?.between.every(isOnlyRule) ? { ...difference, imported } : undefined;
    if (!this.earlier) this.slots = new Map();
    this.description = description;
    this.imported = new Map();
  }

  /** A path keeps its slot for as long as rules are reused. */
  slotsOf(table: string): Slots {
    return entryOf(this.slots, table, () => new Slots());
  }

  /** The rules that `record`, which stands at `span`, gives as a `role`. */
  rulesOf(role: string, record: TdRecord, span: Span, work: () => Rule[]): readonly Rule[] {
    const description = this.description as Description;
    const { sideEffects } = description;
    const twin = this.earlier?.earlierOf(record);
    const known = twin && this.earlier?.imported.get(role)?.get(twin);
    const isReused =
      known !== undefined && known.rules.length > 0 && (known.isReused || !known.rules.some(namesAnonymous));
    const source = isReused && description.source(span, known.rules[0].source.text);
    const rules = source ? known.rules.map((rule) => ({ ...rule, record, source })) : work();
    if (description.sideEffects === sideEffects)
      entryOf(this.imported, role, () => new Map()).set(record, { rules, isReused });
    return rules;
  }
}
