/**
 * What a pass has decided for instructions of one signature: an opcode and three numbers that describe its operands.
 * A program has few signatures, and one flat look-up misses the processor's cache less than a walk through linked tables.
 */

/** What `get` gives for a signature that is not held. */
export const UNKNOWN = -1;

const ENTRY_SIZE = 5;
const PLACE_BITS = 11;
const PLACES = 1 << PLACE_BITS;

/** A hash table with linear probing, which starts afresh when it is half full. */
export class SignatureCache {
  private readonly entries = new Int32Array(ENTRY_SIZE * PLACES).fill(UNKNOWN);
  private count = 0;

  get(opcode: number, a: number, b: number, c: number): number {
    return this.entries[this.find(opcode, a, b, c) + 4];
  }

  /** Returns `decision`, which must not be negative. */
  set(opcode: number, a: number, b: number, c: number, decision: number): number {
    if (++this.count > PLACES / 2) {
      this.entries.fill(UNKNOWN);
      this.count = 1;
    }
    this.entries.set([opcode, a, b, c, decision], this.find(opcode, a, b, c));
    return decision;
  }

  /** Where the signature is, or would go. */
  private find(opcode: number, a: number, b: number, c: number): number {
    const { entries } = this;
    const mixed = opcode ^ Math.imul(a, 0x1e3779b1) ^ Math.imul(b, 0x05ebca6b) ^ Math.imul(c, 0x27d4eb2f);
    for (let place = Math.imul(mixed, 0x2545f491) >>> (32 - PLACE_BITS); ; place = (place + 1) & (PLACES - 1)) {
      const at = place * ENTRY_SIZE;
      const held = entries[at];
      if (((held ^ opcode) | (entries[at + 1] ^ a) | (entries[at + 2] ^ b) | (entries[at + 3] ^ c)) === 0) return at;
      if (held === UNKNOWN) return at;
    }
  }
}
