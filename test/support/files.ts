/** Tests run from dist/test; their fixtures stay in the source tree. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { packageRoot } from "../../generator/package-root.js";

/** A path in the source tree, such as `projectPath("test/dsl/pass")`. */
export function projectPath(...parts: string[]): string {
  return join(packageRoot, ...parts);
}

const scratchRoot = mkdtempSync(join(tmpdir(), "tdsel-"));
process.on("exit", () => rmSync(scratchRoot, { recursive: true, force: true }));

/** A new folder that holds `files`, and is removed when the process ends. */
export function scratchFolder(files: Record<string, string | Uint8Array> = {}): string {
  const folder = mkdtempSync(join(scratchRoot, "t"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Keeps what a suite compiles out of the user's cache. Gives the folder that stands in for it. */
export function useScratchCache(): string {
  const folder = scratchFolder();
  const earlier = process.env.TDSEL_CACHE_DIR ?? "";
  before(() => void (process.env.TDSEL_CACHE_DIR = folder));
  after(() => void (process.env.TDSEL_CACHE_DIR = earlier));
  return folder;
}
