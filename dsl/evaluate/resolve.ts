/**
 * Substitution: replaces variables in a value and carries out the operations that this makes possible.
 * A value that does not change is returned as the same object, so inherited values stay shared.
 */
import { Failure } from "../diagnostics/failure.js";
import type { Site, Term } from "./operators/operator.js";
import type { TdRecord } from "../values/record.js";
import { bitOf } from "../values/convert.js";
import {
  bitsValue,
  type BitsValue,
  dagValue,
  LATE,
  listValue,
  operation,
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

/** What variables stand for: template arguments, iterators, or the fields of the record being finished. */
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
    private readonly values: Value[],
    private readonly outer: Bindings | undefined,
  ) {}

  static none(evaluation: Evaluation): Bindings {
    return new Bindings(evaluation, ALWAYS, false, undefined, false, [], [], undefined);
  }

  /** Without a record, just the last chance. `ownName` is the variable for the name of an anonymous one. */
  static fields(evaluation: Evaluation, self?: TdRecord, ownName?: VariableName): Bindings {
    const names = ownName ? [ownName] : [];
    return new Bindings(evaluation, VARIABLES | LATE | ALWAYS, true, self, true, names, [], undefined);
  }

  /** Only these variables. A value may mention the others, as a default argument does; it is resolved on first use. */
  only(names: readonly VariableName[], values: Value[]): Bindings {
    const mask = names.reduce((bits, name) => bits | name.bit, this.final ? ALWAYS | LATE : ALWAYS);
    return new Bindings(this.evaluation, mask, this.final, this.self, false, names, values, undefined);
  }

  /** These variables and one more, which `rebind` gives its values. */
  with(name: VariableName): Bindings {
    return this.only([...this.names, name], [...this.values, UNSET]);
  }

  /** The present variables, but for these. */
  without(names: readonly VariableName[], final = this.final): Bindings {
    return new Bindings(this.evaluation, this.mask, final, this.self, false, names, [], this);
  }

  lookup(name: VariableName): Value | undefined {
    if (this.areFields) return this.field(name);
    const { names, values } = this;
    const index = names.lastIndexOf(name);
    if (index < 0) return this.outer?.lookup(name);
    if (index >= values.length) return undefined;
    const value = values[index];
    return (value.open & this.mask) === 0 || names.length === 1 ? value : this.resolveOnce(value, index);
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
    const slot = self.shape.slotOf(name.text);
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

export function resolve(value: Value, bindings: Bindings): Value {
  if ((value.open & bindings.mask) === 0) return value;
  switch (value.kind) {
    case "variable":
      return bindings.lookup(value.name) ?? value;
    case "operation": {
      const term = value as Term;
      const { operator } = term.site;
      return operator.resolve?.(term, bindings) ?? resolveOperands(term, resolveAll(term.args, bindings), bindings);
    }
    case "list": {
      const items = resolveAll(value.items, bindings);
      return items === value.items ? value : listValue(value.type, items, value.spans);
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
  return bindings.evaluation.tentatively(() => resolve(value, bindings));
}

/** The term with its operands replaced by `args`, carried out if that is now possible. */
export function resolveOperands(term: Term, args: readonly Value[], bindings: Bindings): Value {
  let isDue = (term.open & POSTPONED) !== 0 || (bindings.final && (term.site.operator.flags & LATE) !== 0);
  for (let index = 0; !isDue && index < args.length; index++) isDue = args[index] !== term.args[index];
  return isDue ? apply(term.site, args, bindings) : term;
}

/** The operation's result, or the term that stands for it. */
export function apply(site: Site, args: readonly Value[], bindings: Bindings): Value {
  try {
    return site.operator.fold(args, site, bindings) ?? operation(site, args);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (bindings.evaluation.mayPostpone) return operation(site, args, POSTPONED);
    error.span ??= site.span;
    throw error;
  }
}
