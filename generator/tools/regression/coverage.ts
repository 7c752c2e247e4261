/**
 * Counts how often each rule fires. The unit is a line of a `.td` file; the several rules that a `foreach` or a
 * multiclass makes of one line are its expansions, which lcov shows as branches.
 */
import { dirname, sep } from "node:path";
import type { Observer, RuleSource, TargetTables } from "../../../runtime/index.js";
import { entryOf } from "../../../runtime/mir/index.js";
import type { LoadedTarget } from "../load/load-target.js";
import { displayPath } from "../files/paths.js";

interface RuleLine {
  readonly path: string;
  readonly line: number;
  /** Such as "patterns". */
  readonly kind: string;
  /** How often each expansion fired, by its text. */
  readonly hits: Map<string, number>;
}

/** Which rules of one description the regression files have fired. */
export interface TargetCoverage {
  readonly description: string;
  /** The rules in the description's folder, but for installed packages. Thresholds apply to these. */
  readonly own: readonly RuleLine[];
  /** Those that it includes from elsewhere, such as the target-independent lowerings. */
  readonly included: readonly RuleLine[];
}

const KINDS: readonly (readonly [table: RegExp, kind: string])[] = [
  [/^select$/, "patterns"],
  [/^lower/, "lowerings"],
  [/^combine/, "combines"],
  [/^forms:/, "operand forms"],
];

function* rulesOf({ legalizer, banks, rules, flags }: TargetTables): Generator<[kind: string, source: RuleSource]> {
  for (const set of legalizer.ruleSets) for (const { source } of set.rules) yield ["legality rules", source];
  for (const { source } of banks.mappings) yield ["bank mappings", source];
  for (const { source } of flags ? [flags, ...flags.subsumptions, ...flags.shortcuts] : [])
    yield ["flag rules", source];
  for (const [name, table] of Object.entries(rules)) {
    for (const { source } of table.rules) yield [KINDS.find(([pattern]) => pattern.test(name))?.[1] ?? name, source];
  }
}

/** Lines with their hits, as JSON can hold them. */
export type Counts = readonly (Omit<RuleLine, "hits"> & {
  readonly description: string;
  readonly place: string;
  readonly hits: readonly (readonly [text: string, count: number])[];
})[];

export class Coverage {
  /** The descriptions that have been registered since the counts were last taken. */
  private readonly fresh = new Set<string>();
  private readonly byDescription = new Map<string, Map<string, RuleLine>>();
  private readonly observers = new WeakMap<LoadedTarget, Observer>();

  observerFor(loaded: LoadedTarget): Observer {
    let observer = this.observers.get(loaded);
    if (!observer) this.observers.set(loaded, (observer = this.register(loaded)));
    return observer;
  }

  get targets(): TargetCoverage[] {
    return [...this.byDescription].map(([description, byPlace]) => {
      const lines = [...byPlace.values()].sort((a, b) => a.path.localeCompare(b.path) || a.line - b.line);
      const folder = dirname(description) + sep;
      const isOwn = ({ path }: RuleLine): boolean =>
        path.startsWith(folder) && !path.slice(folder.length).split(sep).includes("node_modules");
      return { description, own: lines.filter(isOwn), included: lines.filter((line) => !isOwn(line)) };
    });
  }

  /** What is new since the last call, for `add`. Counting then starts again. */
  take(): Counts {
    const counts = [...this.byDescription].flatMap(([description, lines]) =>
      [...lines].flatMap(([place, line]) => {
        if (!this.fresh.has(description) && totalHits(line) === 0) return [];
        const hits = [...line.hits];
        for (const [text] of hits) line.hits.set(text, 0);
        return { ...line, description, place, hits };
      }),
    );
    this.fresh.clear();
    return counts;
  }

  add(counts: Counts): void {
    for (const { description, place, hits, ...line } of counts) {
      const lines = entryOf(this.byDescription, description, () => new Map<string, RuleLine>());
      const known = entryOf(lines, place, () => ({ ...line, hits: new Map<string, number>() })).hits;
      for (const [text, count] of hits) known.set(text, (known.get(text) ?? 0) + count);
    }
  }

  private register({ description, target, sourcePath }: LoadedTarget): Observer {
    const lines = this.byDescription.get(description) ?? new Map<string, RuleLine>();
    this.byDescription.set(description, lines);
    this.fresh.add(description);
    const paths = new Map<string, string>();
    const count = ({ file, line, text }: RuleSource, times: number): void => {
      const hits = lines.get(`${file}:${line}`)?.hits;
      hits?.set(text, (hits.get(text) ?? 0) + times);
    };
    for (const [kind, source] of rulesOf(target.tables)) {
      const { file, line } = source;
      const path = paths.get(file) ?? sourcePath(file);
      paths.set(file, path);
      if (!lines.has(`${file}:${line}`)) lines.set(`${file}:${line}`, { path, line, kind, hits: new Map() });
      count(source, 0);
    }
    return { ruleFired: ({ source }) => count(source, 1) };
  }
}

function totalHits({ hits }: RuleLine): number {
  return [...hits.values()].reduce((sum, count) => sum + count, 0);
}

export function percentFired(lines: readonly RuleLine[]): number {
  return lines.length === 0 ? 100 : (100 * lines.filter(totalHits).length) / lines.length;
}

function tally(lines: readonly RuleLine[]): string {
  const percent = Math.floor(percentFired(lines) * 10) / 10;
  return `${lines.filter(totalHits).length} of ${lines.length} (${percent}%)`;
}

export function formatCoverage({ description, own, included }: TargetCoverage): string {
  const expansions = own.flatMap(({ hits }) => [...hits.values()]);
  const never = own.filter((line) => totalHits(line) === 0);
  const lines = [
    ...never.map(({ path, line, hits }) => `${displayPath(path)}:${line}: never fired: ${[...hits.keys()][0]}`),
    `${displayPath(description)}: rules fired, by line: ${tally(own)}`,
    ...[...new Set(own.map(({ kind }) => kind))]
      .sort()
      .map((kind) => `  ${kind}: ${tally(own.filter((line) => line.kind === kind))}`),
    `  expansions of those lines: ${expansions.filter(Boolean).length} of ${expansions.length}`,
    ...(included.length > 0 ? [`  included from other folders, and not counted: ${tally(included)}`] : []),
  ];
  return `${lines.join("\n")}\n`;
}

function lcovRecord(path: string, lines: readonly RuleLine[]): string[] {
  const branches = lines.flatMap(({ line, hits }) =>
    hits.size > 1 ? [...hits.values()].map((count, index) => ({ row: `BRDA:${line},0,${index},${count}`, count })) : [],
  );
  return [
    `SF:${path}`,
    ...branches.map(({ row }) => row),
    `BRF:${branches.length}`,
    `BRH:${branches.filter(({ count }) => count > 0).length}`,
    ...lines.map((line) => `DA:${line.line},${totalHits(line)}`),
    `LF:${lines.length}`,
    `LH:${lines.filter(totalHits).length}`,
    "end_of_record",
  ];
}

/** A file that several targets include has a record for each, which lcov's readers add up. */
export function formatLcov(targets: readonly TargetCoverage[]): string {
  const rows = targets.flatMap(({ own, included }) => {
    const lines = [...own, ...included];
    const paths = [...new Set(lines.map(({ path }) => path))];
    return paths.flatMap((path) =>
      lcovRecord(
        displayPath(path),
        lines.filter((line) => line.path === path),
      ),
    );
  });
  return `${["TN:", ...rows].join("\n")}\n`;
}
