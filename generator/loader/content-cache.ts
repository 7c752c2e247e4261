/** Results that are kept, in memory and on disk, for as long as every file that went into them is the same. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { readCache, writeCache } from "../io/cache-folder.js";
import { readText } from "../io/read.js";
import type { DependOn } from "../io/watch.js";
import { buildIdPath } from "./manifest.js";

interface Entry<Value> {
  /** Paths and digests. A file that was looked for in vain counts too: it may appear and hide another. */
  readonly inputs: readonly (readonly [path: string, digest: string])[];
  readonly value: Value;
}

const inMemory = new Map<string, Entry<unknown>>();

export function digestOf(path: string): string {
  try {
    return createHash("sha256").update(readFileSync(path)).digest("base64");
  } catch {
    return "unreadable";
  }
}

/** `compute` names each file before it reads it, and gives what JSON can hold. */
export async function cachedByContent<Value>(
  key: string,
  dependOn: DependOn | undefined,
  compute: (dependOn: DependOn) => Promise<Value>,
): Promise<Value> {
  const buildId = readText(buildIdPath);
  const digest = (path: string): string => {
    dependOn?.(path);
    return digestOf(path);
  };
  let entry = (inMemory.get(key) ?? JSON.parse(readCache(key, buildId)?.toString() ?? "null")) as Entry<Value> | null;
  if (!entry?.inputs.every(([path, seen]) => digest(path) === seen)) {
    const inputs = new Map<string, string>();
    const value = await compute((path) => void (inputs.has(path) || inputs.set(path, digest(path))));
    entry = { inputs: [...inputs], value };
    writeCache(key, buildId, Buffer.from(JSON.stringify(entry)));
  }
  inMemory.set(key, entry);
  return entry.value;
}
