/**
 * Values: finished data, and the terms that stand for it until template arguments and fields are known.
 * They are immutable and freely shared. Each has an `open` mask that summarises what it still waits for,
 * so substitution passes over a whole subtree with one test; the mask of finished data is 0.
 */
import type { Span } from "../diagnostics/index.js";
import { checkLimit, LIMITS } from "../limits.js";
import type { Site } from "../operators/operator.js";
import type { TdRecord } from "../records/record.js";
import { BIT, bitsType, DAG, INT, STRING, type Type, UNTYPED } from "./types.js";

/** Holds an operation that has not been carried out. */
export const PENDING = 1;
/** Holds an operation whose answer may change until its record is finished, such as a look-up by name. */
export const LATE = 2;
/** Holds an operation that was put off because it stands in an arm that may not be chosen. */
export const POSTPONED = 4;
/** Holds a `Class<arguments>` whose record has not been made. */
export const MAKES_RECORD = 8;
/** The other bits are a Bloom filter of the variables that the value mentions. */
export const VARIABLES = 0x3ffffff0;

/** The identity of a variable. Fields and iterators of the same name share one, which gives late binding. */
export interface VariableName {
  readonly text: string;
  readonly bit: number;
  /** Stands for the name of an anonymous record, which is settled only when the record is defined. */
  readonly anonymous: boolean;
}

interface Base<Kind extends string> {
  readonly kind: Kind;
  readonly type: Type;
  readonly open: number;
}

interface Nested<Kind extends string> extends Base<Kind> {
  readonly depth: number;
  readonly size: number;
}

export type UnsetValue = Base<"unset">;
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
export interface BitOfValue extends Base<"bit-of"> {
  readonly source: Value;
  readonly index: number;
}
export interface OperationValue extends Nested<"operation"> {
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

export const UNSET: UnsetValue = { kind: "unset", type: UNTYPED, open: 0 };
const FALSE: BitValue = { kind: "bit", type: BIT, open: 0, value: false };
const TRUE: BitValue = { kind: "bit", type: BIT, open: 0, value: true };

export function bitValue(value: boolean): BitValue {
  return value ? TRUE : FALSE;
}

export function intValue(value: bigint): IntValue {
  return { kind: "int", type: INT, open: 0, value };
}

const smallInts: IntValue[] = [];

export function smallInt(value: number): IntValue {
  return value >= 0 && value < 1024 ? (smallInts[value] ??= intValue(BigInt(value))) : intValue(BigInt(value));
}

export function stringValue(value: string, isCode = false): StringValue {
  checkLimit(value.length, LIMITS.stringLength);
  return { kind: "string", type: STRING, open: 0, value, isCode };
}

export function bitsValue(bits: readonly Value[]): BitsValue {
  let open = 0;
  for (let index = 0; index < bits.length; index++) open |= bits[index].open;
  return { kind: "bits", type: bitsType(bits.length), open, bits };
}

export function variable(name: VariableName, type: Type): VariableValue {
  return { kind: "variable", type, open: name.bit, name };
}

/** What `measure` last found; three results without an allocation. */
const measured = { open: 0, depth: 0, size: 0 };

function measure(parts: readonly Value[]): typeof measured {
  let open = 0;
  let depth = 0;
  let size = parts.length;
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index];
    open |= part.open;
    const kind = part.kind;
    if (kind === "list" || kind === "dag" || kind === "operation") {
      if (part.depth > depth) depth = part.depth;
      size += part.size;
    }
  }
  checkLimit(depth + 1, LIMITS.valueDepth);
  checkLimit(size, LIMITS.valueSize);
  measured.open = open;
  measured.depth = depth + 1;
  measured.size = size;
  return measured;
}

/** `type` is that of the list, not of its items. */
export function listValue(type: Type, items: readonly Value[], spans?: ListValue["spans"]): ListValue {
  checkLimit(items.length, LIMITS.listLength);
  const { open, depth, size } = measure(items);
  return { kind: "list", type, open, depth, size, items, spans };
}

export function dagValue(
  operator: Value,
  name: string | undefined,
  args: readonly Value[],
  names: DagValue["names"],
  span: Span | undefined,
): DagValue {
  checkLimit(args.length, LIMITS.listLength);
  const { open, depth, size } = measure(args);
  return { kind: "dag", type: DAG, open: open | operator.open, depth, size, operator, name, args, names, span };
}

export function operation(site: Site, args: readonly Value[], flags = 0): OperationValue {
  const { open, depth, size } = measure(args);
  const own = PENDING | flags | site.operator.flags;
  return { kind: "operation", type: site.type, open: open | own, depth, size, site, args };
}
