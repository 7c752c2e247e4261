/** Files that only save time. A cache that cannot be read or written is no error. */
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { writeFile } from "./write.js";

const LIFETIME_MS = 30 * 24 * 3600 * 1000;
const CHECKSUM_BYTES = 4;
const ENTRY = /^\w+\.tdsel-cache$/;

function cacheFolder(): string | undefined {
  const { TDSEL_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  const base = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && join(HOME, ".cache"));
  return TDSEL_CACHE_DIR || (base && join(base, "tdsel"));
}

/** Two keys may share a name, so an entry starts with its stamp, which holds the key. */
function entryName(key: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < key.length; index++) hash = Math.imul(hash ^ key.charCodeAt(index), 0x01000193);
  return `${(hash >>> 0).toString(16)}.tdsel-cache`;
}

function checksumOf(data: Buffer): Buffer {
  return Buffer.from(Uint32Array.of(crc32(data)).buffer);
}

/** The data stored under `key`, if it was stored with this `version` and is undamaged. */
export function readCache(key: string, version: string): Buffer | undefined {
  const folder = cacheFolder();
  const stamp = Buffer.from(`${key}\0${version}\0`);
  try {
    const entry = folder ? readFileSync(join(folder, entryName(key))) : undefined;
    if (!entry?.subarray(0, stamp.length).equals(stamp)) return undefined;
    const data = entry.subarray(stamp.length, -CHECKSUM_BYTES);
    return entry.subarray(-CHECKSUM_BYTES).equals(checksumOf(data)) ? data : undefined;
  } catch {
    return undefined;
  }
}

export function writeCache(key: string, version: string, data: Buffer): void {
  const folder = cacheFolder();
  if (!folder) return;
  try {
    mkdirSync(folder, { recursive: true });
    writeFile(
      join(folder, entryName(key)),
      Buffer.concat([Buffer.from(`${key}\0${version}\0`), data, checksumOf(data)]),
    );
    for (const name of readdirSync(folder).filter((name) => ENTRY.test(name))) {
      if (Date.now() - statSync(join(folder, name)).mtimeMs > LIFETIME_MS) rmSync(join(folder, name));
    }
  } catch {
    // The next run does the work again.
  }
}
