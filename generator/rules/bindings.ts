/** What the names of a rule stand for. */
import { instrRef, op, type Expr, type OperandRef } from "../../runtime/engine/index.js";
import { ROOT_SCOPE, type ExprScope } from "./expr/import-expr.js";
import type { Typed } from "./expr/sorts.js";
import type { MatchNode } from "./match-tree.js";
import { isInternalName } from "./source-tree.js";

export interface Binding {
  /** A result takes a constant's value, a symbol itself, and all the parts of a complex operand. */
  readonly kind: "value" | "constant" | "symbol" | "parts";
  readonly ref: OperandRef;
  readonly node?: MatchNode;
  /** The slot of the matched instruction that defines it. */
  readonly slot?: number;
  /** Whether it is the result of the instruction that is being replaced. */
  readonly isRoot?: boolean;
  /** Whether it is a constant that is in no register. */
  readonly isImmediate?: boolean;
  readonly symbol?: OperandRef;
  readonly parts?: readonly OperandRef[];
  /** All the results of the instruction that defines it. */
  readonly results?: readonly OperandRef[];
  readonly type?: Expr;
}

export type Bindings = ReadonlyMap<string, Binding>;

export function typeOfBinding(binding: Binding): Expr {
  return binding.type ?? op("typeOf", binding.ref);
}

export function typedOf(binding: Binding): Typed & { readonly expr: OperandRef } {
  const ref = binding.symbol ?? (binding.parts?.length === 1 ? binding.parts[0] : binding.ref);
  const instr = binding.slot === undefined ? undefined : instrRef(binding.slot);
  return { sort: "operand", expr: ref, instr, type: typeOfBinding(binding) };
}

export function scopeOf(bindings: Bindings): ExprScope {
  return {
    lookup: (name) => {
      const binding = bindings.get(name);
      return binding && typedOf(binding);
    },
    names: () => [...bindings.keys()].filter((name) => !isInternalName(name)),
    self: ROOT_SCOPE.self,
  };
}
