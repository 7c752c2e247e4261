/** The names that a result can use: the source's, its own temporaries, and the parameters of an `OutPatFrag`. */
import { errorAt } from "../../../dsl/diagnostics/diagnostic.js";
import type { DagValue, TdRecord } from "../../../dsl/index.js";
import { ROOT_SCOPE, type ExprImporter, type ExprScope, type Item } from "../expr/import-expr.js";
import type { Typed } from "../expr/sorts.js";
import { checkOperandCount, selfReference, suggestion } from "../../model/index.js";
import { typedOf, type Binding } from "../bindings.js";
import { isInternalName } from "../source-tree.js";

/** An argument of a fragment, which is built where the fragment first uses it. */
interface Pending {
  readonly kind: "pending";
  readonly item: Item;
  readonly scope: ResultScope;
}

export class ResultScope implements ExprScope {
  readonly self: Typed = ROOT_SCOPE.self;
  /** Few results name anything, so the entries are copied only then. */
  private own: Map<string, Binding | Pending> | undefined;

  constructor(
    private readonly expressions: ExprImporter,
    private entries: ReadonlyMap<string, Binding | Pending>,
    /** The fragments in whose bodies these names are written. */
    private readonly within: readonly TdRecord[] = [],
  ) {}

  find(name: string): Binding | Pending | undefined {
    return this.entries.get(name);
  }

  get(name: string): Binding | Pending {
    const entry = this.entries.get(name);
    if (!entry)
      throw errorAt(
        "unbound-name",
        `the result uses $${name}, which nothing before it binds${suggestion(name, this.names(), "$")}`,
      );
    return entry;
  }

  /** What was written for an item, if that is a fragment's parameter. */
  resolve(item: Item): Item {
    const entry = item.name === undefined ? undefined : this.entries.get(item.name);
    return entry?.kind === "pending" ? entry.scope.resolve(entry.item) : item;
  }

  set(name: string, binding: Binding): void {
    this.entries = (this.own ??= new Map(this.entries)).set(name, binding);
  }

  lookup(name: string): Typed | undefined {
    const entry = this.entries.get(name);
    return entry?.kind === "pending" ? this.expressions.typed(entry.item, entry.scope) : entry && typedOf(entry);
  }

  names(): string[] {
    return [...this.entries.keys()].filter((name) => !isInternalName(name));
  }

  /** A fragment's body, and the scope in which to read it. */
  enter(fragment: TdRecord, args: readonly Item[], call: DagValue): [body: Item, scope: ResultScope] {
    if (this.within.includes(fragment)) throw selfReference(fragment);
    const parameters = fragment.dag("Operands").names;
    checkOperandCount(fragment, parameters.length, args.length, call.span);
    const entries = new Map(
      args.map((item, i): [string, Pending] => [parameters[i] ?? "", { kind: "pending", item, scope: this }]),
    );
    return [
      { value: fragment.list("Fragments")[0] },
      new ResultScope(this.expressions, entries, [...this.within, fragment]),
    ];
  }
}
