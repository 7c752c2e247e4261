/** A rule's source with its fragments expanded: one tree for each choice among their alternatives. */
import { errorAt } from "../../dsl/diagnostics/diagnostic.js";
import type { Span, TdRecord, Value } from "../../dsl/index.js";
import { spellValue } from "../../dsl/values/print.js";
import { checkCast, checkOperandCount } from "../model/index.js";
import { remembered } from "../../runtime/mir/index.js";
import { itemsOf, operatorOf, type Item } from "./expr/import-expr.js";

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

const roleOf = remembered((record: TdRecord) => {
  const isAny = (classes: string[]): boolean => classes.some((name) => record.isA(name));
  if (record.name === "together") return "operator";
  if (record.name === "node" || record.name === "srcvalue") return "identity";
  return record.isA("PatFrags") ? "fragment" : isAny(CASTS) ? "cast" : isAny(OPERATORS) ? "operator" : "leaf";
});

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
      checkCast(operator, args.length, span);
      const trees = this.expand(args[0], frame);
      return role === "cast" ? trees.map((tree) => withCast(tree, operator, span)) : trees;
    }
    if (role === "leaf" && args.length === 0) return [leafOf(operator.reference, span)];
    if (role === "leaf")
      throw errorAt("bad-pattern", `'${operator.name}' cannot be matched: it is no node, fragment or opcode`, span);
    const choices = product(
      args.map((arg) => this.expand(arg, frame)),
      span,
    );
    if (role === "operator") return choices.map((children) => treeOf(operator, undefined, children, span));
    return choices.flatMap((children) => this.inline(operator, children, frame.depth + 1, span));
  }

  private inline(
    record: TdRecord,
    children: readonly SourceTree[],
    depth: number,
    span: Span | undefined,
  ): SourceTree[] {
    const names = record.dag("Operands").names.map((name) => name ?? "");
    checkOperandCount(record, names.length, children.length, span);
    if (depth > MAX_FRAGMENT_DEPTH)
      throw errorAt("limit", `fragments nest more than ${MAX_FRAGMENT_DEPTH} deep at '${record.name}'`, span);
    const prefix = `${record.name}${this.uses++}.`;
    // The name makes two uses of one parameter match the same value.
    const parameters = new Map(
      children.map((child, i) => [names[i], { ...child, names: [...child.names, prefix + names[i]] }]),
    );
    const applied = { record, parameters: new Map(names.map((name) => [name, prefix + name])) };
    return record.list("Fragments").flatMap((value) => {
      if (value.kind !== "dag") throw errorAt("bad-pattern", `${spellValue(value)} is no fragment`, record.span);
      const trees = this.expand({ value }, { parameters, prefix, depth });
      return trees.map((tree) => ({ ...tree, fragments: [...tree.fragments, applied], span: span ?? tree.span }));
    });
  }
}

function withName(trees: SourceTree[], name: string | undefined, { prefix }: Frame): SourceTree[] {
  return name === undefined ? trees : trees.map((tree) => ({ ...tree, names: [...tree.names, prefix + name] }));
}

function treeOf(
  operator: TdRecord | null,
  leaf: Value | undefined,
  children: SourceTree["children"],
  span?: Span,
): SourceTree {
  return { operator, leaf, children, names: NONE, casts: NONE, fragments: NONE, span };
}

function leafOf(leaf: Value | undefined, span?: Span): SourceTree {
  return treeOf(null, leaf, NONE, span);
}

function withCast(tree: SourceTree, cast: TdRecord, span?: Span): SourceTree {
  return { ...tree, casts: [...tree.casts, cast], span: tree.span ?? span };
}

/** Every way to take one item from each list. */
export function product<Element>(lists: readonly (readonly Element[])[], span?: Span): Element[][] {
  if (lists.every((list) => list.length === 1)) return [lists.map(([only]) => only)];
  if (lists.reduce((count, list) => count * list.length, 1) > MAX_ALTERNATIVES) {
    throw errorAt("limit", `this pattern has more than ${MAX_ALTERNATIVES} alternative forms`, span);
  }
  return lists.reduce<Element[][]>((rows, list) => rows.flatMap((row) => list.map((item) => [...row, item])), [[]]);
}

/** A record cannot name itself in the arguments of a class, so a form says `theseForms` for the `forms` that list it. */
export function sourceOfForm(forms: TdRecord, form: TdRecord): Value {
  const resolve = (value: Value): Value => {
    if (value.kind === "def") return value.record.name === "theseForms" ? forms.reference : value;
    return value.kind === "dag"
      ? { ...value, operator: resolve(value.operator), args: value.args.map(resolve) }
      : value;
  };
  return resolve(form.dag("Source"));
}
