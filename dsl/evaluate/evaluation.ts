/** The state of one evaluation: what has been defined, what has gone wrong, and how much work has been done. */
import { Failure } from "../diagnostics/failure.js";
import type { Span } from "../diagnostics/index.js";
import type { Reporter } from "../diagnostics/reporter.js";
import type { SymbolIndex } from "./symbol-index.js";
import { limitExceeded, LIMITS } from "../diagnostics/limits.js";
import { type Body, Lineage, type TdClass } from "../values/class.js";
import type { TdRecord } from "../values/record.js";
import { Shape } from "../values/shape.js";
import { STRING, type Type } from "../values/types.js";
import { type Value, variable, type VariableName, type VariableValue } from "../values/value.js";
import type { Multiclass } from "./entries.js";
import { Instances } from "./instances.js";
import { Bindings } from "./resolve.js";

/** A `defvar`, a `defset` or an iterator. */
export interface Variable {
  readonly value: Value;
  readonly span: Span;
}

/** Bits 5 to 29 of `open`: one for anonymous names, then a share each for plain names and for template parameters. */
const ANONYMOUS_BIT = 1 << 5;
const [FIRST_PLAIN_BIT, PLAIN_BITS, FIRST_PARAMETER_BIT, PARAMETER_BITS] = [6, 8, 14, 16];

export class Evaluation {
  /** No variables: the circumstances of an expression as it is first read. */
  readonly unbound: Bindings = Bindings.none(this);
  /** What is being read belongs to a class or a record, so its look-ups by name get a last chance. */
  inRecord = false;
  readonly classes = new Map<string, TdClass>();
  readonly multiclasses = new Map<string, Multiclass>();
  /** In order of definition. */
  readonly defs = new Map<string, TdRecord>();
  readonly globals = new Map<string, Variable>();
  readonly typeAliases = new Map<string, { readonly type: Type; readonly span: Span }>();
  readonly instances: Instances = new Instances(this);
  /** Names that a failed statement would have defined, and starts of such names. Their uses are not reported. */
  readonly lostNames = new Set<string>();
  readonly lostPrefixes = new Set<string>();
  /** How many arms that may not be chosen enclose the present work. */
  doubts = 0;
  steps = 0;

  private readonly variableNames = new Map<string, VariableName>();
  private readonly noFields: Shape;
  readonly noParents = new Lineage();
  private anonymousCount = 0;

  constructor(
    readonly reporter: Reporter,
    readonly index: SymbolIndex | undefined,
  ) {
    this.noFields = new Shape(index !== undefined);
  }

  emptyBody(): Body {
    return { shape: this.noFields, lineage: this.noParents, values: [], checks: [], faulty: false };
  }

  /** A template parameter's name is qualified, as `Class:name`. */
  variableName(text: string): VariableName {
    let name = this.variableNames.get(text);
    if (name === undefined) {
      const turn = this.variableNames.size;
      const bit = text.includes(":")
        ? FIRST_PARAMETER_BIT + (turn % PARAMETER_BITS)
        : FIRST_PLAIN_BIT + (turn % PLAIN_BITS);
      name = { text, bit: 1 << bit, anonymous: false, isTaken: false };
      this.variableNames.set(text, name);
    }
    return name;
  }

  freshName(): string {
    let name: string;
    do name = `anonymous_${this.anonymousCount++}`;
    while (this.defs.has(name));
    return name;
  }

  /** The name of an anonymous `def` or `defm`. */
  anonymousName(): VariableValue {
    return variable({ text: this.freshName(), bit: ANONYMOUS_BIT, anonymous: true, isTaken: false }, STRING);
  }

  define(record: TdRecord): void {
    if (this.defs.size >= LIMITS.records.most) throw limitExceeded(LIMITS.records, record.span);
    record.order = this.defs.size;
    this.defs.set(record.name, record);
  }

  charge(steps: number): void {
    if ((this.steps += steps) > LIMITS.steps.most) throw limitExceeded(LIMITS.steps);
  }

  /** Does work whose result may not be needed. An operation that fails in it is postponed, to fail again if it is. */
  tentatively<T>(work: () => T): T {
    this.doubts++;
    try {
      return work();
    } finally {
      this.doubts--;
    }
  }

  get mayPostpone(): boolean {
    return this.doubts > 0 && this.steps <= LIMITS.steps.most;
  }

  /** The error for a name that is not defined, unless an earlier error explains that. */
  unknown(code: string, lead: string, name: string, span: Span, known: Iterable<string>): Failure {
    if (this.lostNames.has(name) || [...this.lostPrefixes].some((prefix) => name.startsWith(prefix))) {
      return Failure.followOn();
    }
    const failure = new Failure(code, `${lead} named '${name}'`, span);
    return this.doubts > 0 && code === "unknown-record" ? failure : failure.suggest(name, known);
  }
}
