/** Finds out why a value that is needed now has not been resolved, and where to say so. */
import { Failure } from "../diagnostics/failure.js";
import type { Span } from "../diagnostics/index.js";
import type { TdRecord } from "../records/record.js";
import { quoteValue } from "../values/print.js";
import { type OperationValue, partsOf, type Value } from "../values/value.js";

/** The innermost part that holds the rest up, and the operation that waits for it. */
function culpritOf(value: Value, user?: OperationValue): { culprit: Value; user: OperationValue | undefined } {
  const isChoosy = value.kind === "operation" && value.site.operator.awaited !== undefined;
  const parts = isChoosy ? [value.site.operator.awaited?.(value.args)] : partsOf(value);
  const part = parts.find((each) => each !== undefined && each.open !== 0);
  return part ? culpritOf(part, value.kind === "operation" ? value : user) : { culprit: value, user };
}

/** An error that the value holds whatever becomes of it: an index out of range, or a number that does not fit. */
export function certainError(value: Value): Failure | undefined {
  const { culprit } = culpritOf(value);
  const failure =
    culprit.kind === "operation" ? culprit.site.operator.explain?.(culprit.args, culprit.site) : undefined;
  return failure?.code === "out-of-range" ? failure : undefined;
}

/** `subject` is what needs the value, at `span`. */
export function whyUnresolved(value: Value, subject: string, span: Span, record?: TdRecord): Failure {
  const { culprit, user } = culpritOf(value);
  if (culprit.kind === "operation") {
    const { site, args } = culprit;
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
