/** Classes, and what they share with records that are still being built. */
import type { Span } from "../diagnostics/index.js";
import { recordType, Type } from "./types.js";
import type { Value, VariableName, VariableValue } from "./value.js";
import type { Shape } from "./shape.js";

/** A list of direct superclasses, shared by all records that have the same list. */
export class Lineage {
  readonly type: Type;
  private extensions: Map<TdClass, Lineage> | undefined = undefined;
  private flattened: readonly string[] | undefined = undefined;
  private nameSet: ReadonlySet<string> | undefined = undefined;

  constructor(readonly parents: readonly TdClass[] = []) {
    this.type = recordType(parents);
  }

  extend(parent: TdClass): Lineage {
    let lineage = this.extensions?.get(parent);
    if (!lineage) (this.extensions ??= new Map()).set(parent, (lineage = new Lineage([...this.parents, parent])));
    return lineage;
  }

  has(className: string): boolean {
    return (this.nameSet ??= new Set(this.names)).has(className);
  }

  /** Every superclass, each after its own; one that is reached by two ways is there twice. */
  get names(): readonly string[] {
    return (this.flattened ??= this.parents.flatMap((parent) => [...parent.body.lineage.names, parent.name]));
  }
}

/** An `assert`, or a `dump`, which has no condition. */
export interface Check {
  readonly kind: "check";
  readonly span: Span;
  readonly condition: Value | undefined;
  readonly message: Value;
}

/** The contents of a class or of an unfinished record. */
export interface Body {
  shape: Shape;
  lineage: Lineage;
  readonly values: Value[];
  readonly checks: Check[];
  /** An error has been reported in it or in a superclass, so its values are not to be trusted. */
  faulty: boolean;
}

interface Parameter {
  readonly name: string;
  readonly span: Span;
  readonly variable: VariableValue;
  readonly fallback: Value;
  /** A default with a `?` in it does not count. */
  readonly required: boolean;
  used: boolean;
}

/** What takes template arguments: a class or a multiclass. */
export interface Template {
  readonly name: string;
  readonly span: Span;
  readonly parameters: Parameter[];
  /** The variable of `NAME`, then that of each parameter. */
  readonly variables: VariableName[];
}

export class TdClass implements Template {
  readonly parameters: Parameter[] = [];
  readonly variables: VariableName[];
  readonly type: Type = new Type("record", 0, undefined, [this]);
  /** This class and all its superclasses. */
  readonly ancestors = new Set<TdClass>([this]);
  /** The interned types of several classes of which this one sorts first. */
  readonly jointTypes = new Map<string, Type>();
  /** Where each direct superclass is named. */
  readonly parentSpans: Span[] = [];
  /** The number of superclasses, counted as `Lineage.names` lists them. */
  superclassCount = 0;

  constructor(
    readonly name: string,
    public span: Span,
    /** The whole definition. */
    public extent: Span,
    readonly body: Body,
    nameVariable: VariableName,
  ) {
    this.variables = [nameVariable];
  }
}
