import { Failure } from "../diagnostics/failure.js";
import { DiagnosticError, type Span } from "../diagnostics/index.js";
import { asBigint } from "./convert.js";
import { describeValue } from "./print.js";
import { type DagValue, type DefValue, defValue, type Value } from "./value.js";
import type { Body, Lineage } from "./class.js";
import type { Shape } from "./shape.js";

type Reader<T> = (value: Value) => T | undefined;

const readString: Reader<string> = (value) => (value.kind === "string" ? value.value : undefined);
const readDef: Reader<TdRecord> = (value) => (value.kind === "def" ? value.record : undefined);
const readInt: Reader<number> = (value) => {
  const number = Number(asBigint(value));
  return Number.isSafeInteger(number) ? number : undefined;
};
const readBit: Reader<boolean> = (value) => (value.kind === "bit" ? value.value : [false, true][readInt(value) ?? -1]);
const readDag: Reader<DagValue> = (value) => (value.kind === "dag" ? value : undefined);
const readItems: Reader<readonly Value[]> = (value) => (value.kind === "list" ? value.items : undefined);

function listOf<T>(reader: Reader<T>): Reader<T[]> {
  return (value) => {
    const items = value.kind === "list" ? value.items.map(reader) : undefined;
    return items?.includes(undefined) ? undefined : (items as T[] | undefined);
  };
}

const [readDefs, readStrings, readInts] = [listOf(readDef), listOf(readString), listOf(readInt)];

/** A finished record. The typed getters throw a located `DiagnosticError` for a missing, unset or mistyped field. */
export class TdRecord {
  /** The position in order of definition. */
  order = -1;
  /** This record as a value. */
  readonly reference: DefValue;
  readonly shape: Shape;
  readonly lineage: Lineage;
  /** By slot of `shape`. */
  readonly values: readonly Value[];

  constructor(
    readonly name: string,
    readonly anonymous: boolean,
    /** The name in the `def`, or the `def` itself, or the `Class<arguments>` that first made the record. */
    readonly span: Span,
    /** The enclosing `defm`s, innermost first. */
    readonly instantiations: readonly Span[],
    body: Body,
    /** Those of the `Class<arguments>` that made the record, if one did. */
    readonly instanceArguments?: readonly Value[],
  ) {
    this.shape = body.shape;
    this.lineage = body.lineage;
    this.values = body.values;
    this.reference = defValue(this, this.lineage.type);
  }

  get fieldNames(): readonly string[] {
    return this.shape.names;
  }

  /** The names of all superclasses, each after its own. */
  get superclasses(): readonly string[] {
    return this.lineage.names;
  }

  isA(className: string): boolean {
    return this.lineage.has(className);
  }

  has(field: string): boolean {
    return this.shape.slotOf(field) >= 0;
  }

  value(field: string): Value | undefined {
    const slot = this.shape.slotOf(field);
    return slot < 0 ? undefined : this.values[slot];
  }

  /** The field is there and is not `?`; `bits` count as `?` while every bit is. */
  isSet(field: string): boolean {
    const value = this.value(field);
    if (value?.kind === "bits") return value.bits.length === 0 || value.bits.some((bit) => bit.kind !== "unset");
    return value !== undefined && value.kind !== "unset";
  }

  string(field: string): string {
    return this.read(field, "a string", readString);
  }

  int(field: string): number {
    return this.read(field, "an integer of at most 53 bits", readInt);
  }

  bigint(field: string): bigint {
    return this.read(field, "an integer", asBigint);
  }

  bit(field: string): boolean {
    return this.read(field, "a bit", readBit);
  }

  def(field: string): TdRecord {
    return this.read(field, "a record", readDef);
  }

  dag(field: string): DagValue {
    return this.read(field, "a dag", readDag);
  }

  list(field: string): readonly Value[] {
    return this.read(field, "a list", readItems);
  }

  defs(field: string): TdRecord[] {
    return this.read(field, "a list of records", readDefs);
  }

  strings(field: string): string[] {
    return this.read(field, "a list of strings", readStrings);
  }

  ints(field: string): number[] {
    return this.read(field, "a list of integers of at most 53 bits", readInts);
  }

  private read<T>(field: string, wanted: string, reader: Reader<T>): T {
    const value = this.value(field);
    const result = value && reader(value);
    if (result !== undefined) return result;
    const kind = this.anonymous ? this.superclasses.at(-1) : undefined;
    const subject = `the field '${field}' of ${kind ? `this ${kind}` : `'${this.name}'`}`;
    let failure: Failure;
    if (value === undefined) {
      failure = new Failure("unknown-field", `'${this.name}' has no field '${field}'`, this.span);
      failure.suggest(field, this.fieldNames);
    } else if (!this.isSet(field)) failure = new Failure("unset-field", `${subject} is not set`, this.span);
    else failure = new Failure("type-mismatch", `${subject} must be ${wanted}, not ${describeValue(value)}`, this.span);
    for (const span of this.instantiations) failure.note("instantiated from here", span);
    throw new DiagnosticError([failure.toDiagnostic()]);
  }
}
