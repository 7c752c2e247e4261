/** Most edits change only patterns, and then ts-morph and prettier, which take a second to load, are not needed. */
import { createHash } from "node:crypto";
import { join } from "node:path";
import { formatHere, type Formatter } from "../../emit/outline.js";
import { packageRoot } from "../../package-root.js";
import { readCache, writeCache } from "../files/cache-folder.js";
import { digestOf } from "./content-cache.js";

export const formatOrRecall: Formatter = async (outline) => {
  const key = `formatted ${createHash("sha256").update(JSON.stringify(outline)).digest("base64")}`;
  const version = digestOf(join(packageRoot, "package.json"));
  const known = readCache(key, version);
  if (known) return known.toString();
  const text = await formatHere(outline);
  writeCache(key, version, Buffer.from(text));
  return text;
};
