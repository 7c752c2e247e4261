/** Type inference for a rule's source: each value has a set of possible types, which constraints narrow. */
import { errorAt } from "../../dsl/diagnostics/diagnostic.js";
import type { Span, TdRecord } from "../../dsl/index.js";
import { remembered } from "../../runtime/mir/index.js";
import type { ValueType } from "../model/index.js";

/** Where a constraint comes from, for the error that names both sides of a clash. */
export interface Reason {
  readonly text: string;
  readonly span?: Span;
}

export type TypeKind = "an integer" | "a float" | "a vector" | "a pointer";

const IS_OF_KIND: Record<TypeKind, (type: ValueType) => boolean> = {
  "an integer": (type) => type.isInteger,
  "a float": (type) => type.isFloat,
  "a vector": (type) => type.isVector,
  "a pointer": (type) => type.isInteger && !type.isVector,
};

interface Required {
  readonly kind: TypeKind;
  readonly reason: Reason;
}

const NO_REASON: Reason = { text: "" };
const NO_KINDS: readonly Required[] = [];

/** That a record is named. */
export const reasonOf = remembered(({ name }: TdRecord): Reason => ({ text: `'${name}'` }));

export class TypeVariable {
  private parent: TypeVariable = this;
  /** Null while nothing has listed the possibilities. */
  private listed: readonly ValueType[] | null = null;
  private reason = NO_REASON;
  private kinds = NO_KINDS;
  private isOpenSet = false;

  get candidates(): readonly ValueType[] | null {
    return this.root().listed;
  }

  /** The distinct shapes that are possible; null for any. */
  get shapes(): string[] | null {
    const { listed } = this.root();
    return listed && (listed.length === 1 ? [listed[0].shape] : [...new Set(listed.map((type) => type.shape))]);
  }

  /** Whether several shapes are meant, rather than left open by mistake. */
  get mayHaveManyShapes(): boolean {
    return this.root().isOpenSet || this.is("a pointer");
  }

  is(kind: TypeKind): boolean {
    const { kinds, listed } = this.root();
    return (
      kinds.some((known) => known.kind === kind) ||
      (kind !== "a pointer" && listed !== null && listed.every(IS_OF_KIND[kind]))
    );
  }

  /** Whether a type is of every kind that has been required. */
  admits(type: ValueType): boolean {
    return this.root().kinds.every(({ kind }) => IS_OF_KIND[kind](type));
  }

  /** A type of size 0 stands for any. */
  restrict(types: readonly ValueType[], reason: Reason, isOpenSet = false): void {
    const root = this.root();
    root.isOpenSet ||= isOpenSet;
    if (types.some((type) => type.size === 0)) {
      if (types.length === 1 && types[0].isPointer) this.require("a pointer", reason);
      return;
    }
    const { listed } = root;
    if (listed) {
      if (listed.length === 1 && types.includes(listed[0])) return;
      const both = listed.flatMap((mine) => meet(mine, types));
      root.narrow(both, listOf(types), reason);
      return;
    }
    root.listed = types;
    root.reason = reason;
    for (const { kind, reason: why } of root.kinds) root.filter(IS_OF_KIND[kind], kind, why);
  }

  require(kind: TypeKind, reason: Reason): void {
    const root = this.root();
    if (root.kinds.some((known) => known.kind === kind)) return;
    const opposite = root.kinds.find(
      ({ kind: known }) =>
        (known === "a float") !== (kind === "a float") && known !== "a vector" && kind !== "a vector",
    );
    if (opposite) throw clash(opposite.kind, opposite.reason, kind, reason);
    root.kinds = root.kinds.length === 0 ? [{ kind, reason }] : [...root.kinds, { kind, reason }];
    root.filter(IS_OF_KIND[kind], kind, reason);
  }

  /** Keeps the candidates that pass a test, and says whether any went. */
  filter(test: (type: ValueType) => boolean, wanted: string, reason: Reason): boolean {
    const root = this.root();
    return root.listed !== null && !root.listed.every(test) && root.narrow(root.listed.filter(test), wanted, reason);
  }

  unify(other: TypeVariable): void {
    const root = this.root();
    const merged = other.root();
    if (root === merged) return;
    merged.parent = root;
    root.isOpenSet ||= merged.isOpenSet;
    for (const { kind, reason } of merged.kinds) root.require(kind, reason);
    if (merged.listed) root.restrict(merged.listed, merged.reason);
  }

  private narrow(remaining: readonly ValueType[], wanted: string | (() => string), reason: Reason): boolean {
    const listed = this.listed ?? [];
    if (remaining.length === 0)
      throw clash(listOf(listed)(), this.reason, typeof wanted === "string" ? wanted : wanted(), reason);
    this.listed = remaining;
    if (remaining.length === listed.length) return false;
    this.reason = reason;
    return true;
  }

  private root(): TypeVariable {
    return this.parent === this ? this : (this.parent = this.parent.root());
  }
}

/** A pointer type is a special case of the integer type of its width. */
function meet(mine: ValueType, others: readonly ValueType[]): ValueType[] {
  if (others.includes(mine)) return [mine];
  const twins = others.filter((other) => other.shape === mine.shape && other.isInteger && mine.isInteger);
  if (!mine.isPointer) return twins.filter((twin) => twin.isPointer);
  return twins.some((twin) => !twin.isPointer || twin.text === mine.text) ? [mine] : [];
}

function listOf(types: readonly ValueType[]): () => string {
  return () => types.map(({ name }) => name).join(" or ");
}

function clash(first: string, firstReason: Reason, second: string, secondReason: Reason): Error {
  const message = `types clash: ${firstReason.text} makes a value ${first}, but ${secondReason.text} needs ${second}`;
  const notes = [firstReason, secondReason].flatMap(({ text, span }) =>
    span ? [{ message: `${text} comes from here`, span }] : [],
  );
  return errorAt("type-clash", message, undefined, notes);
}

/** A constraint between two values. It narrows each side to what has a partner on the other. */
export interface Relation {
  readonly left: TypeVariable;
  readonly right: TypeVariable;
  readonly holds: (left: ValueType, right: ValueType) => boolean;
  readonly wanted: string;
  readonly reason: Reason;
}

export function solve(relations: readonly Relation[]): void {
  for (let changed = true; changed;) {
    changed = false;
    for (const { left, right, holds, wanted, reason } of relations) {
      if (left.filter((type) => right.candidates?.some((other) => holds(type, other)) ?? true, wanted, reason))
        changed = true;
      if (right.filter((type) => left.candidates?.some((other) => holds(other, type)) ?? true, wanted, reason))
        changed = true;
    }
  }
}
