/**
 * Loads a bundle, and the two large libraries that write TypeScript, with the code that V8 compiled for them in an
 * earlier run: parsing them afresh would cost more than most commands' work.
 */
import { isAscii } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { dirname } from "node:path";
import { Script } from "node:vm";
import { readCache, writeCache } from "../files/cache-folder.js";

const WORTH_CACHING = /[\\/](@?ts-morph|prettier)[\\/].*\.js$/;

/** An entry starts with the seconds that its run took. A much longer run has needed more code, and adds that. */
const STAMP_BYTES = 4;
const MUCH_LONGER = 3;

const modules = new Map<string, { exports: unknown }>();

function wrappedSource(path: string): string {
  const head = Buffer.from("(function (exports, require, module, __filename, __dirname) {");
  const bytes = Buffer.concat([head, readFileSync(path), Buffer.from("\n})")]);
  // Megabytes of Latin-1 are copied once and stay out of the heap.
  return bytes.toString(isAscii(bytes) ? "latin1" : "utf8");
}

/** The cache holds the functions that ran, so each `purpose` has its own. */
export function load(path: string, purpose: string): unknown {
  const loaded = modules.get(path);
  if (loaded) return loaded.exports;
  const key = `code ${path} ${purpose}`;
  const { size, ctimeMs } = statSync(path);
  const version = `${process.version} ${size} ${ctimeMs}`;
  const entry = readCache(key, version);
  const cachedData = entry?.subarray(STAMP_BYTES);
  const script = new Script(wrappedSource(path), { filename: path, cachedData });
  const secondsThen = entry && !script.cachedDataRejected ? entry.readFloatLE() : 0;
  process.once("exit", (status) => {
    if (status !== 0 || process.uptime() < MUCH_LONGER * secondsThen) return;
    const stamp = Buffer.alloc(STAMP_BYTES);
    stamp.writeFloatLE(process.uptime());
    writeCache(key, version, Buffer.concat([stamp, script.createCachedData()]));
  });
  const plain = createRequire(path);
  const cached = (name: string): unknown =>
    !isBuiltin(name) && WORTH_CACHING.test(plain.resolve(name)) ? load(plain.resolve(name), purpose) : plain(name);
  const module = { exports: {} };
  modules.set(path, module);
  script
    .runInThisContext()
    .call(module.exports, module.exports, Object.assign(cached, plain), module, path, dirname(path));
  return module.exports;
}
