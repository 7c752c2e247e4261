/** Unrolls loops and instantiates multiclasses, by substituting into copies of their entries. */
import { Failure } from "../diagnostics/failure.js";
import type { Span } from "../diagnostics/index.js";
import { asTruth } from "../values/convert.js";
import { describeValue } from "../values/print.js";
import { resolveCheck, substituted, traceInheritance } from "./body.js";
import type { Draft, Entry, Loop } from "./entries.js";
import { Bindings, resolve } from "./resolve.js";
import { whyUnresolved } from "./unresolved.js";

interface Expansion {
  /** No variable is left to wait for, so every loop must be unrolled. */
  readonly complete: boolean;
  /** The `defm` or the multiclass inheritance that asks for this. */
  readonly instantiation: Span | undefined;
  emit(entry: Entry): void;
}

const STEPS_FOR_A_RECORD = 20;

export function expand(entries: readonly Entry[], bindings: Bindings, expansion: Expansion): void {
  for (const entry of entries) {
    if (entry.kind === "draft") expansion.emit(expandDraft(entry, bindings, expansion.instantiation));
    else if (entry.kind === "loop") expandLoop(entry, bindings, expansion);
    else if (entry.kind === "check") expansion.emit(resolveCheck(entry, bindings));
    else expansion.emit({ ...entry, value: resolve(entry.value, bindings) });
  }
}

/** Notes how a failure in a draft's values was reached. */
export function traceDraft(failure: Failure, draft: Draft, subject: string): Failure {
  traceInheritance(failure, draft.body.lineage.parents).within(`in ${subject}`, draft.extent);
  for (const span of draft.instantiations) failure.within("in this use of a multiclass", span);
  return failure;
}

function expandDraft(draft: Draft, bindings: Bindings, instantiation: Span | undefined): Draft {
  try {
    bindings.evaluation.charge(STEPS_FOR_A_RECORD);
    const name = resolve(draft.name, bindings);
    const instantiations = instantiation ? [...draft.instantiations, instantiation] : draft.instantiations;
    return { ...draft, name, instantiations, body: substituted(draft.body, bindings, draft.span) };
  } catch (error) {
    throw error instanceof Failure ? traceDraft(error, draft, "this record") : error;
  }
}

export function expandLoop(loop: Loop, bindings: Bindings, expansion: Expansion): void {
  const { evaluation } = bindings;
  const { control, span } = loop;
  let source = resolve(loop.source, bindings);
  if (expansion.complete && source.open !== 0 && source.kind !== "list")
    source = resolve(source, Bindings.fields(evaluation));

  if (typeof control === "boolean") {
    const truth = asTruth(source);
    if (truth === control) expand(loop.entries, bindings, expansion);
    if (truth !== undefined) return;
  } else if (source.kind === "list") {
    // Work that is sure to be refused is refused before it starts.
    const planned = source.items.length * leastSteps(loop.entries);
    evaluation.charge(planned);
    evaluation.steps -= planned - source.items.length;
    const round = bindings.with(control);
    for (const item of source.items) expand(loop.entries, round.rebind(item), expansion);
    return;
  }

  if (expansion.complete) {
    const isIf = typeof control === "boolean";
    if (source.open !== 0) throw whyUnresolved(source, isIf ? "this condition" : "the list of this loop", span);
    const wanted = isIf ? "a condition must be a known bit or number" : "'foreach' needs a list";
    throw new Failure("type-mismatch", `${wanted}, not ${describeValue(source)}`, span);
  }
  const entries: Entry[] = [];
  evaluation.tentatively(() => expand(loop.entries, bindings, { ...expansion, emit: (entry) => entries.push(entry) }));
  expansion.emit({ kind: "loop", span, source, control, entries });
}

function leastSteps(entries: readonly Entry[]): number {
  let steps = 1;
  for (const entry of entries) {
    if (entry.kind === "draft") steps += STEPS_FOR_A_RECORD;
    else if (entry.kind === "loop" && entry.source.kind === "list")
      steps += entry.source.items.length * leastSteps(entry.entries);
  }
  return steps;
}
