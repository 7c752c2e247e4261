/** Classes, and what they share with records that are still being built. */
import type { Span } from "../diagnostics/index.js";
import type { Program } from "../direct/program.js";
import type { InstanceTable } from "../evaluate/instance-table.js";
import { recordType, Type } from "../values/types.js";
import type { Value, VariableName, VariableValue } from "../values/value.js";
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
  values: Value[];
  checks: readonly Check[];
  /** An error has been reported in it or in a superclass, so its values are not to be trusted. */
  faulty: boolean;
}

export interface Parameter {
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
  /** `NAME`, while it stands for itself. */
  ownName: Value | undefined;
}

export class TdClass implements Template {
  readonly parameters: Parameter[] = [];
  readonly variables: VariableName[];
  ownName: Value | undefined = undefined;
  readonly type: Type = new Type("record", 0, undefined, [this]);
  /** This class and all its superclasses. */
  readonly ancestors = new Set<TdClass>([this]);
  /** The interned types of several classes of which this one sorts first. */
  readonly jointTypes = new Map<string, Type>();
  /** Where each direct superclass is named. */
  readonly parentSpans: Span[] = [];
  /** The number of superclasses, counted as `Lineage.names` lists them. */
  superclassCount = 0;
  /** Its definition has been read to the end, and is no forward declaration. */
  isComplete = false;
  uses = 0;
  /** That of its anonymous records. */
  ownLineage: Lineage | undefined = undefined;
  /** The anonymous records made of it, by the hash of their arguments. */
  instances: InstanceTable | undefined = undefined;
  program: Program | undefined = undefined;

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
