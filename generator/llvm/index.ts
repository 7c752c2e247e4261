/**
 * Lets a description that was written for LLVM, where legality and banks are C++, select straight away. Its own rules,
 * if it adds any, come before the derived ones.
 */
import { join } from "node:path";
import { SourceFile } from "../../dsl/diagnostics/index.js";
import type { TargetTables } from "../../runtime/mir/index.js";
import type { Description } from "../model/index.js";
import { bundledIncludes } from "../package-root.js";
import type { Rule } from "../rules/import-rule.js";
import { deriveLegality } from "./legality.js";
import { deriveMappings } from "./mappings.js";
import { matchedInstructions } from "./matched.js";

/** tdsel's own prelude, compiled, for a description that does not include the extensions. */
export interface Prelude {
  readonly tables: TargetTables;
  /** The text of each file, by its name in `targets/include`. */
  readonly sources: Readonly<Record<string, string>>;
}

export function withDefaults(
  tables: TargetTables,
  description: Description,
  patterns: readonly Rule[],
  loadPrelude?: () => Prelude,
): TargetTables {
  const { records, registers, isForLlvm } = description;
  const needsLegality = isForLlvm || records.derivedFrom("Legalize").every((record) => record.bit("IsFallback"));
  const needsBanks =
    (isForLlvm || tables.banks.mappings.length === 0) && !tables.pipeline.omitted.includes("regbankselect");
  if ((!needsLegality && !needsBanks) || registers.banks.length === 0) return tables;

  const matched = matchedInstructions(patterns);
  const [target] = records.derivedFrom("Target");
  const origin = description.source(target?.span ?? { file: records.sources[0], start: 0, end: 0 }, "");
  const typesByBank = new Map(
    registers.banks.map(({ name, classes }) => {
      const types = classes
        .filter(({ isAllocatable }) => isAllocatable)
        .flatMap(({ record }) => record.defs("RegTypes"));
      const shapes = types
        .flatMap((type) => description.inEveryMode(() => description.valueType(type)))
        .filter(({ size }) => size > 0);
      return [name, [...new Set(shapes.map(({ shape }) => shape))]];
    }),
  );
  let { legalizer, banks, rules } = tables;
  if (needsBanks) {
    const stated = new Set(banks.mappings.flatMap(({ opcodes }) => opcodes));
    const derived = deriveMappings(
      matched.filter(({ opcode }) => !stated.has(opcode)),
      typesByBank,
      origin,
    );
    banks = { ...banks, mappings: [...banks.mappings, ...derived] };
  }
  if (needsLegality) {
    const prelude = records.classes.has("Legalize") ? undefined : loadPrelude?.();
    if (prelude) [legalizer, rules] = [prelude.tables.legalizer, { ...rules, lower: prelude.tables.rules.lower }];
    for (const [name, text] of Object.entries(prelude?.sources ?? {}))
      description.files.set(name, new SourceFile(join(bundledIncludes, name), text));
    const own = records.derivedFrom("Legalize").filter((record) => !record.bit("IsFallback")).length;
    const derived = deriveLegality(matched, [...new Set([...typesByBank.values()].flat())], origin);
    legalizer = { ...legalizer, ruleSets: legalizer.ruleSets.toSpliced(own, 0, ...derived) };
  }
  return { ...tables, legalizer, banks, rules };
}
