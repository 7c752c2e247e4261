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

/** By label. */
type Costs = number[];
/** By neighbour: `costs[mine * theirLabels + theirs]`. It holds the transposed twin. Attempts share these costs. */
type Edges = Map<number, readonly number[]>;

class Graph {
  constructor(
    readonly own: Costs[] = [],
    readonly edges: Edges[] = [],
  ) {}

  copy(): Graph {
    return new Graph(
      this.own.map((costs) => costs.slice()),
      this.edges.map((map) => new Map(map)),
    );
  }

  connect(a: number, b: number, cost: (i: number, j: number) => number): void {
    const { own, edges } = this;
    const rows = own[a].length;
    const columns = own[b].length;
    const former = edges[a].get(b);
    const forward: number[] = [];
    const backward: number[] = [];
    for (let i = 0; i < rows; i++) {
      for (let j = 0; j < columns; j++) forward.push((former?.[i * columns + j] ?? 0) + cost(i, j));
    }
    for (let j = 0; j < columns; j++) for (let i = 0; i < rows; i++) backward.push(forward[i * columns + j]);
    edges[a].set(b, forward);
    edges[b].set(a, backward);
  }

  /** Charges the one or two neighbours for the best that this node can do, given their labels. */
  fold(node: number): void {
    const { own } = this;
    const mine = own[node];
    const [first, second] = this.edges[node];
    if (!first) return;
    const [a, toA] = first;
    const least = (i: number, j: number): number => {
      let best = Infinity;
      for (let label = 0; label < mine.length; label++) {
        const withB = second ? second[1][label * own[second[0]].length + j] : 0;
        best = Math.min(best, mine[label] + toA[label * own[a].length + i] + withB);
      }
      return best;
    };
    if (second) this.connect(a, second[0], least);
    else for (let i = 0; i < own[a].length; i++) own[a][i] += least(i, 0);
  }

  /** The label that looks best from here. */
  guess(node: number): number {
    const totals = this.own[node].slice();
    for (const [other, costs] of this.edges[node]) {
      const theirs = this.own[other];
      for (let label = 0; label < totals.length; label++) {
        let best = Infinity;
        for (let j = 0; j < theirs.length; j++) best = Math.min(best, theirs[j] + costs[label * theirs.length + j]);
        totals[label] += best;
      }
    }
    return cheapest(totals);
  }

  /** Charges the neighbours for a node's label. */
  fix(node: number, label: number): void {
    for (const [other, costs] of this.edges[node]) {
      const theirs = this.own[other];
      for (let j = 0; j < theirs.length; j++) theirs[j] += costs[label * theirs.length + j];
    }
  }

  bestGiven(node: number, labels: readonly number[]): number {
    const totals = this.own[node].slice();
    this.edges[node].forEach((costs, other) => {
      const columns = this.own[other].length;
      for (let label = 0; label < totals.length; label++) totals[label] += costs[label * columns + labels[other]];
    });
    return cheapest(totals);
  }

  total(labels: readonly number[]): number {
    let sum = 0;
    labels.forEach((label, node) => {
      sum += this.own[node][label];
      this.edges[node].forEach((costs, other) => {
        if (other > node) sum += costs[label * this.own[other].length + labels[other]];
      });
    });
    return sum;
  }
}

function cheapest(costs: Costs): number {
  let best = 0;
  for (let label = 1; label < costs.length; label++) if (costs[label] < costs[best]) best = label;
  return best;
}

export class Labelling {
  private readonly graph = new Graph();

  addNode(costs: readonly number[]): number {
    this.graph.edges.push(new Map());
    return this.graph.own.push(costs.slice()) - 1;
  }

  addCost(node: number, cost: (label: number) => number): void {
    const own = this.graph.own[node];
    for (let label = 0; label < own.length; label++) own[label] += cost(label);
  }

  addEdge(a: number, b: number, cost: (labelOfA: number, labelOfB: number) => number): void {
    if (a === b) this.addCost(a, (label) => cost(label, label));
    else this.graph.connect(a, b, cost);
  }

  /** Among equal choices the lowest label wins. */
  solve(): number[] {
    const { graph } = this;
    const forced = new Map<number, number>();
    const first = this.attempt(forced);
    let best = first.labels;
    let least: number | undefined;
    for (const node of first.guessed.slice(0, RECONSIDERED_GUESSES)) {
      for (let label = 0; label < graph.own[node].length; label++) {
        if (label === best[node]) continue;
        const { labels } = this.attempt(new Map([...forced, [node, label]]));
        const total = graph.total(labels);
        if (total < (least ??= graph.total(best))) [best, least] = [labels, total];
      }
      forced.set(node, best[node]);
    }
    return best;
  }

  /** `forced` settles the guesses for some nodes. */
  private attempt(forced: ReadonlyMap<number, number>): { labels: number[]; guessed: number[] } {
    const graph = this.graph.copy();
    const { edges } = graph;
    const labels = new Array<number>(edges.length).fill(-1);
    const removed: number[] = [];
    const isRemoved = new Uint8Array(edges.length);
    const easy: number[] = [];
    const hard: number[] = [];
    for (let node = 0; node < edges.length; node++) (edges[node].size <= 2 ? easy : hard).push(node);
    hard.sort((a, b) => edges[a].size - edges[b].size);
    const guessed: number[] = [];
    for (let node = easy.pop() ?? hard.pop(); node !== undefined; node = easy.pop() ?? hard.pop()) {
      if (isRemoved[node]) continue;
      isRemoved[node] = 1;
      if (edges[node].size > 2) {
        guessed.push(node);
        graph.fix(node, (labels[node] = forced.get(node) ?? graph.guess(node)));
      } else {
        graph.fold(node);
        removed.push(node);
      }
      for (const neighbour of edges[node].keys()) {
        edges[neighbour].delete(node);
        if (edges[neighbour].size <= 2) easy.push(neighbour);
      }
    }
    for (const node of removed.reverse()) labels[node] = graph.bestGiven(node, labels);
    for (let round = 0; guessed.length > 0 && round < POLISHING_ROUNDS; round++) if (!this.polish(labels)) break;
    return { labels, guessed };
  }

  /** Returns whether a label changed. */
  private polish(labels: number[]): boolean {
    let hasChanged = false;
    for (let node = 0; node < labels.length; node++) {
      const label = this.graph.bestGiven(node, labels);
      hasChanged ||= label !== labels[node];
      labels[node] = label;
    }
    return hasChanged;
  }
}
