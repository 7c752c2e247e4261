/** The checks that only read the rules. They are cheap enough for every `generate` and every keystroke. */
import type { Diagnostic } from "../../../dsl/diagnostics/index.js";
import { groupBy } from "../../../runtime/mir/maps.js";
import type { CompiledDescription } from "../../compile.js";
import { findHiddenLegality, type Firings } from "./hidden-legality.js";
import { findHiddenRules } from "./hidden-rules.js";
import { findLostProperties } from "./lost-properties.js";
import { findUnusedNames } from "./unused-names.js";

interface StaticOptions {
  readonly firings?: Firings;
  /** On a description for LLVM, also lists the patterns that are hidden only in generic MIR. */
  readonly generic?: boolean;
}

/** A class or a loop may make hundreds of rules of one line. */
function oncePerLine(findings: readonly Diagnostic[]): Diagnostic[] {
  const placeOf = ({ code, span }: Diagnostic): string =>
    `${code} ${span?.file.path} ${span?.file.locate(span.start).line}`;
  return [...groupBy(findings, placeOf).values()].map(([first, ...others]) => {
    const more = { message: `this line has ${others.length} more of these` };
    return others.length > 0 ? { ...first, notes: [...(first.notes ?? []), more] } : first;
  });
}

export function staticFindings(compiled: CompiledDescription, { firings, generic }: StaticOptions = {}): Diagnostic[] {
  const hidden = findHiddenRules(compiled);
  const shown = hidden.filter(({ isOnlyForMir }) => generic || !isOnlyForMir);
  const message = `${hidden.length - shown.length} patterns are hidden or tied only in generic MIR, where for one thing i32 and f32 are one type; --generic lists them`;
  return [
    ...oncePerLine([...findLostProperties(compiled), ...findUnusedNames(compiled), ...shown]),
    ...findHiddenLegality(compiled, firings),
    ...(shown.length < hidden.length ? [{ severity: "note", code: "hidden-in-generic-mir", message } as const] : []),
  ];
}

/** For a command that goes on whatever is found. */
export function staticWarnings(compiled: CompiledDescription): Diagnostic[] {
  return staticFindings(compiled).flatMap((finding) =>
    finding.code === "hidden-in-generic-mir" ? [] : { ...finding, severity: "warning" },
  );
}
