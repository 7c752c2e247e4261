import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { readCache, writeCache } from "../../../../generator/tools/files/cache-folder.js";
import { watch } from "../../../../generator/tools/files/watch.js";
import { runTests } from "../../../../generator/tools/testing.js";
import { tdsel } from "../../../support/cli.js";
import { scratchFolder, useScratchCache } from "../../../support/files.js";
import { starter } from "../../../support/starter.js";

type Starter = ReturnType<typeof starter>;

const select = (own: Starter, ...more: string[]) => tdsel(["run", "--target", own.description, own.mir, ...more]);

describe("an included file", function () {
  this.timeout(60_000);
  useScratchCache();
  const PATTERN = "def : Pat<(sub GPR:$a, GPR:$b), (SUB $a, $b)>;";

  it("is looked for beside its includer, then in -I, and in the current folder only by records", async () => {
    const own = starter();
    own.replace("Tiny.td", PATTERN, 'include "sub.td"');
    const other = scratchFolder({ "sub.td": `def Other;\n${PATTERN.replace("SUB", "AND")}` });
    const home = process.cwd();
    process.chdir(other);
    try {
      expect((await select(own)).stderr).to.include("cannot find the included file 'sub.td'");
      expect((await select(own, "-I.")).stdout).to.not.include("= SUB");
      own.append("sub.td", PATTERN);
      expect((await select(own, "-I.")).stdout).to.include("= SUB");
      expect((await select(own)).stdout).to.include("= SUB");
      expect((await tdsel(["records", own.description])).stdout).to.include("def Other");
    } finally {
      process.chdir(home);
    }
  });
});

describe("the cache of hooks", function () {
  this.timeout(60_000);
  useScratchCache();

  /** A starter whose loads are off by the K of a module. */
  function importing(specifier: string) {
    const own = starter();
    own.replace("hooks.ts", "imm(offset)", "imm(offset + K)");
    own.append("hooks.ts", `import { K } from "${specifier}";`);
    return {
      ...own,
      define: (name: string, value: number) => writeFileSync(own.path(name), `export const K = ${value}n;`),
      seen: async () => Number(/LOAD %0, (\d+)/.exec((await select(own)).stdout)?.[1]) - 16,
    };
  }

  for (const [specifier, file] of [
    ["./k.mjs", "k.mjs"],
    ["./k.mjs", "k.mts"],
    ["./k.cjs", "k.cjs"],
    ["./k.cjs", "k.cts"],
    ["./k.js", "k.tsx"],
    ["./k", "k/index.ts"],
    ["k", "node_modules/k/index.js"],
  ]) {
    it(`sees an edit to ${file}`, async () => {
      const own = importing(specifier);
      mkdirSync(own.path(join(file, "..")), { recursive: true });
      for (const value of [1, 2]) {
        own.define(file, value);
        expect(await own.seen()).to.equal(value);
      }
    });
  }

  it("sees a file that appears and hides another", async () => {
    const own = importing("./k.js");
    own.define("k.ts", 1);
    expect(await own.seen()).to.equal(1);
    own.define("k.js", 2);
    expect(await own.seen()).to.equal(2);
  });

  it("sees a link move between two files that differ only in what they import", async () => {
    const own = importing("./k.js");
    for (const value of [1, 2]) {
      mkdirSync(own.path(`v${value}`));
      own.append(`v${value}/k.ts`, 'export { K } from "./inner.js";');
      own.define(`v${value}/inner.ts`, value);
      rmSync(own.path("k.ts"), { force: true });
      symlinkSync(`v${value}/k.ts`, own.path("k.ts"));
      expect(await own.seen()).to.equal(value);
    }
  });
});

describe("a cache entry", () => {
  const folder = useScratchCache();

  it("is not used once any byte has changed or gone", () => {
    writeCache("key", "1", Buffer.from("some data"));
    expect(String(readCache("key", "1"))).to.equal("some data");
    const path = join(folder, readdirSync(folder)[0]);
    const whole = readFileSync(path);
    for (let at = 0; at < whole.length; at++) {
      for (const damaged of [whole.subarray(0, at), whole.with(at, whole[at] ^ 1)]) {
        writeFileSync(path, damaged);
        expect(readCache("key", "1")).to.equal(undefined);
      }
    }
  });
});

describe("watching tests", function () {
  this.timeout(60_000);
  useScratchCache();

  it("runs again for each file that a RUN line reads, and not for one that it writes", async () => {
    const own = starter();
    own.append("checks", "CHECK: = SUB");
    own.append(
      "a.mir",
      "# RUN: tdsel run --target %S/Tiny.td %S/test/basics.mir -o %t\n# RUN: FileCheck %S/checks < %t",
    );
    const edits = [
      () => own.replace("test/basics.mir", "G_SUB", "G_ADD"),
      () => own.replace("checks", "SUB", "ADD"),
      () => own.append("hooks.ts", 'import "./late.js";'),
      () => own.append("late.ts", ""),
    ];
    const passes: boolean[] = [];
    const stop = new AbortController();
    await watch(async () => {
      passes.push(!(await runTests([own.path("a.mir")])).files[0].failure);
      // A run that nothing has asked for would come before the edit.
      setTimeout(edits.shift() ?? (() => stop.abort()), 150);
    }, stop.signal);
    expect(passes).to.deep.equal([true, false, true, false, true]);
  });
});
