/** The ways in which looking at one instance of a rule ends early. None is an `Error`: they are thrown by the thousand. */
import type { Term } from "../terms/term.js";

export type Obstacle =
  /** The choices so far describe no instruction that the rule applies to. */
  | { readonly kind: "inapplicable" }
  /** Something in the rule has no stated meaning. */
  | { readonly kind: "unspecified"; readonly reason: string }
  /** The rule builds something that is wrong whatever its inputs. */
  | { readonly kind: "malformed"; readonly reason: string }
  /** The replacement is too long to be run on symbolic inputs. */
  | { readonly kind: "too-long" }
  /** A type or a hook needs a constant that is symbolic. */
  | { readonly kind: "needs-values"; readonly term?: Term };

export class Stop {
  constructor(readonly obstacle: Obstacle) {}
}

export function stop(obstacle: Obstacle): never {
  throw new Stop(obstacle);
}

export function inapplicable(): never {
  return stop({ kind: "inapplicable" });
}

export function unspecified(reason: string): never {
  return stop({ kind: "unspecified", reason });
}

export function malformed(reason: string): never {
  return stop({ kind: "malformed", reason });
}

export function knownNumber(term: Term): number {
  return term.op === "const" ? Number(BigInt.asIntN(term.width, term.value)) : stop({ kind: "needs-values", term });
}
