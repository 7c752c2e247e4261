/**
 * The `tdsel` executable. It loads the bundled command, and the two large libraries that write TypeScript, with the
 * code that V8 compiled for them in an earlier run: parsing them afresh would cost more than most commands' work.
 */
import { readFileSync, statSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { readCache, writeCache } from "../io/cache-folder.js";

const WORTH_CACHING = /[\\/](@?ts-morph|prettier)[\\/].*\.js$/;

const modules = new Map<string, { exports: unknown }>();

function load(path: string): unknown {
  const loaded = modules.get(path);
  if (loaded) return loaded.exports;
  // The cache holds the functions that ran, and each command runs others.
  const key = `code ${path} ${process.argv[2]}`;
  const { size, ctimeMs } = statSync(path);
  const version = `${process.version} ${size} ${ctimeMs}`;
  const cachedData = readCache(key, version);
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(path, "utf8")}\n})`;
  const script = new Script(source, { filename: path, cachedData });
  if (!cachedData || script.cachedDataRejected) {
    process.once("exit", (status) => status === 0 && writeCache(key, version, script.createCachedData()));
  }
  const plain = createRequire(path);
  const cached = (name: string): unknown =>
    !isBuiltin(name) && WORTH_CACHING.test(plain.resolve(name)) ? load(plain.resolve(name)) : plain(name);
  const module = { exports: {} };
  modules.set(path, module);
  script
    .runInThisContext()
    .call(module.exports, module.exports, Object.assign(cached, plain), module, path, dirname(path));
  return module.exports;
}

// Evaluation takes about a second, and by default V8's optimiser is still busy when it ends; these make it optimise
// sooner rather than better. They must be set before anything is hot: a change under the optimiser aborts the process.
if (["records", "generate", "test"].includes(process.argv[2])) {
  const flags = "--max-inlined-bytecode-size=100 --max-inlined-bytecode-size-cumulative=200 --no-turbo-loop-peeling";
  const sooner = "--ticks-before-optimization=1 --bytecode-size-allowance-per-tick=1000";
  process
    .getBuiltinModule("node:v8")
    .setFlagsFromString(`${flags} ${sooner} --no-use-osr --semi-space-growth-factor=16`);
}

// What is alive at the first collections would be allocated as old from then on, and keep every function's code alive.
process.getBuiltinModule("node:v8").setFlagsFromString("--no-allocation-site-pretenuring");

load(join(import.meta.dirname, "main.cjs"));
