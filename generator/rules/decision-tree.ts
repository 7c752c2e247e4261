/**
 * Turns rules, best first, into a decision tree that picks the same rule as trying them in turn. The best rule's next
 * check becomes a row, shared by every later rule that makes it too and cannot match together with one that it overtakes.
 */
import { slotOfRef, type Check, type KeyedCheck, type RuleRow, type TreeRow } from "../../runtime/match/tables.js";

/** A rule overtakes at most this many others, which keeps the construction near linear. */
const MAX_OVERTAKEN = 24;
const KEYED = ["def", "type", "bank", "key", "value"];

interface CheckInfo {
  readonly id: number;
  /** Checks that differ only in their keys, or counts of one instruction, have the same subject. */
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
    const isKeyed = KEYED.includes(check[0]);
    const name = isKeyed || check[0] === "count" ? `${check[0]} ${check[1]}` : String(id);
    if (!subjects.has(name)) subjects.set(name, subjects.size);
    const exactCount = check[0] === "count" && check[2] >= 0 ? [`${check[2]} ${check[3]}`] : null;
    return {
      id,
      subject: subjects.get(name) as number,
      keys: isKeyed ? (check as KeyedCheck)[2] : exactCount,
      isKeyed,
      reads: isKeyed ? slotOfRef(check[1] as number) : -1,
      guards: check[0] === "def" ? check[3] : check[0] === "count" ? check[1] : -1,
    };
  });
  const byRoot = new Map<string, Candidate[]>();
  rules.forEach((row, rule) => {
    const candidate = { rule, remaining: row.checks.map((id) => infos[id]) };
    for (const root of row.roots.length > 0 ? row.roots : [""]) {
      if (!byRoot.get(root)?.push(candidate)) byRoot.set(root, [candidate]);
    }
  });
  const builder = new TreeBuilder();
  const starts = [...byRoot].map(([root, candidates]): [string, number] => [root, builder.build(candidates, -1)]);
  return { tree: builder.rows, starts };
}

class TreeBuilder {
  readonly rows: TreeRow[] = [];
  private readonly known = new Map<string, number>();

  /** `otherwise` is the row to go on with when none of the candidates matches. */
  build(candidates: readonly Candidate[], otherwise: number): number {
    const groups: (readonly Candidate[])[] = [];
    // `waiting` is reversed, so that taking from its front is cheap.
    for (const waiting = candidates.toReversed(); waiting.length > 0;) groups.push(takeGroup(waiting));
    return groups.reduceRight((next, group) => this.buildGroup(group, next), otherwise);
  }

  private buildGroup(group: readonly Candidate[], otherwise: number): number {
    const [check] = group[0].remaining;
    if (!check) return this.add(["rule", group[0].rule, otherwise]);
    if (!check.isKeyed) {
      const rest = group.map(({ rule, remaining }) => ({
        rule,
        remaining: remaining.filter((other) => other !== check),
      }));
      return this.add(["test", check.id, this.build(rest, otherwise), otherwise]);
    }
    const cases = new Map<string, Candidate[]>();
    for (const { rule, remaining } of group) {
      const own = remaining.find(({ subject }) => subject === check.subject) as CheckInfo;
      const rest = { rule, remaining: remaining.filter((other) => other !== own) };
      for (const key of own.keys ?? []) if (!cases.get(key)?.push(rest)) cases.set(key, [rest]);
    }
    // Keys that lead to the same rules share one subtree.
    const built = new Map<string, number>();
    const rows = [...cases].map(([key, candidates]) => {
      const rules = candidates.map(({ rule }) => rule).join();
      if (!built.has(rules)) built.set(rules, this.build(candidates, otherwise));
      return [key, built.get(rules) as number] as const;
    });
    return this.add(["switch", check.id, rows, otherwise]);
  }

  private add(row: TreeRow): number {
    const key = row[0] === "switch" ? row.join() : `${row[1]} ${row[2]} ${row[3]}`;
    let index = this.known.get(key);
    if (index === undefined) this.known.set(key, (index = this.rows.push(row) - 1));
    return index;
  }
}

/** Takes the best candidate, and those that can share its next check. */
function takeGroup(waiting: Candidate[]): Candidate[] {
  const group = [waiting.pop() as Candidate];
  const [check] = group[0].remaining;
  const overtaken: Candidate[] = [];
  while (check && waiting.length > 0 && overtaken.length <= MAX_OVERTAKEN) {
    const candidate = waiting.pop() as Candidate;
    const joins = canMakeNow(candidate, check) && overtaken.every((other) => areExclusive(candidate, other));
    (joins ? group : overtaken).push(candidate);
  }
  waiting.push(...overtaken.reverse());
  return group;
}

/** A keyed check can be made early once its slot is filled. Any other may rely on all the checks before it. */
function canMakeNow({ remaining }: Candidate, check: CheckInfo): boolean {
  if (!check.isKeyed) return remaining[0] === check;
  for (const own of remaining) {
    if (own.subject === check.subject) return true;
    if (own.guards === check.reads) return false;
  }
  return false;
}

function areExclusive(a: Candidate, b: Candidate): boolean {
  return a.remaining.some(({ subject, keys }) => {
    const others = keys && b.remaining.find((other) => other.subject === subject)?.keys;
    return others && !keys.some((key) => others.includes(key));
  });
}
