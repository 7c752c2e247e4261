/**
 * The legality rules and lowerings of tdsel's own prelude, for a description that does not include the extensions. They
 * are the same for all such descriptions, so the build compiles them, as it does the bundled targets.
 */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { SourceFile } from "../../dsl/diagnostics/index.js";
import type { RuleTable } from "../../runtime/engine/match/tables.js";
import type { TargetTables } from "../../runtime/mir/target/tables.js";
import type { analyzeDescription } from "../compile.js";
import { readIfPresent, readText } from "../tools/files/read.js";
import { bundledIncludes } from "../tools/load/description.js";
import { bundledFolder } from "../tools/load/manifest.js";
import { readDescription } from "../tools/load/read-description.js";

export const sharedRulesPath = join(bundledFolder, "shared-rules.json");

export interface SharedRules {
  readonly legalizer: TargetTables["legalizer"];
  readonly lower: RuleTable;
  /** The text of each file, by its name in `targets/include`. */
  readonly sources: Readonly<Record<string, string>>;
}

export function compileSharedRules(analyze: typeof analyzeDescription): SharedRules {
  const records = readDescription(join(bundledIncludes, "tdsel/Target.td"));
  const { tables, files } = analyze(records, { includeDirs: [bundledIncludes] });
  const sources = Object.fromEntries([...files].map(([name, { text }]) => [name, text]));
  return { legalizer: tables.legalizer, lower: tables.rules.lower, sources };
}

/** Compiles them anew if the prelude has been edited since the build. Their files are added to `files`. */
export function sharedRules(analyze: typeof analyzeDescription, files: Map<string, SourceFile>): SharedRules {
  const built = existsSync(sharedRulesPath) ? (JSON.parse(readText(sharedRulesPath)) as SharedRules) : undefined;
  const isUnchanged = ([name, text]: [string, string]): boolean => readIfPresent(join(bundledIncludes, name)) === text;
  const rules = built && Object.entries(built.sources).every(isUnchanged) ? built : compileSharedRules(analyze);
  for (const [name, text] of Object.entries(rules.sources))
    files.set(name, new SourceFile(join(bundledIncludes, name), text));
  return rules;
}
