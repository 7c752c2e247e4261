/**
 * Tells most rules that nothing can hide them, without a walk through the decision tree. Each keyed check of a hider
 * must share a key with a check of the rule, and Bloom filters of two words show where one does not.
 */
import type { Check, RuleTable } from "../../../runtime/engine/index.js";
import { subjectOf } from "../../rules/check-pool.js";

const WORD_BITS = 30;

interface Mask {
  low: number;
  high: number;
}

function include(into: Mask, { low, high }: Mask): Mask {
  into.low |= low;
  into.high |= high;
  return into;
}

/** Not banks: those that a rule admits need not be among its checks. */
function keyNames(check: Check): string[] {
  return "keys" in check && check.kind !== "bank" ? check.keys.map((key) => `${subjectOf(check)} ${key}`) : [];
}

export class KeyFilter {
  /** Two words for each rule: the checks that share a key with one of its own. */
  private readonly admitted: Int32Array;
  /** By root, in threes: a rule, and the two words of its own checks. */
  private readonly byRoot = new Map<string, number[]>();

  constructor(private readonly table: RuleTable) {
    const names = table.checks.map(keyNames);
    const byKey = new Map<string, Mask>();
    const own = names.map((keys, id): Mask => {
      const bit = keys.length > 0 ? 1 << ((id >> 1) % WORD_BITS) : 0;
      const mask = id & 1 ? { low: 0, high: bit } : { low: bit, high: 0 };
      for (const key of keys) byKey.set(key, include(byKey.get(key) ?? { low: 0, high: 0 }, mask));
      return mask;
    });
    const overlapping = names.map((keys) =>
      keys.reduce((mask, key) => include(mask, byKey.get(key) as Mask), { low: 0, high: 0 }),
    );
    this.admitted = new Int32Array(2 * table.rules.length);
    table.rules.forEach(({ roots, checks }, rule) => {
      let low = 0;
      let high = 0;
      for (let i = 0; i < checks.length; i++) {
        low |= own[checks[i]].low;
        high |= own[checks[i]].high;
        this.admitted[2 * rule] |= overlapping[checks[i]].low;
        this.admitted[2 * rule + 1] |= overlapping[checks[i]].high;
      }
      for (const root of roots.length > 0 ? roots : [""])
        if (!this.byRoot.get(root)?.push(rule, low, high)) this.byRoot.set(root, [rule, low, high]);
    });
  }

  mayBeHidden(rule: number): boolean {
    const rivals = this.byRoot.get(this.table.rules[rule].roots[0] ?? "") as number[];
    const low = ~this.admitted[2 * rule];
    const high = ~this.admitted[2 * rule + 1];
    for (let at = 0; rivals[at] < rule; at += 3)
      if (((rivals[at + 1] & low) | (rivals[at + 2] & high)) === 0) return true;
    return false;
  }
}
