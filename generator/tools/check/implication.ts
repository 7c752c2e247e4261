/** What follows from some conditions. An answer of "no" means only that it could not be shown. */
import { conjunctsOf, type Expr } from "../../../runtime/engine/expr/expr.js";
import type { MachineTables } from "../../../runtime/mir/target/tables.js";
import { integerExpr } from "../../rules/expr/sorts.js";

type Call = readonly [string, ...Expr[]];
type Features = MachineTables["features"];

/** Beyond any constant or size that a rule can name. */
const FAR = 1n << 4096n;

/** The integers from `low` to `high`, and of those only `members` if it is given. */
interface Range {
  readonly low: bigint;
  readonly high: bigint;
  readonly members?: readonly bigint[];
}

export function isCall(expr: Expr | undefined, name: string): expr is Call {
  return typeof expr === "object" && expr[0] === name;
}

/** Every call of an operator within an expression, or within any part of the tables. */
export function callsIn(tree: unknown, name: string, found: Call[] = []): Call[] {
  if (typeof tree !== "object" || tree === null) return found;
  if (Array.isArray(tree) && tree[0] === name) found.push(tree as unknown as Call);
  for (const part of Array.isArray(tree) ? tree : Object.values(tree)) callsIn(part, name, found);
  return found;
}

export function literalOf(expr: Expr): bigint | undefined {
  return typeof expr === "number" || isCall(expr, "big")
    ? BigInt(typeof expr === "number" ? expr : String(expr[1]))
    : undefined;
}

function rangeOf(condition: Expr): Range | undefined {
  if (typeof condition !== "object" || condition.length < 3) return undefined;
  const bounds = condition.slice(2).flatMap((bound) => literalOf(bound) ?? []);
  if (bounds.length < condition.length - 2) return undefined;
  const [a, b] = bounds;
  const isWidth = a > 0n && a < 4096n;
  switch (condition[0]) {
    case "isEq":
    case "isOneOf":
      return { low: -FAR, high: FAR, members: bounds };
    case "isLt":
    case "isLe":
      return { low: -FAR, high: condition[0] === "isLt" ? a - 1n : a };
    case "isGt":
    case "isGe":
      return { low: condition[0] === "isGt" ? a + 1n : a, high: FAR };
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

export function equalTo(subject: Expr, value: bigint): Expr {
  return ["isEq", subject, integerExpr(value)];
}

const closures = new WeakMap<Features, Map<Expr, ReadonlySet<Expr>>>();

/** A feature and all that it implies. Large targets ask this of hundreds of features for thousands of rules. */
function impliedBy(feature: Expr, features: Features): ReadonlySet<Expr> {
  let known = closures.get(features);
  if (!known) closures.set(features, (known = new Map<Expr, ReadonlySet<Expr>>()));
  let closure = known.get(feature);
  if (!closure) {
    const all = new Set([feature]);
    for (const each of all) for (const next of features.find(({ name }) => name === each)?.implies ?? []) all.add(next);
    known.set(feature, (closure = all));
  }
  return closure;
}

export class Assumptions {
  private readonly known = new Map<string, Expr>();
  /** By the text of the expression that they bound. */
  private readonly ranges = new Map<string, Range>();
  private readonly implied: ReadonlySet<Expr>[] = [];

  constructor(
    conditions: readonly Expr[],
    private readonly features: Features,
  ) {
    for (const condition of conditions.flatMap(conjunctsOf)) this.assume(condition);
  }

  get isContradictory(): boolean {
    return (
      [...this.ranges.values()].some(({ low, high, members }) => low > high || members?.length === 0) ||
      [...this.known.values()].some((condition) => isCall(condition, "not") && this.imply(condition[1]))
    );
  }

  imply(condition: Expr): boolean {
    if (isCall(condition, "all_of")) return condition.slice(1).every((part) => this.imply(part));
    if (this.known.has(JSON.stringify(condition))) return true;
    if (isCall(condition, "hasFeature")) return this.implied.some((features) => features.has(condition[1]));
    if (isCall(condition, "any_of")) return condition.slice(1).some((part) => this.imply(part));
    const wanted = rangeOf(condition);
    const range = wanted && this.ranges.get(JSON.stringify((condition as Call)[1]));
    return wanted !== undefined && range !== undefined && isWithin(range, wanted);
  }

  private assume(condition: Expr): void {
    const text = JSON.stringify(condition);
    if (this.known.has(text)) return;
    this.known.set(text, condition);
    if (isCall(condition, "hasFeature")) this.implied.push(impliedBy(condition[1], this.features));
    const range = rangeOf(condition);
    if (!range) return;
    const subject = JSON.stringify((condition as Call)[1]);
    this.ranges.set(subject, meet(this.ranges.get(subject) ?? range, range));
  }
}
