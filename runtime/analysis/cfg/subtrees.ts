/** Tells in constant time whether one node of a tree lies under another. */
export class Subtrees {
  /** A subtree is the interval from `start` of length `size`. */
  private readonly start: Int32Array;
  private readonly size: Int32Array;

  /** Node 0 is the root, and every other comes after its parent. */
  constructor(parents: Int32Array) {
    const count = parents.length;
    this.size = new Int32Array(count).fill(1);
    this.start = new Int32Array(count);
    const free = new Int32Array(count).fill(1);
    for (let i = count - 1; i > 0; i--) this.size[parents[i]] += this.size[i];
    for (let i = 1; i < count; i++) {
      this.start[i] = this.start[parents[i]] + free[parents[i]];
      free[parents[i]] += this.size[i];
    }
  }

  /** A node holds itself. */
  holds(above: number, below: number): boolean {
    return this.start[above] <= this.start[below] && this.start[below] < this.start[above] + this.size[above];
  }
}
