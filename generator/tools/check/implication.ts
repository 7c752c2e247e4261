/** What follows from some conditions. An answer of "no" means only that it could not be shown. */
import { conjunctsOf, type Expr, type HookCall, type Operation } from "../../../runtime/engine/index.js";
import { remembered, type MachineTables } from "../../../runtime/mir/index.js";

type Features = MachineTables["features"];

/** Beyond any constant or size that a rule can name. */
const FAR = 1n << 4096n;

/** The integers from `low` to `high`, and of those only `members` if it is given. */
interface Range {
  readonly low: bigint;
  readonly high: bigint;
  readonly members?: readonly bigint[];
}

/** Every expression of one kind in any part of the tables. */
export function expressionsIn<Kind extends Expr["kind"]>(
  tables: unknown,
  kind: Kind,
  found: (Expr & { kind: Kind })[] = [],
): (Expr & { kind: Kind })[] {
  if (typeof tables !== "object" || tables === null) return found;
  if ("kind" in tables && tables.kind === kind) found.push(tables as Expr & { kind: Kind });
  for (const part of Object.values(tables)) expressionsIn(part, kind, found);
  return found;
}

/** The features that any part of the tables tests. */
export function featuresIn(tables: unknown): string[] {
  return expressionsIn(tables, "hasFeature").flatMap((test) => featureOf(test) ?? []);
}

function featureOf(test: Expr): string | undefined {
  return test.kind === "hasFeature" && test.args[0].kind === "text" ? test.args[0].value : undefined;
}

export function literalOf(expr: Expr): bigint | undefined {
  return expr.kind === "int" ? BigInt(expr.value) : undefined;
}

function rangeOf(condition: Operation | HookCall): Range | undefined {
  const bounds = condition.args.slice(1).flatMap((bound) => literalOf(bound) ?? []);
  if (bounds.length === 0 || bounds.length < condition.args.length - 1) return undefined;
  const [a, b] = bounds;
  const isWidth = a > 0n && a < 4096n;
  switch (condition.kind) {
    case "isEq":
    case "isOneOf":
      return { low: -FAR, high: FAR, members: bounds };
    case "isLt":
    case "isLe":
      return { low: -FAR, high: condition.kind === "isLt" ? a - 1n : a };
    case "isGt":
    case "isGe":
      return { low: condition.kind === "isGt" ? a + 1n : a, high: FAR };
    case "inRange":
      return { low: a, high: b };
    case "fitsSigned":
      return isWidth ? { low: -(1n << (a - 1n)), high: (1n << (a - 1n)) - 1n } : undefined;
    case "fitsUnsigned":
      return isWidth ? { low: 0n, high: (1n << a) - 1n } : undefined;
    default:
      return undefined;
  }
}

function admits({ low, high, members }: Range, value: bigint): boolean {
  return low <= value && value <= high && (members?.includes(value) ?? true);
}

function meet(a: Range, b: Range): Range {
  const members = (a.members ?? b.members)?.filter((value) => admits(a, value) && admits(b, value));
  return { low: a.low > b.low ? a.low : b.low, high: a.high < b.high ? a.high : b.high, members };
}

function isWithin(inner: Range, outer: Range): boolean {
  if (inner.members) return inner.members.every((value) => admits(outer, value));
  return outer.members
    ? inner.low === inner.high && admits(outer, inner.low)
    : outer.low <= inner.low && inner.high <= outer.high;
}

/** Each feature with all that it implies. Large targets ask this of hundreds of features for thousands of rules. */
const closuresOf = remembered((features: Features) => {
  const implied = new Map(features.toReversed().map(({ name, implies }) => [name, implies]));
  const closures = new Map(features.map(({ name }) => [name, new Set([name])]));
  for (const all of closures.values()) for (const each of all) implied.get(each)?.forEach((next) => all.add(next));
  return closures;
});

export class Assumptions {
  private readonly known = new Map<string, Expr>();
  /** By the text of the expression that they bound. */
  private readonly ranges = new Map<string, Range>();
  private readonly implied: ReadonlySet<string>[] = [];

  constructor(
    conditions: readonly Expr[],
    private readonly features: Features,
  ) {
    for (const condition of conditions.flatMap(conjunctsOf)) this.assume(condition);
  }

  get isContradictory(): boolean {
    return (
      [...this.ranges.values()].some(({ low, high, members }) => low > high || members?.length === 0) ||
      [...this.known.values()].some((condition) => condition.kind === "not" && this.imply(condition.args[0]))
    );
  }

  imply(condition: Expr): boolean {
    if (condition.kind === "all_of") return condition.args.every((part) => this.imply(part));
    if (this.known.has(JSON.stringify(condition))) return true;
    const feature = featureOf(condition);
    if (feature !== undefined) return this.implied.some((features) => features.has(feature));
    if (!("args" in condition)) return false;
    if (condition.kind === "any_of") return condition.args.some((part) => this.imply(part));
    const wanted = rangeOf(condition);
    const range = wanted && this.ranges.get(JSON.stringify(condition.args[0]));
    return wanted !== undefined && range !== undefined && isWithin(range, wanted);
  }

  private assume(condition: Expr): void {
    const text = JSON.stringify(condition);
    if (this.known.has(text)) return;
    this.known.set(text, condition);
    const feature = featureOf(condition);
    if (feature !== undefined) this.implied.push(closuresOf(this.features).get(feature) ?? new Set());
    if (!("args" in condition)) return;
    const range = rangeOf(condition);
    if (!range) return;
    const subject = JSON.stringify(condition.args[0]);
    this.ranges.set(subject, meet(this.ranges.get(subject) ?? range, range));
  }
}
