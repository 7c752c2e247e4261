/** Finds out why a value that is needed now has not been resolved, and where to say so. */
import { Failure } from "../diagnostics/failure.js";
import type { Span } from "../diagnostics/index.js";
import type { TdRecord } from "../values/record.js";
import { quoteValue } from "../values/print.js";
import { partsOf, type Value } from "../values/value.js";
import type { Term } from "./operators/operator.js";

const asTerm = (value: Value): Term | undefined => (value.kind === "operation" ? (value as Term) : undefined);

/** The innermost part that holds the rest up, and the operation that waits for it. */
function culpritOf(value: Value, user?: Term): { culprit: Value; user: Term | undefined } {
  const term = asTerm(value);
  const parts = term?.site.operator.awaited ? [term.site.operator.awaited(term.args)] : partsOf(value);
  const part = parts.find((each) => each !== undefined && each.open !== 0);
  return part ? culpritOf(part, term ?? user) : { culprit: value, user };
}

/** An error that the value holds whatever becomes of it: an index out of range, or a number that does not fit. */
export function certainError(value: Value): Failure | undefined {
  const term = asTerm(culpritOf(value).culprit);
  const failure = term?.site.operator.explain?.(term.args, term.site);
  return failure?.code === "out-of-range" ? failure : undefined;
}

/** `subject` is what needs the value, at `span`. */
export function whyUnresolved(value: Value, subject: string, span: Span, record?: TdRecord): Failure {
  const { culprit, user } = culpritOf(value);
  const term = asTerm(culprit);
  if (term) {
    const { site, args } = term;
    const failure =
      site.operator.explain?.(args, site) ??
      new Failure("unresolved", `cannot evaluate ${quoteValue(culprit)}`, site.span);
    failure.message += `, in ${subject}`;
    return failure;
  }
  const field = culprit.kind === "variable" ? record?.value(culprit.name.text) : undefined;
  const state = field === undefined ? "is not known here" : field.kind === "unset" ? "is not set" : "depends on itself";
  return new Failure("unresolved", `${subject} needs ${quoteValue(culprit)}, which ${state}`, user?.site.span ?? span);
}
