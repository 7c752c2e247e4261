/** A description's tables and hooks, made only when one of its files has changed. It writes no TypeScript. */
import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { TargetTables } from "../../runtime/index.js";
import { lookupSource } from "../lookup-tables/lookup-source.js";
import { cachedByContent } from "./content-cache.js";
import type { DescriptionOptions } from "./description.js";

export interface BuiltTarget {
  readonly tables: TargetTables;
  /** The hooks.ts of each folder that the description includes files from. */
  readonly hookFiles: readonly string[];
  /** Those files as one script. */
  readonly hookScript: string;
}

export async function buildTarget(description: string, options: DescriptionOptions = {}): Promise<BuiltTarget> {
  const { includePaths = [], defines = [], allowUnsupported = false } = options;
  const key = JSON.stringify([
    resolve(description),
    includePaths.map((path) => resolve(path)),
    defines,
    allowUnsupported,
  ]);
  const { tables, inputs } = await cachedByContent(`tables ${key}`, options.dependOn, async (dependOn) => {
    const { compileFile } = await import("./compile-file.js");
    const { tables, inputs } = compileFile(description, { ...options, dependOn: (path) => dependOn(resolve(path)) });
    return { tables, inputs: inputs.map((path) => resolve(path)) };
  });
  return withHooks(tables, inputs, options);
}

/** `inputs` are the description's files. */
export async function withHooks(
  tables: TargetTables,
  inputs: readonly string[],
  options: DescriptionOptions,
): Promise<BuiltTarget> {
  const candidates = [...new Set(inputs.map((path) => resolve(dirname(path), "hooks.ts")))];
  for (const path of candidates) options.dependOn?.(path);
  const hookFiles = candidates.filter((path) => existsSync(path));
  if (hookFiles.length === 0) return { tables, hookFiles, hookScript: "module.exports = [];\n" };
  const lookups = tables.lookups ? lookupSource(tables.lookups) : "";
  const hookScript = await cachedByContent(
    `hooks ${[...hookFiles, lookups].join("\0")}`,
    options.dependOn,
    async (dependOn) => (await import("./bundle-hooks.js")).bundleHooks(hookFiles, lookups, dependOn),
  );
  return { tables, hookFiles, hookScript };
}
