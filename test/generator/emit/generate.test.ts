import { mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "chai";
import { transformSync } from "esbuild";
import { check } from "prettier";
import { emitTarget } from "../../../generator/emit/target-modules.js";
import { generate, loadDescribedTarget, watch } from "../../../generator/index.js";
import { readText } from "../../../generator/tools/files/read.js";
import { loadBundledTarget } from "../../../generator/tools/load/load-target.js";
import { readManifest } from "../../../generator/tools/load/manifest.js";
import { tdsel } from "../../support/cli.js";
import { projectPath, scratchFolder, useScratchCache } from "../../support/files.js";
import { starter } from "../../support/starter.js";

function linkPackage(folder: string) {
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(projectPath(), join(folder, "node_modules/tdsel"));
}

function textsIn(folder: string) {
  return new Map(readdirSync(folder).map((name) => [name, readText(join(folder, name))]));
}

function importModules(texts: Map<string, string>) {
  const scripts = [...texts].map(([name, text]) => [
    name.replace(/ts$/, "js"),
    transformSync(text, { loader: "ts" }).code,
  ]);
  const folder = scratchFolder({ ...Object.fromEntries(scripts), "package.json": '{ "type": "module" }' });
  linkPackage(folder);
  return import(pathToFileURL(join(folder, "index.js")).href);
}

describe("tdsel generate", () => {
  useScratchCache();
  const tiny = starter();
  const output = tiny.path("generated");
  before(() => generate(tiny.description, output));

  it("writes the tables that --target runs", async () => {
    const { tables } = await importModules(textsIn(output));
    expect(tables).to.deep.equal(
      JSON.parse(JSON.stringify((await loadDescribedTarget(tiny.description)).target.tables)),
    );
  });

  for (const { name, description, architectures } of readManifest())
    it(`gives the bundled ${name} the tables that --target runs`, async () => {
      const { target } = await loadDescribedTarget(projectPath(description));
      const expected = { ...JSON.parse(JSON.stringify(target.tables)), lookups: undefined };
      expect({ ...loadBundledTarget(architectures[0]).target.tables, lookups: undefined }).to.deep.equal(expected);
    }).timeout(60_000);

  it("writes the same bytes from any folder, formatted, with each rule's source line", async () => {
    const other = starter();
    await generate(other.description, other.path("elsewhere"));
    expect(textsIn(other.path("elsewhere"))).to.deep.equal(textsIn(output));
    for (const [name, text] of textsIn(output)) {
      expect(text).to.not.include(projectPath());
      if (text.length < 50_000) expect(await check(text, { filepath: name, printWidth: 120 }), name).to.equal(true);
    }
    expect(readText(join(output, "selector.ts"))).to.match(
      /\/\/ Tiny\.td:\d+: \(sub GPR:\$a, GPR:\$b\).*\n +\(rule\) => \{\n.* = rule\.root\("G_SUB"\)/,
    );
  });

  it("imports the rules that it takes unchanged from the prelude", () => {
    expect(readText(join(output, "combines.ts"))).to.include("= [...prelude.combines];");
    expect(readText(join(output, "lowerings.ts"))).to.include("= [...prelude.lowerings];");
  });

  it("rewrites only what changes, and writes a dependency file", async () => {
    const own = starter();
    const words = ["generate", own.description, "-o", own.path("out"), "-d", own.path("out.d")];
    expect(await tdsel(words)).to.deep.equal({ status: 0, stdout: "", stderr: "" });
    expect(readText(own.path("out.d"))).to.match(
      /^\S+my\\ target\/out\/index\.ts: \S+my\\ target\/Tiny\.td .*tdsel\/Target\.td/,
    );
    own.replace("Tiny.td", "(SUB $a, $b)>", "(SUB $b, $a)>");
    const { written } = await generate(own.description, own.path("out"));
    expect(written).to.have.members([own.path("out/selector.ts"), own.path("out/derived.packed.ts")]);
  });

  it("leaves alone a file that it did not write, and all earlier output after an error", async () => {
    const folder = scratchFolder({ "index.ts": "mine" });
    expect((await tdsel(["generate", tiny.description, "-o", folder])).stderr).to.include("was not written by tdsel");
    expect([...textsIn(folder)]).to.deep.equal([["index.ts", "mine"]]);
    const [broken, earlier] = [starter(), textsIn(output)];
    broken.replace("Tiny.td", "(SUB $a, $b)>", "(SUB $a, $c)>");
    expect((await tdsel(["generate", broken.description, "-o", output])).status).to.equal(1);
    expect(textsIn(output)).to.deep.equal(earlier);
  });

  it("writes stubs for the missing hooks, which fail clearly, and replaces no hooks.ts", async () => {
    const own = starter();
    own.append(
      "Tiny.td",
      `def isNice : ImmLeaf<i32, [{ return nice(Imm); /* why */ }]>;
       def : Pat<(sub GPR:$a, isNice:$imm), (ADDI $a, $imm)>;
       def : TargetPass<"clean", "delete">;`,
    );
    const words = ["generate", own.description, "-o", own.path("out"), "--stubs"];
    const hooks = readText(own.path("hooks.ts"));
    expect((await tdsel(words)).status).to.equal(0);
    expect(readText(own.path("hooks.ts"))).to.equal(hooks);
    expect(readText(own.path("out/hook-stubs.ts")))
      .to.include(" *     return nice(Imm); /* why *\\/\n */\nexport const isNice: TestHook = (")
      .and.not.include("matchAddress");
    rmSync(own.path("hooks.ts"));
    await tdsel(words);
    const failure = async (...more: string[]) =>
      (await tdsel(["run", "--target", own.description, own.mir, ...more])).stderr;
    expect(await failure()).to.include("the hook 'matchAddress' has not been written yet (function 'copy_field'");
    expect(await failure("-run-pass=clean")).to.include("the hook 'delete' has not been written yet");
  });

  it("can watch the sources", async () => {
    const [own, stop] = [starter(), new AbortController()];
    const rounds: number[] = [];
    await watch(async (dependOn) => {
      rounds.push((await generate(own.description, own.path("out"), { dependOn })).written.length);
      if (rounds.length === 1) own.replace("Tiny.td", "(SUB $a, $b)>", "(SUB $b, $a)>");
      else stop.abort();
    }, stop.signal);
    expect(rounds).to.deep.equal([textsIn(output).size, 2]);
  });

  it("keeps a description's text as text, and carries a field that it has never seen", async () => {
    const { tables } = (await loadDescribedTarget(tiny.description)).target;
    const text = '*/ `${throw 1}` </script> <!-- " \\ $& \u2028 \n throw 2; // é \ud800: $table0,';
    const source = { file: `@ts-nocheck${text}`, line: 1, text };
    const changed = {
      ...tables,
      name: text,
      hooks: [text, "__proto__", "class"].map((name) => ({ name, type: "TestHook", source })),
      novelty: { ["__proto__"]: 1, [text]: [{ source, nested: [{ source }] }], empty: {} },
    };
    const texts = await emitTarget(changed);
    expect([...texts.values()].join("")).to.not.include("</script");
    expect((await importModules(texts)).tables).to.deep.equal(JSON.parse(JSON.stringify(changed)));
  });

  it("writes a target that refuses a runtime of another format", async () => {
    const { tables } = (await loadDescribedTarget(tiny.description)).target;
    const { createTarget } = await importModules(await emitTarget({ ...tables, format: -1 }));
    expect(() => createTarget({})).to.throw(
      /has tables of format -1, but this runtime reads format \d+; run 'tdsel generate'/,
    );
  });
});
