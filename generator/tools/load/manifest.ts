/** What the build leaves for the loader: the list of bundled targets, and each one's tables and hooks. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readText } from "../files/read.js";
import { packageRoot } from "../../package-root.js";

interface BundledTarget {
  /** Its folder in `targets/`. */
  readonly name: string;
  /** Relative to the package. */
  readonly description: string;
  /** The first parts of its triples. */
  readonly architectures: readonly string[];
}

export const bundledFolder = join(packageRoot, "dist/bundle/targets");
export const manifestPath = join(bundledFolder, "manifest.json");

/** Holds a digest of the compiler: what another build of it has cached is not used. */
export const buildIdPath = join(packageRoot, "dist/bundle/build-id");

export function bundledFiles(name: string): { tables: string; hooks: string } {
  return { tables: join(bundledFolder, `${name}.tables.cjs`), hooks: join(bundledFolder, `${name}.hooks.cjs`) };
}

export function readManifest(): BundledTarget[] {
  return existsSync(manifestPath) ? (JSON.parse(readText(manifestPath)) as BundledTarget[]) : [];
}
