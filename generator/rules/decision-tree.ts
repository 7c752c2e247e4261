/**
 * Turns rules, best first, into a decision tree that picks the same rule as trying them in turn. The best rule's next
 * check becomes a row, shared by every later rule that makes it too and cannot match together with one that it overtakes.
 */
import { startName, type Check, type RuleRow, type TreeRow } from "../../runtime/engine/index.js";
import { entryOf } from "../../runtime/mir/index.js";
import { subjectOf } from "./check-pool.js";

/** A rule overtakes at most this many others, which keeps the construction near linear. */
const MAX_OVERTAKEN = 24;

interface CheckInfo {
  readonly id: number;
  /** Checks that ask the same question have the same subject. */
  readonly subject: number;
  readonly keys: readonly string[] | null;
  /** Whether it can be a switch. */
  readonly isKeyed: boolean;
  readonly reads: number;
  /** The slot that may be read only after it, or -1. */
  readonly guards: number;
}

interface Candidate {
  readonly rule: number;
  readonly remaining: readonly CheckInfo[];
}

export function buildDecisionTree(
  checks: readonly Check[],
  rules: readonly RuleRow[],
): { tree: TreeRow[]; starts: [string, number][] } {
  const subjects = new Map<string, number>();
  const infos = checks.map((check, id): CheckInfo => {
    const isKeyed = "keys" in check;
    const [name, keys] = questionOf(check) ?? [String(id), null];
    return {
      id,
      subject: entryOf(subjects, name, () => subjects.size),
      keys,
      isKeyed,
      reads: isKeyed ? check.operand.slot : -1,
      guards: check.kind === "def" || check.kind === "count" || check.kind === "partner" ? check.slot : -1,
    };
  });
  const byRoot = new Map<string, Candidate[]>();
  rules.forEach((row, rule) => {
    const candidate = { rule, remaining: row.checks.map((id) => infos[id]) };
    const hasPartner = checks[row.checks[0]]?.kind === "partner";
    for (const opcode of row.roots.length > 0 ? row.roots : [undefined]) {
      const root = startName(opcode, hasPartner);
      if (!byRoot.get(root)?.push(candidate)) byRoot.set(root, [candidate]);
    }
  });
  const builder = new TreeBuilder();
  const starts = [...byRoot].map(([root, candidates]): [string, number] => [root, builder.build(candidates, -1)]);
  return { tree: builder.rows, starts };
}

/** What a check asks, and the answers that it accepts. Two that accept no answer in common cannot both hold. */
function questionOf(check: Check): [subject: string, keys: readonly string[] | null] | undefined {
  if ("keys" in check) return [subjectOf(check), check.keys];
  if (check.kind === "count")
    return [`count ${check.slot}`, check.isOpen ? null : [`${check.operands} ${check.results}`]];
  const [value, wanted] = check.kind === "test" && check.test.kind === "isEq" ? check.test.args : [];
  return wanted?.kind === "int" ? [JSON.stringify(value), [String(wanted.value)]] : undefined;
}

class TreeBuilder {
  readonly rows: TreeRow[] = [];
  private readonly byText = new Map<string, number>();
  /** The last row of each chain, and by a chain's row the latest that was put before it. */
  private readonly ends = new Map<string, number>();
  private readonly chained: number[] = [];

  /** `otherwise` is the row to go on with when none of the candidates matches. */
  build(candidates: readonly Candidate[], otherwise: number): number {
    if (candidates.length === 1) return this.buildChain(candidates[0], otherwise);
    const groups: (readonly Candidate[])[] = [];
    // `waiting` is reversed, so that taking from its front is cheap.
    for (const waiting = candidates.toReversed(); waiting.length > 0;) groups.push(takeGroup(waiting));
    let next = otherwise;
    for (let i = groups.length - 1; i >= 0; i--) next = this.buildGroup(groups[i], next);
    return next;
  }

  /** Most rows belong to one rule alone. */
  private buildChain({ rule, remaining }: Candidate, otherwise: number): number {
    let next = entryOf(this.ends, `${rule} ${otherwise}`, () => this.rows.push(["rule", rule, otherwise]) - 1);
    for (let i = remaining.length - 1; i >= 0; i--) {
      const { id, keys, isKeyed } = remaining[i];
      const known = this.chained[next];
      if (known !== undefined && this.rows[known][1] === id) {
        next = known;
        continue;
      }
      const row: TreeRow =
        isKeyed && keys ? ["switch", id, keys.map((key) => [key, next]), otherwise] : ["test", id, next, otherwise];
      next = this.chained[next] = this.rows.push(row) - 1;
    }
    return next;
  }

  private buildGroup(group: readonly Candidate[], otherwise: number): number {
    if (group.length === 1) return this.buildChain(group[0], otherwise);
    const check = group[0].remaining[0];
    if (!check.isKeyed) {
      const rest = group.map((candidate) => without(candidate, check));
      return this.add(["test", check.id, this.build(rest, otherwise), otherwise]);
    }
    const cases = new Map<string, Candidate[]>();
    for (const candidate of group) {
      const own = checkOn(candidate.remaining, check.subject) as CheckInfo;
      const rest = without(candidate, own);
      for (const key of own.keys ?? []) if (!cases.get(key)?.push(rest)) cases.set(key, [rest]);
    }
    // Keys that lead to the same rules share one subtree.
    const built = new Map<string, number>();
    const rows = [...cases].map(([key, candidates]) => {
      const rules = candidates.map(({ rule }) => rule).join();
      return [key, entryOf(built, rules, () => this.build(candidates, otherwise))] as const;
    });
    return this.add(["switch", check.id, rows, otherwise]);
  }

  private add(row: TreeRow): number {
    return entryOf(this.byText, row.join(), () => this.rows.push(row) - 1);
  }
}

/** Takes the best candidate, and those that can share its next check. */
function takeGroup(waiting: Candidate[]): Candidate[] {
  const group = [waiting.pop() as Candidate];
  const check = group[0].remaining.at(0);
  const overtaken: Candidate[] = [];
  while (check && waiting.length > 0 && overtaken.length <= MAX_OVERTAKEN) {
    const candidate = waiting.pop() as Candidate;
    const joins = canMakeNow(candidate, check) && overtaken.every((other) => areExclusive(candidate, other));
    (joins ? group : overtaken).push(candidate);
  }
  for (let i = overtaken.length - 1; i >= 0; i--) waiting.push(overtaken[i]);
  return group;
}

/** A keyed check can be made early once its slot is filled. Any other may rely on all the checks before it. */
function canMakeNow({ remaining }: Candidate, check: CheckInfo): boolean {
  if (!check.isKeyed) return remaining[0] === check;
  return (
    remaining.find((own) => own.subject === check.subject || own.guards === check.reads)?.subject === check.subject
  );
}

function areExclusive({ remaining }: Candidate, other: Candidate): boolean {
  return remaining.some(
    ({ subject, keys }) => keys && checkOn(other.remaining, subject)?.keys?.every((key) => !keys.includes(key)),
  );
}

function checkOn(checks: readonly CheckInfo[], subject: number): CheckInfo | undefined {
  return checks.find((check) => check.subject === subject);
}

function without({ rule, remaining }: Candidate, check: CheckInfo): Candidate {
  return { rule, remaining: remaining.toSpliced(remaining.indexOf(check), 1) };
}
