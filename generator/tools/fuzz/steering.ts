/** What a campaign has learnt so far: what the description can compile, and which of its rules have fired. */
import type { RuleRow, RuleTable } from "../../../runtime/engine/index.js";
import { entryOf, type RuleSource, type TargetTables } from "../../../runtime/mir/index.js";
import type { Observer, RuleEvent } from "../../../runtime/pipeline/observer.js";
import { isShared } from "../check/places.js";
import type { Traits } from "./draft.js";
import type { Random } from "./random.js";

export interface Goal {
  readonly table: RuleTable;
  readonly row: RuleRow;
  tries: number;
}

/** So that what has failed is still tried now and then: another subtarget may have it. */
const BENEFIT_OF_DOUBT = 0.3;
const LEAST_CHANCE = 0.01;

/** An instruction that the passes make more registers of than this is drawn less often, in proportion. */
const FAIR_SIZE = 12;

/** The prelude's rules would drown those of a small description. */
const LEAST_OWN_SHARE = 0.4;

export class Experience {
  private readonly records = new Map<string, { successes: number; failures: number; size: number }>();

  /** `size` is how many registers the passes have made for its function; without one, they have refused it. */
  note(traits: Traits, size?: number): void {
    for (let i = 0; i < traits.length; i++) {
      const record = entryOf(this.records, traits[i], newRecord);
      if (size === undefined) record.failures++;
      else record.successes++;
      // It may have been cheap, and its neighbour dear.
      if (size !== undefined && i === traits.length - 1) record.size = Math.min(size, record.size + 0.2);
    }
  }

  /** The more often its like has failed to compile, the likelier an instruction is to be turned down. */
  accepts(traits: Traits, random: Random): boolean {
    for (const trait of traits) {
      const record = this.records.get(trait);
      if (!record) continue;
      if (record.size < Infinity && !random.chance(FAIR_SIZE / record.size)) return false;
      if (record.failures <= record.successes / 4) continue;
      const hope = record.successes + BENEFIT_OF_DOUBT;
      if (!random.chance(Math.max(LEAST_CHANCE, (hope / (hope + record.failures)) ** 2))) return false;
    }
    return true;
  }
}

function newRecord(): { successes: number; failures: number; size: number } {
  return { successes: 0, failures: 0, size: Infinity };
}

export class Goals implements Observer {
  /** The legality rules, mappings, lowerings, combines, operand forms, patterns and rules on flags. */
  readonly all: readonly RuleSource[];
  readonly fired = new Set<RuleSource>();
  /** The description's own, and the prelude's. */
  private readonly goals: readonly (readonly Goal[])[];
  /** Of each, those that have not fired. */
  private readonly open: readonly Goal[][];

  constructor({ rules, legalizer, banks, flags }: TargetTables, isSelecting: boolean) {
    const tables = Object.entries(rules).filter(
      ([name]) => isSelecting || (name !== "select" && !name.startsWith("forms:")),
    );
    const rows = [
      ...legalizer.ruleSets.flatMap((set) => set.rules),
      ...banks.mappings,
      ...(flags && isSelecting ? [...flags.subsumptions, ...flags.shortcuts] : []),
      ...tables.flatMap(([, it]) => it.rules),
    ];
    this.all = [...new Set(rows.map(({ source }) => source))];
    const goals = tables.flatMap(([, table]) =>
      table.rules.flatMap((row) => (row.roots.length > 0 ? { table, row, tries: 0 } : [])),
    );
    this.goals = [false, true].map((shared) => goals.filter(({ row }) => isShared(row.source) === shared));
    this.open = this.goals.map((some) => [...some]);
  }

  ruleFired({ source }: RuleEvent): void {
    this.fired.add(source);
  }

  /** Mostly one that has not fired, and of those one that has had few tries. */
  next(random: Random): Goal | undefined {
    const [own, shared] = this.goals.map(({ length }) => length);
    const whose = own > 0 && random.chance(Math.max(LEAST_OWN_SHARE, own / (own + shared))) ? 0 : 1;
    const open = this.open[whose];
    const [first, second] = [this.drawOpen(open, random), this.drawOpen(open, random)];
    const unfired = first && second && (first.tries <= second.tries ? first : second);
    const goal = unfired && random.chance(1 / (1.5 + unfired.tries / 8)) ? unfired : random.pick(this.goals[whose]);
    if (goal) goal.tries++;
    return goal;
  }

  private drawOpen(open: Goal[], random: Random): Goal | undefined {
    while (open.length > 0) {
      const index = random.below(open.length);
      if (!this.fired.has(open[index].row.source)) return open[index];
      open[index] = open[open.length - 1];
      open.pop();
    }
    return undefined;
  }
}
