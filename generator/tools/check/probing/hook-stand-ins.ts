/**
 * `check` never runs a description's hooks: what one does to a sample says nothing of the next instruction. A hook that
 * matches or rewrites declines, and a test is answered both ways, so a verdict that holds every time hangs on no hook.
 */
import { imm, type Builder, type HookRow, type Operand } from "../../../../runtime/mir/index.js";

/** One piece of work is repeated for at most this many combinations of answers. */
const MAX_RUNS = 32;

export interface Run<Result> {
  readonly result: Result;
  /** The hooks that were asked, and could have answered otherwise. */
  readonly hooks: readonly string[];
}

export class HookStandIns {
  readonly hooks: Record<string, unknown>;
  private answers = new Map<string, boolean>();
  private asked = new Set<string>();

  constructor(private readonly rows: readonly HookRow[]) {
    this.hooks = Object.fromEntries(rows.map((row) => [row.name, this.standIn(row)]));
  }

  isTest(hook: string): boolean {
    return this.rows.some(({ name, type }) => name === hook && type === "TestHook");
  }

  /** Does `work` once for each way in which the tests that it meets can be answered. */
  everyWay<Result>(work: () => Result): Run<Result>[] {
    const outer = [this.answers, this.asked] as const;
    const runs: Run<Result>[] = [];
    for (const waiting = [[...this.answers]]; waiting.length > 0 && runs.length < MAX_RUNS;) {
      const given = waiting.pop() ?? [];
      [this.answers, this.asked] = [new Map(given), new Set()];
      runs.push({ result: work(), hooks: [...this.asked] });
      const all = [...this.answers];
      for (let i = given.length; i < all.length; i++) waiting.push([...all.slice(0, i), [all[i][0], true]]);
    }
    [this.answers, this.asked] = outer;
    return runs;
  }

  private standIn({ name, type }: HookRow): unknown {
    if (type === "OperandHook") return (_: Builder, operand?: Operand): Operand => operand ?? imm(0);
    return (): unknown => {
      this.asked.add(name);
      if (type !== "TestHook") return type === "ValueHook" ? 0n : null;
      if (!this.answers.has(name)) this.answers.set(name, false);
      return this.answers.get(name);
    };
  }
}
