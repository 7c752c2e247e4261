/** Builds the bundled targets: each folder of targets/ with a .td file of its own name, such as abc/ABC.td. */
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { emitLinkedTarget, emitPrelude, emitTarget } from "../../../emit/target-modules.js";
import { InputError } from "../../files/errors.js";
import { writeGenerated } from "../../files/generated-files.js";
import { writeFilesIfChanged } from "../../files/write.js";
import { buildHooks } from "../../load/build-target.js";
import { compileFile } from "../../load/compile-file.js";
import { cachedByContent } from "../../load/content-cache.js";
import { formatOrRecall } from "../../load/format-cache.js";
import { bundledFiles, bundledFolder, manifestPath, readManifest } from "../../load/manifest.js";
import { builtPrelude, compilePrelude, preludePath } from "../../load/prelude.js";
import { bundleTables } from "./compile.js";

function findDescriptions(): Map<string, string> {
  const folders = existsSync("targets") ? readdirSync("targets", { withFileTypes: true }) : [];
  return new Map(
    folders.flatMap((folder) => {
      const files = folder.isDirectory() ? readdirSync(join("targets", folder.name)) : [];
      const top = files.find((file) => file.toLowerCase() === `${folder.name}.td`);
      return top ? [[folder.name, `targets/${folder.name}/${top}`] as const] : [];
    }),
  );
}

const PRELUDE_FOLDER = "targets/include/generated";

async function buildPrelude(): Promise<void> {
  const { prelude, texts } = await cachedByContent(`prelude ${resolve(PRELUDE_FOLDER)}`, async () => {
    const [prelude, { rules }] = compilePrelude();
    return { prelude, texts: [...(await emitPrelude(prelude.tables, { bindings: rules, format: formatOrRecall }))] };
  });
  writeFilesIfChanged([[preludePath, JSON.stringify(prelude)]]);
  writeGenerated(PRELUDE_FOLDER, new Map(texts));
}

/** Writes a target as TypeScript, and from that the scripts that the command runs. Gives its architectures. */
async function buildBundled(name: string, description: string): Promise<string[]> {
  const folder = join("targets", name, "generated");
  const { texts, script, lookups, inputs, architectures } = await cachedByContent(
    `target ${resolve(folder)}`,
    async () => {
      const { tables, compiled, inputs } = compileFile(description);
      const texts = await emitTarget(tables, {
        bindings: compiled.rules,
        prelude: builtPrelude().tables,
        format: formatOrRecall,
      });
      writeGenerated(folder, texts);
      const script = await bundleTables(folder, PRELUDE_FOLDER);
      return {
        texts: [...texts],
        script,
        lookups: tables.lookups,
        inputs,
        architectures: tables.machine.architectures,
      };
    },
  );
  const { hookFiles, hookScript } = await buildHooks(lookups, inputs);
  const hookModules = hookFiles.map((file) => relative(folder, file).replaceAll(sep, "/").replace(/\.ts$/, ".js"));
  writeGenerated(folder, new Map(texts).set("target.ts", await emitLinkedTarget(hookModules, formatOrRecall)));
  const files = bundledFiles(name);
  writeFilesIfChanged([
    [files.tables, script],
    [files.hooks, hookScript],
  ]);
  return architectures.map((architecture) => architecture.name);
}

/** `only` names the targets to build; the others stay as they are. */
export async function buildTargets(only: readonly string[]): Promise<void> {
  const descriptions = findDescriptions();
  const stranger = only.find((name) => name !== "none" && !descriptions.has(name));
  if (stranger) throw new InputError(`unknown target '${stranger}'; known: ${[...descriptions.keys()].join(", ")}`);
  const manifest = new Map(readManifest().map((entry) => [entry.name, entry]));
  mkdirSync(bundledFolder, { recursive: true });
  await buildPrelude();
  for (const [name, description] of descriptions) {
    if (only.length > 0 && !only.includes(name)) continue;
    manifest.set(name, { name, description, architectures: await buildBundled(name, description) });
    writeFilesIfChanged([
      [manifestPath, JSON.stringify([...descriptions.keys()].flatMap((name) => manifest.get(name) ?? []))],
    ]);
  }
}
