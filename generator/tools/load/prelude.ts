/** The rules of tdsel's own prelude are the same for every description, so the build compiles them, as it does the bundled targets. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compileDescription, type CompiledDescription } from "../../compile.js";
import type { Prelude } from "../../llvm/index.js";
import { bundledIncludes } from "../../package-root.js";
import { readIfPresent } from "../files/read.js";
import { bundledFolder } from "./manifest.js";
import { readDescription } from "./read-description.js";

export const preludePath = join(bundledFolder, "prelude.json");

export function compilePrelude(): [Prelude, CompiledDescription] {
  const compiled = compileDescription(readDescription(join(bundledIncludes, "tdsel/Target.td")));
  const sources = Object.fromEntries([...compiled.files].map(([name, { text }]) => [name, text]));
  return [{ tables: compiled.tables, sources }, compiled];
}

let built: Prelude | undefined;

/** What `tdsel/prelude` was written from. */
export function builtPrelude(): Prelude {
  return (built ??= JSON.parse(readFileSync(preludePath, "utf8")) as Prelude);
}

/** Compiles it anew if it has been edited since the build. */
export function loadPrelude(): Prelude {
  const isUnchanged = ([name, text]: [string, string]): boolean => readIfPresent(join(bundledIncludes, name)) === text;
  return Object.entries(builtPrelude().sources).every(isUnchanged) ? builtPrelude() : compilePrelude()[0];
}
