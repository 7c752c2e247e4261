/** Builds the bundled targets: each folder of targets/ with a .td file of its own name, such as abc/ABC.td. */
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { analyzeDescription } from "../../../compile.js";
import { compileSharedRules, sharedRulesPath } from "../../../llvm/shared-rules.js";
import { writeGenerated } from "../../files/generated-files.js";
import { InputError } from "../../files/errors.js";
import { writeFilesIfChanged } from "../../files/write.js";
import { buildTarget, type BuiltTarget } from "../../load/build-target.js";
import { bundledFiles, bundledFolder, manifestPath, readManifest } from "../../load/manifest.js";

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

async function writeTypeScript(name: string, { tables, hookFiles }: BuiltTarget): Promise<void> {
  const { emitLinkedTarget, emitTarget } = await import("../../../emit/target-modules.js");
  const folder = join("targets", name, "generated");
  const hookModules = hookFiles.map((file) => relative(folder, file).replaceAll(sep, "/").replace(/\.ts$/, ".js"));
  writeGenerated(folder, (await emitTarget(tables)).set("target.ts", await emitLinkedTarget(hookModules)));
}

/** `only` names the targets to build; the others stay as they are. */
export async function buildTargets(only: readonly string[], withTypeScript: boolean): Promise<void> {
  const descriptions = findDescriptions();
  const stranger = only.find((name) => name !== "none" && !descriptions.has(name));
  if (stranger) throw new InputError(`unknown target '${stranger}'; known: ${[...descriptions.keys()].join(", ")}`);
  const manifest = new Map(readManifest().map((entry) => [entry.name, entry]));
  mkdirSync(bundledFolder, { recursive: true });
  writeFilesIfChanged([[sharedRulesPath, JSON.stringify(compileSharedRules(analyzeDescription))]]);
  for (const [name, description] of descriptions) {
    if (only.length > 0 && !only.includes(name)) continue;
    const built = await buildTarget(description);
    const files = bundledFiles(name);
    const architectures = built.tables.machine.architectures.map((architecture) => architecture.name);
    manifest.set(name, { name, description, architectures });
    writeFilesIfChanged([
      [files.tables, JSON.stringify(built.tables)],
      [files.hooks, built.hookScript],
      [manifestPath, JSON.stringify([...descriptions.keys()].flatMap((name) => manifest.get(name) ?? []))],
    ]);
    if (withTypeScript) await writeTypeScript(name, built);
  }
}
