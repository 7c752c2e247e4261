/** Skips the rows of a decision tree that a subtarget decides, and those that lead only to rules that it lacks. */
import { compileCondition, dependencesOf } from "../expr/compile.js";
import type { Expr } from "../expr/expr.js";
import type { Subtarget } from "../../mir/index.js";
import type { RuleTable } from "./tables.js";

export class Pruner {
  private readonly resolved = new Map<number, number>();
  private readonly truths = new Map<number, boolean | undefined>();

  constructor(
    private readonly table: RuleTable,
    private readonly subtarget: Subtarget,
  ) {}

  /** The first row from `start` on that has anything to decide. */
  resolve(start: number): number {
    const passed: number[] = [];
    let row = start;
    for (let next; row >= 0 && (next = this.resolved.get(row) ?? this.skip(row)) !== row; row = next) passed.push(row);
    this.resolved.set(row, row);
    for (let i = 0; i < passed.length; i++) this.resolved.set(passed[i], row);
    return row;
  }

  /** Where a row goes on whatever the instruction; the row itself if that is not known. */
  private skip(index: number): number {
    const row = this.table.tree[index];
    if (row[0] === "rule") return index;
    const otherwise = row[3];
    if (row[0] === "switch") return row[2].every(([, next]) => this.leadsOnlyTo(next, otherwise)) ? otherwise : index;
    const truth = this.truthOf(row[1]);
    if (truth === false || this.leadsOnlyTo(row[2], otherwise)) return otherwise;
    return truth ? row[2] : index;
  }

  /** A subtree's failures all end at `exit`, so this looks no further than that. */
  private leadsOnlyTo(start: number, exit: number): boolean {
    for (let row = start, next; row !== exit; row = next) {
      if (row < 0 || this.resolved.get(row) === row) return false;
      next = this.skip(row);
      if (next !== row) continue;
      this.resolved.set(row, row);
      return false;
    }
    return true;
  }

  private truthOf(id: number): boolean | undefined {
    if (!this.truths.has(id)) {
      const check = this.table.checks[id];
      const test =
        check.kind === "test" && mayBeDecided(check.test, this.subtarget)
          ? compileCondition(check.test, this.subtarget)
          : undefined;
      this.truths.set(id, typeof test === "boolean" ? test : undefined);
    }
    return this.truths.get(id);
  }
}

/** Most tests are about the instruction alone, and compiling one only to learn that would be wasted. */
function mayBeDecided(test: Expr, { target }: Subtarget): boolean {
  const dependences = dependencesOf(test, target.operators);
  return dependences.has("subtarget") || !dependences.has("instruction");
}
