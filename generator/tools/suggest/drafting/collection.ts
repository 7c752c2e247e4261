/** The rules that have been taken so far. A candidate joins them if it fires, makes nothing worse, and is proved. */
import type { RecordSet } from "../../../../dsl/index.js";
import { entryOf, type Subtarget, type Target } from "../../../../runtime/mir/index.js";
import type { Oracle } from "../../prove/solve/oracle.js";
import type { Tree } from "../tree.js";
import { Draft, type DraftSource } from "./draft.js";
import { Meter } from "./meter.js";
import type { Candidate } from "./proposer.js";

/** Gives the same subtarget of any version of the target. */
export type Place = (target: Target) => Subtarget;

export interface Taken extends Candidate {
  readonly place: Place;
  /** What its tree cost before it, and costs with it. */
  readonly costs: readonly [before: number, after: number];
  /** The instructions that it saves in the user's programs, if it was found there. */
  readonly saving?: number;
}

/** How many instructions a change of the target saves in the programs that a candidate bears on. */
export type Weigher = (candidate: Candidate, before: Target, after: Target) => number;

export class Collection {
  taken: Taken[] = [];
  private meters = new Map<Place, Meter>();
  private readonly unproved = new Set<string>();

  constructor(
    private readonly source: DraftSource,
    private readonly records: RecordSet,
    private readonly hooks: object,
    private readonly oracle: Oracle,
    private target: Target,
    /** Once this says so, nothing more is tried. */
    private readonly isOutOfTime: () => boolean,
  ) {}

  /** With the rules so far. */
  meterAt(place: Place): Meter {
    return entryOf(this.meters, place, () => new Meter(place(this.target), this.records));
  }

  /** Takes at most one of each list, and gives whether it took any. */
  async consider(lists: readonly (readonly Candidate[])[], place: Place, weigh?: Weigher): Promise<boolean> {
    const texts = [...new Set([...this.texts(), ...lists.flat().map(({ text }) => text)])].filter(
      (it) => !this.unproved.has(it),
    );
    const count = this.taken.length;
    if (texts.length === count) return false;
    const draft = new Draft(this.source, this.hooks, texts);
    for (const list of lists) {
      for (const candidate of list) {
        const { text, tree, rule } = candidate;
        if (this.isOutOfTime() || this.meterAt(place).costOf(tree) <= rule.cost) break;
        if (this.unproved.has(text) || this.texts().includes(text)) continue;
        const target = draft.targetWith([...this.texts(), text]);
        const [before, after] = [this.meterAt(place), new Meter(place(target), this.records)];
        const related = this.taken.filter((it) => it.place === place).map((it) => it.tree);
        if (after.costOf(tree) >= before.costOf(tree) || isWorse(after, before, [...candidate.instances, ...related]))
          continue;
        const saving = weigh?.(candidate, this.target, target);
        if (saving !== undefined && saving <= 0) continue;
        if (!(await draft.isProved(text, this.oracle))) {
          this.unproved.add(text);
          continue;
        }
        this.taken.push({ ...candidate, place, costs: [before.costOf(tree), after.costOf(tree)], saving });
        [this.target, this.meters] = [target, new Map([[place, after]])];
        break;
      }
    }
    return this.taken.length > count;
  }

  /** Drops the rules that later ones have made needless, and those that `check` would blame. */
  prune(): void {
    if (this.taken.length === 0) return;
    const draft = new Draft(this.source, this.hooks, this.texts());
    const blamed = draft.atFault();
    this.use(
      draft,
      this.taken.filter(({ text }) => !blamed.includes(text)),
    );
    for (const rule of this.taken) {
      const others = this.taken.filter((it) => it !== rule);
      const without = new Meter(rule.place(draft.targetWith(others.map(({ text }) => text))), this.records);
      if (!isWorse(without, this.meterAt(rule.place), [rule.tree, ...rule.instances])) this.use(draft, others);
    }
  }

  private use(draft: Draft, taken: Taken[]): void {
    this.taken = taken;
    [this.target, this.meters] = [draft.targetWith(this.texts()), new Map<Place, Meter>()];
  }

  private texts(): string[] {
    return this.taken.map(({ text }) => text);
  }
}

function isWorse(meter: Meter, other: Meter, trees: readonly Tree[]): boolean {
  return trees.some((tree) => meter.costOf(tree) > other.costOf(tree));
}
