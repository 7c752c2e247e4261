/**
 * Gives each node of a graph a label, so that the sum of the nodes' and the edges' costs is least: a partitioned
 * Boolean quadratic problem. A node with at most two neighbours is folded into them, which loses nothing. Only when no
 * such node is left is one fixed by its best local choice. So the result is exact for series-parallel graphs, and the
 * time is linear but for a sort.
 */

/** How many rounds of single-node improvement follow a guess. */
const POLISHING_ROUNDS = 4;
/** For how many of the first guesses the other labels are tried too. */
const RECONSIDERED_GUESSES = 2;

/** `costs[mine * theirLabels + theirs]`; the neighbour holds the transposed twin. */
type Edges = Map<number, Float64Array>;

export class Labelling {
  private readonly own: Float64Array[] = [];
  private readonly edges: Edges[] = [];

  addNode(costs: readonly number[]): number {
    this.edges.push(new Map());
    return this.own.push(Float64Array.from(costs)) - 1;
  }

  addCost(node: number, cost: (label: number) => number): void {
    this.own[node].forEach((_, label, all) => (all[label] += cost(label)));
  }

  addEdge(a: number, b: number, cost: (labelOfA: number, labelOfB: number) => number): void {
    if (a === b) this.addCost(a, (label) => cost(label, label));
    else connect(this.own, this.edges, a, b, cost);
  }

  /** Among equal choices the lowest label wins. */
  solve(): number[] {
    const forced = new Map<number, number>();
    const first = this.attempt(forced);
    let best = first.labels;
    for (const node of first.guessed.slice(0, RECONSIDERED_GUESSES)) {
      this.own[node].forEach((_, label) => {
        if (label === best[node]) return;
        const { labels } = this.attempt(new Map([...forced, [node, label]]));
        if (this.total(labels) < this.total(best)) best = labels;
      });
      forced.set(node, best[node]);
    }
    return best;
  }

  private total(labels: readonly number[]): number {
    let sum = 0;
    labels.forEach((label, node) => {
      sum += this.own[node][label];
      for (const [other, costs] of this.edges[node]) {
        if (other > node) sum += costs[label * this.own[other].length + labels[other]];
      }
    });
    return sum;
  }

  /** `forced` settles the guesses for some nodes. */
  private attempt(forced: ReadonlyMap<number, number>): { labels: number[]; guessed: number[] } {
    const own = this.own.map((costs) => costs.slice());
    const edges = this.edges.map((map) => new Map([...map].map(([node, costs]) => [node, costs.slice()])));
    const labels = new Array<number>(own.length).fill(-1);
    const removed: number[] = [];
    const isRemoved = new Uint8Array(own.length);
    const easy = [...own.keys()].filter((node) => edges[node].size <= 2);
    const hard = [...own.keys()].filter((node) => edges[node].size > 2).sort((a, b) => edges[a].size - edges[b].size);
    const guessed: number[] = [];
    for (let node = easy.pop() ?? hard.pop(); node !== undefined; node = easy.pop() ?? hard.pop()) {
      if (isRemoved[node]) continue;
      isRemoved[node] = 1;
      if (edges[node].size > 2) {
        guessed.push(node);
        labels[node] = fix(own, edges, node, forced.get(node) ?? guess(own, edges, node));
      } else {
        fold(own, edges, node);
        removed.push(node);
      }
      for (const neighbour of edges[node].keys()) {
        edges[neighbour].delete(node);
        if (edges[neighbour].size <= 2) easy.push(neighbour);
      }
    }
    for (const node of removed.reverse()) labels[node] = bestGiven(own, edges, node, labels);
    for (let round = 0; guessed.length > 0 && round < POLISHING_ROUNDS; round++) {
      labels.forEach((_, node) => (labels[node] = bestGiven(this.own, this.edges, node, labels)));
    }
    return { labels, guessed };
  }
}

function connect(
  own: Float64Array[],
  edges: Edges[],
  a: number,
  b: number,
  cost: (i: number, j: number) => number,
): void {
  const [rows, columns] = [own[a].length, own[b].length];
  const forward = edges[a].get(b) ?? new Float64Array(rows * columns);
  const backward = edges[b].get(a) ?? new Float64Array(rows * columns);
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++) backward[j * rows + i] = forward[i * columns + j] += cost(i, j);
  }
  edges[a].set(b, forward);
  edges[b].set(a, backward);
}

function cheapest(count: number, cost: (label: number) => number): { label: number; cost: number } {
  const best = { label: 0, cost: cost(0) };
  for (let label = 1; label < count; label++) {
    const candidate = cost(label);
    if (candidate < best.cost) [best.label, best.cost] = [label, candidate];
  }
  return best;
}

/** Charges the one or two neighbours for the best that this node can do, given their labels. */
function fold(own: Float64Array[], edges: Edges[], node: number): void {
  const mine = own[node];
  const [first, second] = edges[node];
  if (!first) return;
  const [a, toA] = first;
  const withA = (label: number, i: number): number => mine[label] + toA[label * own[a].length + i];
  if (!second) {
    own[a].forEach((_, i, all) => (all[i] += cheapest(mine.length, (label) => withA(label, i)).cost));
    return;
  }
  const [b, toB] = second;
  connect(
    own,
    edges,
    a,
    b,
    (i, j) => cheapest(mine.length, (label) => withA(label, i) + toB[label * own[b].length + j]).cost,
  );
}

/** The label that looks best from here. */
function guess(own: Float64Array[], edges: Edges[], node: number): number {
  return cheapest(own[node].length, (candidate) => {
    let total = own[node][candidate];
    for (const [other, costs] of edges[node]) {
      const theirs = own[other];
      total += cheapest(theirs.length, (j) => theirs[j] + costs[candidate * theirs.length + j]).cost;
    }
    return total;
  }).label;
}

/** Charges the neighbours for a node's label. */
function fix(own: Float64Array[], edges: Edges[], node: number, label: number): number {
  for (const [other, costs] of edges[node])
    own[other].forEach((_, j, all) => (all[j] += costs[label * all.length + j]));
  return label;
}

function bestGiven(own: Float64Array[], edges: Edges[], node: number, labels: readonly number[]): number {
  return cheapest(own[node].length, (label) => {
    let total = own[node][label];
    for (const [other, costs] of edges[node]) total += costs[label * own[other].length + labels[other]];
    return total;
  }).label;
}
