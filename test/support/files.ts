/** Tests run from dist/test; their fixtures stay in the source tree. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { packageRoot } from "../../generator/package-root.js";

/** A path in the source tree, such as `projectPath("test/dsl/pass")`. */
export function projectPath(...parts: string[]): string {
  return join(packageRoot, ...parts);
}

let scratchRoot: string | undefined;

/** A new folder that holds `files`, and is removed when the process ends. */
export function scratchFolder(files: Record<string, string | Uint8Array> = {}): string {
  if (!scratchRoot) {
    const root = (scratchRoot = mkdtempSync(join(tmpdir(), "tdsel-")));
    process.on("exit", () => rmSync(root, { recursive: true, force: true }));
  }
  const folder = mkdtempSync(join(scratchRoot, "t"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
