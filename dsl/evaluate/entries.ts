/** What a multiclass or a loop holds until its variables are known. */
import type { Span } from "../diagnostics/index.js";
import type { Body, Check, Template } from "../values/class.js";
import type { Value, VariableName } from "../values/value.js";

/** A record that is not defined yet. */
export interface Draft {
  readonly kind: "draft";
  readonly name: Value;
  readonly anonymous: boolean;
  readonly span: Span;
  /** The whole `def`. */
  readonly extent: Span;
  readonly instantiations: readonly Span[];
  readonly body: Body;
}

export interface Loop {
  readonly kind: "loop";
  readonly span: Span;
  /** A list for `foreach`; the condition for a branch of `if`. */
  readonly source: Value;
  /** The iterator, or the truth for which the branch is taken. */
  readonly control: VariableName | boolean;
  readonly entries: Entry[];
}

/** A value that is only there to be evaluated, for the errors that it may hold. */
export interface Requirement {
  readonly kind: "requirement";
  readonly span: Span;
  readonly value: Value;
}

export type Entry = Draft | Loop | Check | Requirement;

export interface Multiclass extends Template {
  readonly entries: Entry[];
  faulty: boolean;
}

export function forEachDraft(entries: readonly Entry[], visit: (draft: Draft) => void): void {
  for (const entry of entries) {
    if (entry.kind === "draft") visit(entry);
    else if (entry.kind === "loop") forEachDraft(entry.entries, visit);
  }
}
