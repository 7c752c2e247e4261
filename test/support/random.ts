import fc from "fast-check";

/** A small seeded generator (mulberry32): the same seed gives the same test on every machine. */
export class Random {
  private state = 0;
  private drawn = 0;

  /** The `fractions` come first. When a property test shrinks them, what is drawn gets simpler. */
  constructor(
    seed: string | number,
    private readonly fractions: readonly number[] = [],
  ) {
    for (const letter of String(seed)) this.state = Math.imul(this.state ^ letter.charCodeAt(0), 0x01000193) + 1;
  }

  /** In 0..1, 1 excluded. */
  fraction(): number {
    if (this.drawn < this.fractions.length) return this.fractions[this.drawn++];
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  below(bound: number): number {
    return Math.floor(this.fraction() * bound);
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  bits(width: number): bigint {
    let value = 0n;
    for (let done = 0; done < width; done += 32) value = (value << 32n) | BigInt(this.below(2 ** 32));
    return BigInt.asUintN(width, value);
  }
}

/** Runs a property on `runs` generators. One that fails is shrunk to low draws, which give small and plain inputs. */
export function forAll(seed: number, runs: number, property: (random: Random) => void): void {
  const fractions = fc.array(
    fc.noBias(fc.nat(0xffff)).map((n) => n / 0x10000),
    { minLength: 48, maxLength: 48 },
  );
  const holds = fc.property(fractions, fc.noShrink(fc.nat()), (first, rest) => void property(new Random(rest, first)));
  fc.assert(holds, { seed, numRuns: runs, includeErrorInReport: true });
}
