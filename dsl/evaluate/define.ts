/** Carries out entries in which no variable is left: defines records and runs checks. */
import { Failure } from "../diagnostics/failure.js";
import { TdRecord } from "../values/record.js";
import { describeValue } from "../values/print.js";
import { isSubtype, type Type } from "../values/types.js";
import type { Value } from "../values/value.js";
import type { Draft, Entry, Loop, Requirement } from "./entries.js";
import type { Evaluation } from "./evaluation.js";
import { traceDraft } from "./expand.js";
import { requireResolved, resolveFields, runCheck } from "./finish.js";
import { Bindings, resolve } from "./resolve.js";
import { certainError, whyUnresolved } from "./unresolved.js";

/** A `defset` whose body is being evaluated. */
export interface Collector {
  readonly name: string;
  readonly element: Type;
  readonly items: Value[];
}

export function carryOut(entry: Exclude<Entry, Loop>, evaluation: Evaluation, collectors: readonly Collector[]): void {
  if (entry.kind === "draft") define(entry, evaluation, collectors);
  else if (entry.kind === "requirement") meet(entry, evaluation);
  else runCheck(entry, Bindings.fields(evaluation));
}

export function meet({ value }: Requirement, evaluation: Evaluation): void {
  const failure = certainError(resolve(value, Bindings.fields(evaluation)));
  if (failure) throw failure;
}

function define(draft: Draft, evaluation: Evaluation, collectors: readonly Collector[]): void {
  const { body, span } = draft;
  let name: string | undefined;
  try {
    name = nameOf(draft, evaluation);
    if (name === undefined) return;
    if (body.faulty) throw Failure.followOn();
    const record = new TdRecord(name, draft.anonymous, span, draft.instantiations, body);
    const bindings = Bindings.fields(evaluation, record, draft.name.kind === "variable" ? draft.name.name : undefined);
    if (resolveFields(body, record, bindings)) requireResolved(record);
    for (const check of body.checks) {
      try {
        runCheck(check, bindings);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        evaluation.reporter.error(traceDraft(error, draft, `the record '${name}'`));
      }
    }
    evaluation.define(record);
    for (const { name: set, element, items } of collectors) {
      if (!isSubtype(record.reference.type, element)) {
        throw new Failure(
          "type-mismatch",
          `'${name}' is in the set '${set}', but is not of type ${element.toString()}`,
          span,
        );
      }
      items.push(record.reference);
    }
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (name !== undefined) evaluation.lostNames.add(name);
    evaluation.reporter.error(traceDraft(error, draft, name === undefined ? "this record" : `the record '${name}'`));
  }
}

/** `undefined` if the record is to be left out. */
function nameOf({ name: written, anonymous, span }: Draft, evaluation: Evaluation): string | undefined {
  if (anonymous && written.kind === "variable") {
    const isTaken = written.name.isTaken || evaluation.defs.has(written.name.text);
    written.name.isTaken = true;
    return isTaken ? evaluation.freshName() : written.name.text;
  }
  const name = written.open === 0 ? written : resolve(written, Bindings.fields(evaluation));
  if (name.open !== 0) throw whyUnresolved(name, "the name of this record", span);
  if (name.kind !== "string")
    throw new Failure("type-mismatch", `a name must be a string, not ${describeValue(name)}`, span);
  const earlier = evaluation.defs.get(name.value);
  if (earlier === undefined) return name.value;
  if (written.open !== 0 && name.value.includes("anonymous_")) {
    // llvm-tblgen keeps the first and says nothing.
    const message = `only the first '${name.value}' is kept: an anonymous 'defm' has one name in all rounds of a loop`;
    evaluation.reporter.warning("record-dropped", message, span);
    return undefined;
  }
  throw Failure.redefinition(`the record '${name.value}'`, span, earlier.instantiations.at(-1) ?? earlier.span);
}
