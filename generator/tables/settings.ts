/** The statements about settings. */
import { errorAt } from "../../dsl/diagnostics/diagnostic.js";
import { isFixedBySubtarget } from "../../runtime/passes/operators.js";
import type { SettingKind, SettingRow } from "../../runtime/pipeline/settings.js";
import type { Description } from "../model/index.js";
import { importConditions, testedAttributes } from "../rules/expr/import-expr.js";

export function importSettings(description: Description): SettingRow[] {
  const stated = description.importEach("SettingStatement", (record): SettingRow => {
    const when = importConditions(description, record.defs("Predicates"));
    if (!isFixedBySubtarget(when))
      throw errorAt("bad-condition", "a statement about settings can depend only on the subtarget");
    const verdict = record.string("Verdict") as SettingRow["verdict"];
    const kind = record.def("Kind").string("Name") as SettingKind;
    return {
      verdict,
      kind,
      entries: record.strings("Entries"),
      reason: record.string("Reason"),
      turnsOn: record.defs("TurnsOn").map((feature) => feature.string("Name")),
      when,
      source: description.source(record.span, `${verdict} ${kind}`),
    };
  });
  if (stated.length === 0) return stated;
  // An attribute that a rule tests needs no statement.
  const entries = [...description.state(testedAttributes)];
  const when = importConditions(description, []);
  return [
    {
      verdict: "implements",
      kind: "function attribute",
      entries,
      reason: "",
      turnsOn: [],
      when,
      source: stated[0].source,
    },
    ...stated,
  ];
}
