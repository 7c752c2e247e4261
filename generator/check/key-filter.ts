/**
 * Tells most rules that nothing can hide them, without a walk through the decision tree. A rule that asks for one key
 * hides only rules that admit that key, and a Bloom filter of each rule's keys shows that in two words.
 */
import type { RuleTable } from "../../runtime/match/tables.js";

/** Not banks: those that a rule admits need not be among its checks. */
const KEYED = ["def", "type", "key", "value"];
const WORD_BITS = 30;

export class KeyFilter {
  /** Two words for each rule. */
  private readonly admitted: Int32Array;
  /** By root, in threes: a rule, and the two words of the keys that it insists on. */
  private readonly byRoot = new Map<string, number[]>();

  constructor(private readonly table: RuleTable) {
    const bits = new Map<string, number>();
    const masks = table.checks.map((check) => {
      const keys = KEYED.includes(check[0]) ? (check[2] as readonly string[]) : [];
      const words = [0, 0];
      for (const key of keys) {
        const name = `${check[0]} ${check[1]} ${key}`;
        const bit = bits.get(name) ?? bits.size;
        bits.set(name, bit);
        words[bit & 1] |= 1 << ((bit >> 1) % WORD_BITS);
      }
      return { low: words[0], high: words[1], insists: keys.length === 1 };
    });
    this.admitted = new Int32Array(2 * table.rules.length);
    table.rules.forEach(({ roots, checks }, rule) => {
      let low = 0;
      let high = 0;
      for (let i = 0; i < checks.length; i++) {
        const mask = masks[checks[i]];
        this.admitted[2 * rule] |= mask.low;
        this.admitted[2 * rule + 1] |= mask.high;
        if (!mask.insists) continue;
        low |= mask.low;
        high |= mask.high;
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
