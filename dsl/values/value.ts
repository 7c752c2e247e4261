/**
 * Values: finished data, and the terms that stand for it until template arguments and fields are known.
 * They are immutable and freely shared. Each has an `open` mask that summarises what it still waits for,
 * so substitution passes over a whole subtree with one test; the mask of finished data is 0.
 */
import type { Span } from "../diagnostics/index.js";
import { checkLimit, LIMITS } from "../limits.js";
import type { Site } from "../evaluate/operators/operator.js";
import type { TdRecord } from "../records/record.js";
import type { Shape } from "../records/shape.js";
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
  /** Where it was last looked for as a field, and with what result. */
  shape: Shape | undefined;
  slot: number;
}

interface Base<Kind extends string> {
  readonly kind: Kind;
  readonly type: Type;
  readonly open: number;
  /** The hash, where that is known. */
  small?: number | undefined;
}

interface Numeric<Kind extends string> extends Base<Kind> {
  /** The value as a number if it has at most 31 bits, which saves bigint arithmetic. */
  readonly small: number | undefined;
}

interface Nested<Kind extends string> extends Base<Kind> {
  readonly depth: number;
  readonly size: number;
}

export type UnsetValue = Base<"unset">;
export interface BitValue extends Numeric<"bit"> {
  readonly value: boolean;
}
export interface IntValue extends Numeric<"int"> {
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

// The kinds share four layouts in memory. With more, the engine stops specialising the code that reads them.
function leaf<Kind extends Value["kind"]>(
  kind: Kind,
  type: Type,
  value?: unknown,
  small?: number,
  isCode = false,
  record?: TdRecord,
  name?: VariableName,
): Extract<Value, { kind: Kind }> {
  return { kind, type, open: name === undefined ? 0 : name.bit, value, small, isCode, record, name } as never;
}

function compound<Kind extends "list" | "bits" | "operation">(
  kind: Kind,
  type: Type,
  parts: readonly Value[],
  open: number,
  spans?: ListValue["spans"],
  site?: Site,
): Extract<Value, { kind: Kind }> {
  let depth = 0;
  let size = parts.length;
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index];
    open |= part.open;
    if (part.kind === "list" || part.kind === "operation" || part.kind === "dag") {
      if (part.depth > depth) depth = part.depth;
      size += part.size;
    }
  }
  if (++depth > MOST_DEPTH || size > MOST_ITEMS) checkSize(parts.length, depth, size);
  return {
    kind,
    type,
    open,
    depth,
    size,
    items: parts,
    args: parts,
    bits: parts,
    spans,
    site,
    small: undefined,
  } as never;
}

const MOST_DEPTH = LIMITS.valueDepth.most;
const LONGEST_STRING = LIMITS.stringLength.most;
const MOST_ITEMS = LIMITS.listLength.most;

function checkSize(length: number, depth: number, size: number): void {
  checkLimit(length, LIMITS.listLength);
  checkLimit(depth, LIMITS.valueDepth);
  checkLimit(size, LIMITS.valueSize);
}

export const UNSET: UnsetValue = leaf("unset", UNTYPED);
const FALSE = leaf("bit", BIT, false, 0);
const TRUE = leaf("bit", BIT, true, 1);

// The engine takes a field that has not been written for a constant, and drops all code that read it when it is.
Object.assign(leaf("unset", UNTYPED), { small: 0 });

const BLANKS: Value[] = [UNSET];

/** An array of `?` to be filled in. One that is grown by `push` would keep room for 17 items. */
export function blankValues(count: number): Value[] {
  // A literal is allocated in line.
  if (count === 1) return [UNSET];
  if (count === 2) return [UNSET, UNSET];
  if (count === 3) return [UNSET, UNSET, UNSET];
  while (BLANKS.length < count) BLANKS.push(UNSET);
  return BLANKS.slice(0, count);
}

export function bitValue(value: boolean): BitValue {
  return value ? TRUE : FALSE;
}

const SMALL = 1 << 30;
const COMMON_INTS = Array.from({ length: 1024 }, (_, value) => leaf("int", INT, BigInt(value), value));

export function intValue(value: bigint): IntValue {
  const number = Number(value);
  return number >= -SMALL && number < SMALL ? smallInt(number | 0) : leaf("int", INT, value);
}

/** Of a safe integer. */
export function smallInt(value: number): IntValue {
  if (value >= 0 && value < 1024) return COMMON_INTS[value];
  return leaf("int", INT, BigInt(value), value >= -SMALL && value < SMALL ? value | 0 : undefined);
}

export function stringValue(value: string, isCode = false): StringValue {
  if (value.length > LONGEST_STRING) checkLimit(value.length, LIMITS.stringLength);
  return leaf("string", STRING, value, undefined, isCode);
}

export function defValue(record: TdRecord, type: Type): DefValue {
  return leaf("def", type, undefined, record.serial, false, record);
}

export function variable(name: VariableName, type: Type): VariableValue {
  return leaf("variable", type, undefined, undefined, false, undefined, name);
}

export function bitsValue(bits: readonly Value[]): BitsValue {
  return compound("bits", bitsType(bits.length), bits, 0);
}

/** `type` is that of the list, not of its items. */
export function listValue(type: Type, items: readonly Value[], spans?: ListValue["spans"]): ListValue {
  if (items.length === 0) return (type.emptyList ??= compound("list", type, blankValues(0), 0));
  return compound("list", type, items, 0, spans);
}

export function dagValue(
  operator: Value,
  name: string | undefined,
  args: readonly Value[],
  names: DagValue["names"],
  span: Span | undefined,
): DagValue {
  const { open, depth, size } = compound("list", DAG, args, operator.open);
  return { kind: "dag", type: DAG, open, depth, size, operator, name, args, names, span };
}

export function operation(site: Site, args: readonly Value[], flags = 0): OperationValue {
  const term = compound("operation", site.type, args, PENDING | flags | site.operator.flags, undefined, site);
  return flags === SETTLED ? { ...term, open: PENDING | SETTLED } : term;
}

/** The values that this one is made of. */
export function partsOf(value: Value): readonly Value[] {
  if (value.kind === "dag") return [value.operator, ...value.args];
  if (value.kind === "bit-of") return [value.source];
  return value.kind === "list"
    ? value.items
    : value.kind === "bits"
      ? value.bits
      : value.kind === "operation"
        ? value.args
        : [];
}

export function mentions(value: Value, name: VariableName): boolean {
  if ((value.open & name.bit) === 0) return false;
  return value.kind === "variable" ? value.name === name : partsOf(value).some((part) => mentions(part, name));
}
