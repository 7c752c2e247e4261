import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { expect } from "chai";
import { loadDescribedTarget, run } from "../../../../generator/index.js";
import { readText } from "../../../../generator/tools/files/read.js";
import { imm, Op } from "../../../../runtime/index.js";
import { commandPath } from "../../../support/cli.js";
import { useScratchCache } from "../../../support/files.js";
import { starter } from "../../../support/starter.js";

describe("loading a description", () => {
  useScratchCache();

  it("compiles again only when a source has changed, or a new file hides one", async () => {
    const tiny = starter();
    for (const folder of ["first", "second"]) mkdirSync(tiny.path(folder));
    const load = () =>
      loadDescribedTarget(tiny.description, { includePaths: [tiny.path("first"), tiny.path("second")] });
    const features = async () => (await load()).target.tables.machine.features.map(({ name }) => name);
    tiny.append("Tiny.td", 'include "More.td"');
    tiny.append("second/More.td", 'def A : SubtargetFeature<"a">;');
    const loaded = await load();
    writeFileSync(tiny.description, readText(tiny.description));
    expect(await load()).to.equal(loaded);
    tiny.replace("second/More.td", '"a"', '"b"');
    expect(await features()).to.deep.equal(["b"]);
    tiny.append("first/More.td", 'def A : SubtargetFeature<"c">;');
    expect(await features()).to.deep.equal(["c"]);
  });

  it("merges the hooks of each folder that it includes from, and gives them the live runtime", async () => {
    const tiny = starter();
    mkdirSync(tiny.path("more"));
    tiny.append("Tiny.td", 'include "more/More.td"');
    tiny.append("more/More.td", "");
    tiny.append("more/hooks.ts", 'export { opcodes } from "./opcodes.js";');
    tiny.append("more/opcodes.ts", 'import { Op } from "tdsel/runtime"; export const opcodes = () => Op;');
    const { target } = await loadDescribedTarget(tiny.description);
    expect(target.hook("opcodes")()).to.equal(Op);
    expect(target.hook("matchAddress")({}, imm(4))).to.eql([imm(4), imm(0)]);
    tiny.append("more/hooks.ts", "export const matchAddress = () => null;");
    expect(await loadDescribedTarget(tiny.description).catch(String)).to.include("two hooks.ts files export");
  });

  it("locates an error in a hook's text", async () => {
    const tiny = starter();
    tiny.replace("hooks.ts", "let base = address;", "let base = ;");
    const message = await run(readText(tiny.mir), { description: tiny.description }).catch((error) => error.message);
    expect(message).to.match(/hooks\.ts:6:14: error: .* \[bad-hooks\]/);
  });

  it("loads no library that writes TypeScript, and not even esbuild the second time", () => {
    const tiny = starter();
    const spy = `const Module = require("module"), { _resolveFilename: resolve } = Module;
      Module._resolveFilename = (name, ...rest) => (console.log(name), resolve(name, ...rest));`;
    writeFileSync(tiny.path("spy.cjs"), spy);
    const words = ["-r", tiny.path("spy.cjs"), commandPath, "run", "--target", tiny.description, tiny.mir];
    const [first, second] = [1, 2].map(() => execFileSync(process.execPath, words, { encoding: "utf8" }));
    expect(first)
      .to.match(/^esbuild$/m)
      .and.not.match(/ts-morph|prettier/);
    expect(second)
      .to.include("LOAD %0, 16")
      .and.not.match(/^esbuild$/m);
  });
});
