/**
 * Values: finished data, and the terms that stand for it until template arguments and fields are known.
 * They are immutable and freely shared. Each has an `open` mask that summarises what it still waits for,
 * so substitution passes over a whole subtree with one test; the mask of finished data is 0.
 */
import type { Span } from "../diagnostics/index.js";
import { checkLimit, LIMITS } from "../diagnostics/limits.js";
import type { TdRecord } from "./record.js";
import { BIT, bitsType, DAG, INT, STRING, type Type, UNTYPED } from "./types.js";

/** Holds an operation that has not been carried out. */
const PENDING = 1;
/** Holds an operation whose answer may change until its record is finished, such as a look-up by name. */
export const LATE = 2;
/** Holds an operation that was put off because it stands in an arm that may not be chosen. */
export const POSTPONED = 4;
/** Holds a `Class<arguments>` whose record has not been made. */
export const MAKES_RECORD = 8;
/** Holds an operation whose outcome is settled, and which the next substitution of any kind carries out. */
export const SETTLED = 16;
/** The other bits are a Bloom filter of the variables that the value mentions. */
export const VARIABLES = 0x3fffffe0;

/** The identity of a variable. Fields and iterators of the same name share one, which gives late binding. */
export interface VariableName {
  readonly text: string;
  readonly bit: number;
  /** Stands for the name of an anonymous record, which is settled only when the record is defined. */
  readonly anonymous: boolean;
  /** For such a name: a record has been given it. */
  isTaken: boolean;
}

interface Base<Kind extends string> {
  readonly kind: Kind;
  readonly type: Type;
  readonly open: number;
  /** Kept once it has been computed. */
  hash: number | undefined;
}

interface Nested<Kind extends string> extends Base<Kind> {
  readonly depth: number;
  readonly size: number;
}

type UnsetValue = Base<"unset">;
export interface BitValue extends Base<"bit"> {
  readonly value: boolean;
}
export interface IntValue extends Base<"int"> {
  readonly value: bigint;
}
export interface StringValue extends Base<"string"> {
  readonly value: string;
  /** Written as `[{ }]`. */
  readonly isCode: boolean;
}
export interface BitsValue extends Base<"bits"> {
  /** Least significant first. */
  readonly bits: readonly Value[];
}
export interface DefValue extends Base<"def"> {
  readonly record: TdRecord;
}
export interface ListValue extends Nested<"list"> {
  readonly items: readonly Value[];
  /** Where each item was written, if in a list literal. */
  readonly spans?: readonly (Span | undefined)[];
}
export interface DagValue extends Nested<"dag"> {
  readonly operator: Value;
  /** The operator's label, without its `$`. */
  readonly name: string | undefined;
  readonly args: readonly Value[];
  readonly names: readonly (string | undefined)[];
  /** Where the dag was written. */
  readonly span?: Span;
}
export interface VariableValue extends Base<"variable"> {
  readonly name: VariableName;
}
/** One bit of a value that is not known, as in `Inst{3-0} = rd`. */
interface BitOfValue extends Base<"bit-of"> {
  readonly source: Value;
  readonly index: number;
}
/** One use of an operator in the source, which every term made from that use shares. The evaluator knows more of it. */
interface OperatorUse {
  readonly operator: {
    readonly name: string;
    /** What its terms add to their `open` mask. */
    readonly flags: number;
    print?(args: readonly string[], site: OperatorUse): string;
  };
  readonly type: Type;
}
export interface OperationValue<Site extends OperatorUse = OperatorUse> extends Nested<"operation"> {
  readonly site: Site;
  readonly args: readonly Value[];
}

export type Value =
  | UnsetValue
  | BitValue
  | IntValue
  | StringValue
  | BitsValue
  | DefValue
  | ListValue
  | DagValue
  | VariableValue
  | BitOfValue
  | OperationValue;

/** Adds up what a value is made of, and refuses one that is too large. */
function measure(parts: readonly Value[], open: number): { open: number; depth: number; size: number } {
  let depth = 0;
  let size = parts.length;
  for (const part of parts) {
    open |= part.open;
    if (part.kind === "list" || part.kind === "operation" || part.kind === "dag") {
      depth = Math.max(depth, part.depth);
      size += part.size;
    }
  }
  checkLimit(parts.length, LIMITS.listLength);
  checkLimit(depth + 1, LIMITS.valueDepth);
  checkLimit(size, LIMITS.valueSize);
  return { open, depth: depth + 1, size };
}

export const UNSET: UnsetValue = { kind: "unset", type: UNTYPED, open: 0, hash: 0 };
const FALSE: BitValue = { kind: "bit", type: BIT, open: 0, hash: 0, value: false };
const TRUE: BitValue = { kind: "bit", type: BIT, open: 0, hash: 1, value: true };

export function bitValue(value: boolean): BitValue {
  return value ? TRUE : FALSE;
}

export function intValue(value: bigint | number): IntValue {
  return { kind: "int", type: INT, open: 0, hash: undefined, value: BigInt(value) };
}

export function stringValue(value: string, isCode = false): StringValue {
  checkLimit(value.length, LIMITS.stringLength);
  return { kind: "string", type: STRING, open: 0, hash: undefined, value, isCode };
}

export function defValue(record: TdRecord, type: Type): DefValue {
  return { kind: "def", type, open: 0, hash: undefined, record };
}

export function variable(name: VariableName, type: Type): VariableValue {
  return { kind: "variable", type, open: name.bit, hash: 0, name };
}

export function bitsValue(bits: readonly Value[]): BitsValue {
  return { kind: "bits", type: bitsType(bits.length), open: measure(bits, 0).open, hash: undefined, bits };
}

/** `type` is that of the list, not of its items. */
export function listValue(type: Type, items: readonly Value[], spans?: ListValue["spans"]): ListValue {
  const { open, depth, size } = measure(items, 0);
  return { kind: "list", type, open, hash: undefined, depth, size, items, spans };
}

export function dagValue(
  operator: Value,
  name: string | undefined,
  args: readonly Value[],
  names: DagValue["names"],
  span: Span | undefined,
): DagValue {
  const { open, depth, size } = measure(args, operator.open);
  return { kind: "dag", type: DAG, open, hash: undefined, depth, size, operator, name, args, names, span };
}

export function operation<Site extends OperatorUse>(site: Site, args: readonly Value[], flags = 0): OperationValue {
  const { open: own, depth, size } = measure(args, PENDING | flags | site.operator.flags);
  const open = flags === SETTLED ? PENDING | SETTLED : own;
  return { kind: "operation", type: site.type, open, hash: 0, depth, size, site, args };
}

/** The values that this one is made of. */
export function partsOf(value: Value): readonly Value[] {
  if (value.kind === "dag") return [value.operator, ...value.args];
  if (value.kind === "bit-of") return [value.source];
  if (value.kind === "list") return value.items;
  if (value.kind === "bits") return value.bits;
  return value.kind === "operation" ? value.args : [];
}

export function mentions(value: Value, name: VariableName): boolean {
  if ((value.open & name.bit) === 0) return false;
  return value.kind === "variable" ? value.name === name : partsOf(value).some((part) => mentions(part, name));
}
