/** A description's tables and hooks, made only when one of its files has changed. It writes no TypeScript. */
import { join } from "node:path";
import type { TargetTables } from "../../../runtime/index.js";
import type { Lookups } from "../../../runtime/mir/index.js";
import { lookupSource } from "../../emit/lookup-source.js";
import { trackingInputs, type DependOn } from "../files/inputs.js";
import { absolutePath } from "../files/paths.js";
import { isFile } from "../files/read.js";
import { cachedByContent } from "./content-cache.js";
import type { DescriptionOptions } from "./description.js";
import { hookFolderOf } from "./hook-script.js";

interface BuiltHooks {
  /** The hooks.ts of each folder that the description includes files from. */
  readonly hookFiles: readonly string[];
  /** Those files as one script. */
  readonly hookScript: string;
}

export async function buildTarget(
  description: string,
  options: DescriptionOptions = {},
): Promise<BuiltHooks & { readonly tables: TargetTables }> {
  const { includePaths = [], defines = [], allowUnsupported = false, dependOn } = options;
  const paths = [description, ...includePaths].map((path) => absolutePath(path));
  const { tables, inputs } = await trackingInputs(dependOn, () =>
    cachedByContent(`tables ${JSON.stringify([paths, defines, allowUnsupported])}`, async () => {
      const { compileTables } = await import("./compile-file.js");
      const { tables, inputs } = compileTables(description, { includePaths, defines, allowUnsupported });
      return { tables, inputs: inputs.map((path) => absolutePath(path)) };
    }),
  );
  return { tables, ...(await buildHooks(tables.lookups, inputs, dependOn)) };
}

/** `inputs` are the description's files, the top one first. */
export function buildHooks(
  tables: Lookups | undefined,
  inputs: readonly string[],
  dependOn?: DependOn,
): Promise<BuiltHooks> {
  return trackingInputs(dependOn, async () => {
    const folders = [...new Set(inputs.map(hookFolderOf))];
    const hookFiles = folders.map((folder) => join(folder, "hooks.ts")).filter(isFile);
    if (hookFiles.length === 0) return { hookFiles, hookScript: "module.exports = [];\n" };
    const lookups = tables ? lookupSource(tables) : "";
    const { script } = await cachedByContent(
      `hooks ${[folders[0], ...hookFiles, lookups].join("\0")}`,
      async () => (await import("./bundle-hooks.js")).bundleHooks(hookFiles, lookups, folders[0]),
      ({ namesAllInputs }) => namesAllInputs,
    );
    return { hookFiles, hookScript: script };
  });
}
