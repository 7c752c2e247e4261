import type { Body, Template } from "../values/class.js";
import type { Variable } from "./evaluation.js";

/** One level of names. They are looked for in this order: variables, fields, template parameters, the outer scope. */
export class Scope {
  variables: Map<string, Variable> | undefined = undefined;

  constructor(
    readonly outer: Scope | undefined,
    readonly body: Body | undefined = undefined,
    readonly template: Template | undefined = undefined,
  ) {}

  /** The body of the enclosing class or record. */
  get enclosingBody(): Body | undefined {
    return this.body ?? this.outer?.enclosingBody;
  }

  add(name: string, variable: Variable): void {
    (this.variables ??= new Map()).set(name, variable);
  }

  *names(): Generator<string> {
    yield* this.variables?.keys() ?? [];
    yield* this.body?.shape.names ?? [];
    if (this.template) yield* ["NAME", ...this.template.parameters.map(({ name }) => name)];
    yield* this.outer?.names() ?? [];
  }
}
