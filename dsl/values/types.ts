/** TableGen's types. They are interned, so two types are equal exactly when they are the same object. */
import type { TdClass } from "./class.js";

export class Type {
  private list: Type | undefined = undefined;
  /** For record types: the answers of `commonType`, which list literals ask for again and again. */
  common: Map<Type, Type> | undefined = undefined;

  constructor(
    readonly kind: "unset" | "bit" | "bits" | "int" | "string" | "dag" | "list" | "record",
    readonly width = 0,
    readonly element: Type | undefined = undefined,
    /** A record of this type derives from each of these. */
    readonly classes: readonly TdClass[] = [],
  ) {}

  listOf(): Type {
    return (this.list ??= new Type("list", 0, this));
  }

  toString(): string {
    if (this.kind === "bits") return `bits<${this.width}>`;
    if (this.element) return `list<${this.element.toString()}>`;
    if (this.kind !== "record") return this.kind === "unset" ? "?" : this.kind;
    const names = this.classes.map((each) => each.name).join(", ");
    return this.classes.length === 1 ? names : `{${names}}`;
  }
}

/** The type of `?`, which is accepted wherever a value of any type is. */
export const UNTYPED = new Type("unset");
export const BIT = new Type("bit");
export const INT = new Type("int");
export const STRING = new Type("string");
export const DAG = new Type("dag");
export const ANY_RECORD = new Type("record");

const bitsTypes: Type[] = [];

export function bitsType(width: number): Type {
  return (bitsTypes[width] ??= new Type("bits", width));
}

export function recordType(classes: readonly TdClass[]): Type {
  if (classes.length <= 1) return classes[0]?.type ?? ANY_RECORD;
  const sorted = classes.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const key = sorted.map((each) => each.name).join();
  const known = sorted[0].jointTypes;
  return known.get(key) ?? (known.set(key, new Type("record", 0, undefined, sorted)).get(key) as Type);
}

export function derivesFrom(type: Type, ancestor: TdClass): boolean {
  return type.classes.some((each) => each.ancestors.has(ancestor));
}

/** Whether every value of `type` is a value of `wanted` just as it is. */
export function isSubtype(type: Type, wanted: Type): boolean {
  if (type === wanted) return true;
  if (type.kind !== wanted.kind) return false;
  if (type.element && wanted.element) return isSubtype(type.element, wanted.element);
  return type.kind === "record" && wanted.classes.every((each) => derivesFrom(type, each));
}

/** Whether some values of `type` can be converted to `wanted`. */
export function isConvertible(type: Type, wanted: Type): boolean {
  if (type === wanted) return true;
  switch (type.kind) {
    case "bit":
      return wanted === INT || wanted.width === 1;
    case "bits":
      return wanted === INT || (wanted === BIT && type.width === 1);
    case "int":
      return wanted === BIT || wanted.kind === "bits";
    default:
      return type.element && wanted.element ? isConvertible(type.element, wanted.element) : isSubtype(type, wanted);
  }
}

/** The type of a list that holds values of both types, or of a choice between them. */
export function commonType(a: Type, b: Type): Type | undefined {
  if (a === b || b === UNTYPED) return a;
  if (a === UNTYPED) return b;
  if (a.kind === "record" && b.kind === "record") return commonRecordType(a, b);
  if (isConvertible(a, b)) return b;
  if (isConvertible(b, a)) return a;
  return a.element && b.element && commonType(a.element, b.element)?.listOf();
}

function commonRecordType(a: Type, b: Type): Type {
  if (a === ANY_RECORD) return a;
  let common = a.common?.get(b);
  if (common === undefined) {
    const shared: TdClass[] = [];
    const candidates = new Set(a.classes);
    for (const candidate of candidates) {
      if (derivesFrom(b, candidate)) shared.push(candidate);
      else for (const parent of candidate.body.lineage.parents) candidates.add(parent);
    }
    common = recordType(shared);
    (a.common ??= new Map()).set(b, common);
  }
  return common;
}
