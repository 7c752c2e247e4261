/**
 * Substitution: replaces variables in a value and carries out the operations that this makes possible.
 * A value that does not change is returned as the same object, so inherited values stay shared.
 */
import { Failure } from "../diagnostics/failure.js";
import type { Frame } from "../direct/step.js";
import type { Context, Site } from "./operators/operator.js";
import type { TdRecord } from "../records/record.js";
import { bitOf } from "../values/convert.js";
import {
  bitsValue,
  blankValues,
  type BitsValue,
  dagValue,
  LATE,
  listValue,
  operation,
  type OperationValue,
  POSTPONED,
  SETTLED,
  stringValue,
  UNSET,
  type Value,
  VARIABLES,
  type VariableName,
} from "../values/value.js";
import type { Evaluation } from "./evaluation.js";

/** What every substitution looks at, whichever variables it has. */
const ALWAYS = POSTPONED | SETTLED;
const NOTHING = blankValues(0) as never[];

/**
 * What variables stand for: template arguments, iterators, or the fields of the record being finished.
 * One class serves all, because every step of substitution reads it.
 */
export class Bindings {
  /** By position in `names`, or by slot for fields. `null` while a value is being resolved, which cuts cycles. */
  private resolved: (Value | null | undefined)[] | undefined = undefined;

  private constructor(
    readonly evaluation: Evaluation,
    /** A value whose `open` has none of these bits cannot change. */
    readonly mask: number,
    /** The last chance: a look-up by name must be answered now. */
    readonly final: boolean,
    /** The record being finished, which can be named though it is not defined yet. */
    readonly self: TdRecord | undefined,
    /** These are the fields of `self`. A bit that would become `?` then stays a reference to its field. */
    readonly areFields: boolean,
    private readonly names: readonly VariableName[],
    /** A name without a value is hidden from `outer`. */
    readonly values: Value[],
    private readonly outer: Bindings | undefined,
    /** With the fields of a record whose class is compiled: what its deferred fields are computed from. */
    readonly frame: Frame | undefined = undefined,
  ) {}

  static none(evaluation: Evaluation): Bindings {
    return new Bindings(evaluation, ALWAYS, false, undefined, false, NOTHING, NOTHING, undefined);
  }

  /** Without a record, just the last chance. `ownName` is the variable for the name of an anonymous one. */
  static fields(evaluation: Evaluation, self?: TdRecord, ownName?: VariableName, frame?: Frame): Bindings {
    return new Bindings(
      evaluation,
      VARIABLES | LATE | ALWAYS,
      true,
      self,
      true,
      ownName ? [ownName] : NOTHING,
      NOTHING,
      undefined,
      frame,
    );
  }

  /** Only these variables. A value may mention the others, as a default argument does; it is resolved on first use. */
  only(names: readonly VariableName[], values: Value[]): Bindings {
    let mask = this.final ? ALWAYS | LATE : ALWAYS;
    for (let index = 0; index < names.length; index++) mask |= names[index].bit;
    return new Bindings(this.evaluation, mask, this.final, this.self, false, names, values, undefined);
  }

  /** These variables and one more, which `rebind` gives its values. */
  with(name: VariableName): Bindings {
    return this.only([...this.names, name], [...this.values, UNSET]);
  }

  /** These variables in front of the present ones. Those without a value are just hidden. */
  nested(names: readonly VariableName[], values: Value[] = NOTHING, final = this.final): Bindings {
    return new Bindings(this.evaluation, this.mask, final, this.self, false, names, values, this);
  }

  /** Whether variables that have no value here will never get one. */
  get areComplete(): boolean {
    return this.areFields || (this.values.length === this.names.length && this.outer?.areComplete === true);
  }

  /** Whether these template arguments are all finished, `NAME` apart, and what is made of them is sure to be needed. */
  get areSettled(): boolean {
    const { values } = this;
    for (let index = 1; index < values.length; index++) if (values[index].open !== 0) return false;
    return this.evaluation.doubts === 0;
  }

  lookup(name: VariableName): Value | undefined {
    if (this.areFields) return this.field(name);
    const { names, values } = this;
    let index = names.length - 1;
    while (index >= 0 && names[index] !== name) index--;
    if (index < 0) return this.outer?.lookup(name);
    if (index >= values.length) return undefined;
    const value = values[index];
    return (value.open & this.mask) === 0 || names.length === 1 ? value : this.resolveOnce(value, index);
  }

  /** The value of the variable at this position, if it is finished. */
  finishedAt(position: number): Value | undefined {
    const value = this.values[position];
    return value.open === 0 ? value : finished(this.lookup(this.names[position]));
  }

  /** The value of the field in this slot, if it is set and finished. */
  finishedField(slot: number): Value | undefined {
    const value = (this.self as TdRecord).values[slot];
    if (value.open !== 0) return finished(this.resolveOnce(value, slot));
    return value === UNSET ? undefined : value;
  }

  /** Gives the last variable a new value, for the next round of a loop. */
  rebind(value: Value): this {
    this.values[this.values.length - 1] = value;
    this.resolved = undefined;
    return this;
  }

  private field(name: VariableName): Value | undefined {
    const { self } = this;
    if (name.anonymous) return stringValue(self && this.names.includes(name) ? self.name : name.text);
    if (self === undefined) return undefined;
    if (name.shape !== self.shape) {
      name.shape = self.shape;
      name.slot = self.shape.slotOf(name.text);
    }
    const { slot } = name;
    if (slot < 0) return undefined;
    const value = self.values[slot];
    if (value.open !== 0) return this.resolveOnce(value, slot);
    return value.kind === "unset" ? undefined : value;
  }

  private resolveOnce(value: Value, index: number): Value | undefined {
    const resolved = (this.resolved ??= []);
    const known = resolved[index];
    if (known === null) return undefined;
    if (known !== undefined && (known.open & POSTPONED) === 0) return known;
    resolved[index] = null;
    let result: Value | undefined;
    try {
      return (result = resolve(value, this));
    } finally {
      resolved[index] = result;
    }
  }
}

function finished(value: Value | undefined): Value | undefined {
  return value?.open === 0 ? value : undefined;
}

export function resolve(value: Value, bindings: Bindings): Value {
  if ((value.open & bindings.mask) === 0) return value;
  if (value.kind === "variable") return bindings.lookup(value.name) ?? value;
  return value.kind === "operation" ? resolveOperation(value, bindings) : resolveData(value, bindings);
}

function resolveOperation(term: OperationValue, bindings: Bindings): Value {
  const { site, args } = term;
  if (site.operator.resolve !== undefined) return site.operator.resolve(term, bindings);
  const resolved = resolveAll(args, bindings);
  return resolved === args && !isWorthRetrying(term, bindings) ? term : apply(site, resolved, bindings);
}

function resolveData(value: Value, bindings: Bindings): Value {
  switch (value.kind) {
    case "list": {
      const items = resolveAll(value.items, bindings);
      if (items === value.items) return value;
      return value.spans ? listValue(value.type, items, value.spans) : bindings.evaluation.lists.of(value.type, items);
    }
    case "dag": {
      // The arguments come first, as llvm-tblgen numbers their anonymous records before the operator's.
      const args = resolveAll(value.args, bindings);
      const operator = resolve(value.operator, bindings);
      if (operator === value.operator && args === value.args) return value;
      return dagValue(operator, value.name, args, value.names, value.span);
    }
    case "bits":
      return resolveBits(value, bindings);
    case "bit-of": {
      const source = resolve(value.source, bindings);
      return source === value.source ? value : bitOf(source, value.index);
    }
    default:
      return value;
  }
}

/** The same array if nothing changes. */
export function resolveAll(values: readonly Value[], bindings: Bindings): readonly Value[] {
  // Most operations have one or two operands, and a literal is much cheaper than a copy.
  if (values.length === 1) {
    const only = resolve(values[0], bindings);
    return only === values[0] ? values : [only];
  }
  if (values.length === 2) {
    const left = resolve(values[0], bindings);
    const right = resolve(values[1], bindings);
    return left === values[0] && right === values[1] ? values : [left, right];
  }
  let copy: Value[] | undefined;
  for (let index = 0; index < values.length; index++) {
    const resolved = resolve(values[index], bindings);
    if (resolved !== values[index]) (copy ??= values.slice())[index] = resolved;
  }
  return copy ?? values;
}

function resolveBits(value: BitsValue, bindings: Bindings): Value {
  let copy: Value[] | undefined;
  // Neighbouring bits mostly come from one source, which is resolved once.
  let source: Value = value;
  let resolvedSource: Value = value;
  for (let index = 0; index < value.bits.length; index++) {
    const bit = value.bits[index];
    if ((bit.open & bindings.mask) === 0) continue;
    let resolved: Value;
    if (bit.kind === "bit-of") {
      if (bit.source !== source) resolvedSource = resolve((source = bit.source), bindings);
      resolved = resolvedSource === source ? bit : bitOf(resolvedSource, bit.index);
    } else resolved = bitOf(resolve(bit, bindings), 0);
    if (resolved === bit || (resolved.kind === "unset" && bindings.areFields)) continue;
    (copy ??= value.bits.slice())[index] = resolved;
  }
  return copy ? bitsValue(copy) : value;
}

/** Resolves a value that may never be needed; see `Evaluation.tentatively`. */
export function resolveTentatively(value: Value, bindings: Bindings): Value {
  if ((value.open & bindings.mask) === 0) return value;
  bindings.evaluation.doubts++;
  try {
    return resolve(value, bindings);
  } finally {
    bindings.evaluation.doubts--;
  }
}

function isWorthRetrying(term: OperationValue, bindings: Bindings): boolean {
  return (term.open & POSTPONED) !== 0 || (bindings.final && (term.site.operator.flags & LATE) !== 0);
}

/** The term with its operands replaced by `args`, carried out if that is now possible. */
export function resolveOperands(term: OperationValue, args: readonly Value[], bindings: Bindings): Value {
  let changed = isWorthRetrying(term, bindings);
  for (let index = 0; !changed && index < args.length; index++) changed = args[index] !== term.args[index];
  return changed ? apply(term.site, args, bindings) : term;
}

/** The operation's result, or the term that stands for it. */
export function apply(site: Site, args: readonly Value[], context: Context): Value {
  try {
    return site.operator.fold(args, site, context) ?? operation(site, args);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (context.evaluation.mayPostpone) return operation(site, args, POSTPONED);
    error.span ??= site.span;
    throw error;
  }
}
