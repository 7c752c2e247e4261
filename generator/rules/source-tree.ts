/** A rule's source with its fragments expanded: one tree for each choice among their alternatives. */
import { printValue, type Span, type TdRecord, type Value } from "../../dsl/index.js";
import { itemsOf, operatorOf, type Item } from "./expr/import-expr.js";
import { descriptionError } from "../model/errors.js";

const MAX_ALTERNATIVES = 1024;
const MAX_FRAGMENT_DEPTH = 64;

export interface AppliedFragment {
  readonly record: TdRecord;
  /** What the tree calls each of the fragment's parameters. */
  readonly parameters: ReadonlyMap<string, string>;
}

export interface SourceTree {
  /** A node, an instruction, an intrinsic or a complex operand; null for a plain leaf. */
  readonly operator: TdRecord | null;
  /** A leaf's integer, or its record if that is no cast. */
  readonly leaf?: Value;
  readonly children: readonly SourceTree[];
  readonly names: readonly string[];
  /** Types, sets of types, classes and banks. */
  readonly casts: readonly TdRecord[];
  readonly fragments: readonly AppliedFragment[];
  readonly span?: Span;
}

const CASTS = ["ValueType", "AnyTypeOf", "RegisterClass", "RegisterOperand", "RegisterBank", "RegClassByHwMode"];
const OPERATORS = ["SDNode", "Instruction", "Intrinsic", "ComplexPattern", "OperandForms"];
const NONE: readonly never[] = [];
export const ANY = leafOf(undefined);

type Role = "fragment" | "cast" | "operator" | "identity" | "leaf";
const roles = new WeakMap<TdRecord, Role>();

function roleOf(record: TdRecord): Role {
  let role = roles.get(record);
  if (!role) {
    const isAny = (classes: string[]): boolean => classes.some((name) => record.isA(name));
    role = record.isA("PatFrags") ? "fragment" : isAny(CASTS) ? "cast" : isAny(OPERATORS) ? "operator" : "leaf";
    if (record.name === "node" || record.name === "srcvalue") role = "identity";
    roles.set(record, role);
  }
  return role;
}

/** Names made here hold a `.`, which no name in a description can. */
export function isInternalName(name: string): boolean {
  return name.includes(".");
}

interface Frame {
  readonly parameters: ReadonlyMap<string, SourceTree>;
  /** Keeps a fragment's own names apart from the rule's. */
  readonly prefix: string;
  readonly depth: number;
}

/** No tree at all means that the source holds `null_frag`. */
export function expandSource(source: Item): SourceTree[] {
  return new Expander().expand(source, { parameters: new Map(), prefix: "", depth: 0 });
}

class Expander {
  private uses = 0;

  expand({ value, name }: Item, frame: Frame): SourceTree[] {
    if (value?.kind === "dag") {
      const trees = this.apply(operatorOf(value), itemsOf(value), frame, value.span);
      return withName(withName(trees, value.name, frame), name, frame);
    }
    const record = value?.kind === "def" ? value.record : undefined;
    const argument = name === undefined ? undefined : frame.parameters.get(name);
    if (argument) return [record && roleOf(record) === "cast" ? withCast(argument, record) : argument];
    if (!record) return withName([value && value.kind !== "unset" ? leafOf(value) : ANY], name, frame);
    if (record.name === "null_frag") return [];
    const role = roleOf(record);
    if (role === "fragment" || role === "operator")
      return withName(this.apply(record, [], frame, undefined), name, frame);
    const leaf = role === "cast" ? withCast(ANY, record) : role === "identity" ? ANY : leafOf(value);
    return withName([leaf], name, frame);
  }

  private apply(operator: TdRecord, args: readonly Item[], frame: Frame, span: Span | undefined): SourceTree[] {
    if (operator.name === "null_frag") return [];
    const role = roleOf(operator);
    if (role === "cast" || role === "identity") {
      if (args.length !== 1)
        throw descriptionError(
          "malformed-cast",
          `the cast to '${operator.name}' takes one operand, not ${args.length}`,
          span,
        );
      const trees = this.expand(args[0], frame);
      return role === "cast" ? trees.map((tree) => withCast(tree, operator, span)) : trees;
    }
    if (role === "leaf" && args.length === 0) return [leafOf(operator.reference, span)];
    if (role === "leaf")
      throw descriptionError(
        "bad-pattern",
        `'${operator.name}' cannot be matched: it is no node, fragment or opcode`,
        span,
      );
    const choices = product(
      args.map((arg) => this.expand(arg, frame)),
      span,
    );
    if (role === "operator")
      return choices.map((children) => ({
        operator,
        leaf: undefined,
        children,
        names: NONE,
        casts: NONE,
        fragments: NONE,
        span,
      }));
    return choices.flatMap((children) => this.inline(operator, children, frame.depth + 1, span));
  }

  private inline(
    record: TdRecord,
    children: readonly SourceTree[],
    depth: number,
    span: Span | undefined,
  ): SourceTree[] {
    const names = record.dag("Operands").names.map((name) => name ?? "");
    if (names.length !== children.length) {
      throw descriptionError(
        "operand-count",
        `'${record.name}' takes ${names.length} operands, not ${children.length}`,
        span,
      );
    }
    if (depth > MAX_FRAGMENT_DEPTH)
      throw descriptionError("limit", `fragments nest more than ${MAX_FRAGMENT_DEPTH} deep at '${record.name}'`, span);
    const prefix = `${record.name}${this.uses++}.`;
    // The name makes two uses of one parameter match the same value.
    const parameters = new Map(
      children.map((child, i) => [names[i], marked(child, appended(child.names, prefix + names[i]), child.casts)]),
    );
    const applied = { record, parameters: new Map(names.map((name) => [name, prefix + name])) };
    return record.list("Fragments").flatMap((value) => {
      if (value.kind !== "dag")
        throw descriptionError("bad-pattern", `${printValue(value)} is no fragment`, record.span);
      const trees = this.expand({ value }, { parameters, prefix, depth });
      return trees.map((tree) => ({ ...tree, fragments: [...tree.fragments, applied], span: span ?? tree.span }));
    });
  }
}

function withName(trees: SourceTree[], name: string | undefined, { prefix }: Frame): SourceTree[] {
  return name === undefined
    ? trees
    : trees.map((tree) => marked(tree, appended(tree.names, prefix + name), tree.casts));
}

/** A copy that is written out: spreading is slow, and gives the trees many layouts in memory. */
function marked(
  { operator, leaf, children, fragments, span: own }: SourceTree,
  names: readonly string[],
  casts: readonly TdRecord[],
  span = own,
): SourceTree {
  return { operator, leaf, children, names, casts, fragments, span };
}

function leafOf(leaf: Value | undefined, span?: Span): SourceTree {
  return { operator: null, leaf, children: NONE, names: NONE, casts: NONE, fragments: NONE, span };
}

function withCast(tree: SourceTree, cast: TdRecord, span?: Span): SourceTree {
  return marked(tree, tree.names, appended(tree.casts, cast), tree.span ?? span);
}

function appended<Element>(list: readonly Element[], last: Element): Element[] {
  return list.length === 0 ? [last] : list.concat([last]);
}

/** Every way to take one item from each list. */
export function product<Element>(lists: readonly (readonly Element[])[], span?: Span): Element[][] {
  if (lists.every((list) => list.length === 1)) return [lists.map(([only]) => only)];
  if (lists.reduce((count, list) => count * list.length, 1) > MAX_ALTERNATIVES) {
    throw descriptionError("limit", `this pattern has more than ${MAX_ALTERNATIVES} alternative forms`, span);
  }
  return lists.reduce<Element[][]>((rows, list) => rows.flatMap((row) => list.map((item) => [...row, item])), [[]]);
}
