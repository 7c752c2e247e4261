/** Walks a tree of choices depth first, by running the code that makes them again for each leaf. */
import { inapplicable } from "../semantics/obstacles.js";

interface Point {
  index: number;
  readonly count: number;
  readonly needsOne: boolean;
  hasSucceeded: boolean;
}

export class ChoicePath {
  private readonly path: Point[] = [];
  private depth = 0;

  /** Makes the choices that `made` listed. */
  static replaying(indices: readonly number[]): ChoicePath {
    const choices = new ChoicePath();
    choices.path.push(...indices.map((index) => ({ index, count: 0, needsOne: false, hasSucceeded: false })));
    return choices;
  }

  get made(): number[] {
    return this.path.slice(0, this.depth).map(({ index }) => index);
  }

  /** Leaves out the other options of all but the first `count` choices. */
  forgetAfter(count: number): void {
    this.path.length = count;
  }

  /** Every option gets its turn. */
  each<Option>(options: readonly Option[]): Option {
    return this.pick(options, false);
  }

  /** The options get their turn until one has led to an instance. */
  some<Option>(options: readonly Option[]): Option {
    return this.pick(options, true);
  }

  /** How many choices have been made. */
  get position(): number {
    return this.depth;
  }

  /** Keeps what `some` chose at this position, whatever comes of it. */
  keep(position: number): void {
    this.path[position].hasSucceeded = true;
  }

  /** Moves to the next leaf; false if there is none. */
  advance(hasSucceeded: boolean): boolean {
    const { path } = this;
    if (hasSucceeded) for (const point of path) point.hasSucceeded = true;
    this.depth = 0;
    for (let last = path.at(-1); last; path.pop(), last = path.at(-1)) {
      if (!(last.needsOne && last.hasSucceeded) && ++last.index < last.count) return true;
    }
    return false;
  }

  private pick<Option>(options: readonly Option[], needsOne: boolean): Option {
    if (options.length <= 1) return options.length === 1 ? options[0] : inapplicable();
    const point = (this.path[this.depth++] ??= { index: 0, count: options.length, needsOne, hasSucceeded: false });
    return options[point.index];
  }
}
