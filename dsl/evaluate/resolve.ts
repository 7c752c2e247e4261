/**
 * Substitution: replaces variables in a value and carries out the operations that this makes possible.
 * A value that does not change is returned as the same object, so inherited values stay shared.
 */
import { Failure } from "../diagnostics/failure.js";
import type { Context, Site } from "../operators/operator.js";
import type { TdRecord } from "../records/record.js";
import { bitOf } from "../values/convert.js";
import {
  bitsValue,
  type BitsValue,
  dagValue,
  LATE,
  listValue,
  operation,
  type OperationValue,
  POSTPONED,
  type Value,
  type VariableName,
} from "../values/value.js";
import type { Evaluation } from "./evaluation.js";

/** What variables stand for. */
export interface Bindings extends Context {
  /** A value whose `open` has none of these bits cannot change. */
  readonly mask: number;
  /** A bit that would become `?` stays a reference, which is how an encoding names its operands. */
  readonly keepsUnsetBits: boolean;
  lookup(name: VariableName): Value | undefined;
}

/** Arguments or iterators. A bound value may mention the others, as a default argument does; it is resolved on first use. */
export class Substitution implements Bindings {
  readonly evaluation: Evaluation;
  readonly final: boolean;
  readonly inRecord: boolean;
  readonly self: TdRecord | undefined;
  readonly mask: number;
  readonly keepsUnsetBits = false;
  private progress: ("resolving" | "resolved" | undefined)[] | undefined = undefined;

  constructor(
    context: Context,
    private readonly names: readonly VariableName[],
    private readonly values: Value[],
  ) {
    this.evaluation = context.evaluation;
    this.final = context.final;
    this.inRecord = context.inRecord;
    this.self = context.self;
    let mask = context.final ? POSTPONED | LATE : POSTPONED;
    for (let index = 0; index < names.length; index++) mask |= names[index].bit;
    this.mask = mask;
  }

  with(name: VariableName, value: Value): Substitution {
    return new Substitution(this, [...this.names, name], [...this.values, value]);
  }

  lookup(name: VariableName): Value | undefined {
    const { names } = this;
    let index = names.length - 1;
    while (index >= 0 && names[index] !== name) index--;
    if (index < 0) return undefined;
    const value = this.values[index];
    return (value.open & this.mask) === 0 || names.length === 1 ? value : this.resolveBound(index);
  }

  private resolveBound(index: number): Value | undefined {
    const progress = (this.progress ??= []);
    if (progress[index]) return progress[index] === "resolved" ? this.values[index] : undefined;
    progress[index] = "resolving";
    try {
      this.values[index] = resolve(this.values[index], this);
    } finally {
      progress[index] = undefined;
    }
    if ((this.values[index].open & POSTPONED) === 0) progress[index] = "resolved";
    return this.values[index];
  }
}

/** Other bindings, less the variables that an operator binds. */
export class Shadowed implements Bindings {
  readonly evaluation: Evaluation;
  readonly final: boolean;
  readonly inRecord: boolean;
  readonly self: TdRecord | undefined;
  readonly mask: number;
  readonly keepsUnsetBits = false;

  constructor(
    private readonly outer: Bindings,
    private readonly hidden: readonly VariableName[],
    final: boolean,
  ) {
    this.evaluation = outer.evaluation;
    this.final = final;
    this.inRecord = outer.inRecord;
    this.self = outer.self;
    this.mask = outer.mask;
  }

  lookup(name: VariableName): Value | undefined {
    return this.hidden.includes(name) ? undefined : this.outer.lookup(name);
  }
}

export function resolve(value: Value, bindings: Bindings): Value {
  if ((value.open & bindings.mask) === 0) return value;
  switch (value.kind) {
    case "variable":
      return bindings.lookup(value.name) ?? value;
    case "operation": {
      const { operator } = value.site;
      if (operator.resolve !== undefined) return operator.resolve(value, bindings);
      const args = resolveAll(value.args, bindings);
      return args === value.args && !isWorthRetrying(value, bindings) ? value : apply(value.site, args, bindings);
    }
    case "list": {
      const items = resolveAll(value.items, bindings);
      return items === value.items ? value : listValue(value.type, items, value.spans);
    }
    case "dag": {
      const operator = resolve(value.operator, bindings);
      const args = resolveAll(value.args, bindings);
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
    if (resolved === bit || (resolved.kind === "unset" && bindings.keepsUnsetBits)) continue;
    (copy ??= value.bits.slice())[index] = resolved;
  }
  return copy ? bitsValue(copy) : value;
}

/** Resolves a value that may never be needed; see `Evaluation.tentatively`. */
export function resolveTentatively(value: Value, bindings: Bindings): Value {
  if ((value.open & bindings.mask) === 0) return value;
  return bindings.evaluation.tentatively(() => resolve(value, bindings));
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
