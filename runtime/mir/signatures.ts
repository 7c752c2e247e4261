/**
 * What a pass has decided for instructions of one signature: a few numbers that describe an opcode and its operands.
 * A program has few signatures, and one flat look-up misses the processor's cache less than a walk through linked tables.
 */

/** What `get` gives for a signature that is not held. */
export const UNKNOWN = -1;

const enum Table {
  EntryBits = 2,
  PlaceBits = 10,
  Size = 1 << (PlaceBits + EntryBits),
  Full = 3 << (PlaceBits - 2),
}

/** A hash table with linear probing, which starts afresh when it is three quarters full. */
export class SignatureCache {
  private readonly entries = new Int32Array(Table.Size).fill(UNKNOWN);
  private count = 0;
  /** Where the signature that `get` last missed would go. */
  private vacancy = 0;

  /** `a` must not be negative. */
  get(a: number, b: number, c: number): number {
    const { entries } = this;
    const hash = Math.imul(a ^ Math.imul(b ^ Math.imul(c | 0, 0x27d4eb2f), 0x05ebca6b), 0x2545f491);
    for (let at = (hash >>> (32 - Table.PlaceBits)) << Table.EntryBits; ; at = (at + (1 << Table.EntryBits)) & (Table.Size - 1)) {
      const held = entries[at];
      if (((held ^ a) | (entries[at + 1] ^ b) | (entries[at + 2] ^ c)) === 0) return entries[at + 3];
      if (held < 0) {
        this.vacancy = at;
        return UNKNOWN;
      }
    }
  }

  /** Returns `decision`, which must not be negative. */
  set(a: number, b: number, c: number, decision: number): number {
    const { entries } = this;
    if (++this.count > Table.Full) {
      entries.fill(UNKNOWN);
      this.count = 1;
    }
    if (this.get(a, b, c) !== UNKNOWN) return decision;
    const at = this.vacancy;
    entries[at] = a;
    entries[at + 1] = b;
    entries[at + 2] = c;
    entries[at + 3] = decision;
    return decision;
  }
}
