import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, linkSync, lstatSync, openSync, readdirSync, symlinkSync } from "node:fs";
import { expect } from "chai";
import { generate } from "../../../../generator/tools/generate.js";
import { readText } from "../../../../generator/tools/files/read.js";
import { commandPath, tdsel } from "../../../support/cli.js";
import { useScratchCache } from "../../../support/files.js";
import { starter } from "../../../support/starter.js";

type Starter = ReturnType<typeof starter>;

const run = (own: Starter, ...more: string[]) => ["run", "--target", own.description, own.mir, ...more];
const HOLE = "def : Legalize<[G_MUL], [LegalFor<[i32]>]>;";

describe("an output that names an input", function () {
  this.timeout(60_000);
  useScratchCache();

  const cases: [what: string, file: string, words: (own: Starter, path: string) => string[]][] = [
    ["run -o", "test/basics.mir", (own, path) => run(own, "-o", path)],
    ["run -o", "Tiny.td", (own, path) => run(own, "-o", path)],
    ["run -o", "hooks.ts", (own, path) => run(own, "-o", path)],
    ["explain -o", "test/basics.mir", (own, path) => ["explain", ...run(own, "-o", path).slice(1)]],
    ["records -o", "Tiny.td", (own, path) => ["records", own.description, "-o", path]],
    ["records --write-if-changed", "Tiny.td", (_, path) => ["records", path, "-o", path, "--write-if-changed"]],
    ["records -d", "Tiny.td", (own, path) => ["records", path, "-o", own.path("out"), "-d", path]],
    ["generate -d", "Tiny.td", (own, path) => ["generate", path, "-o", own.path("out"), "-d", path]],
    ["test --lcov", "test/basics.mir", (own, path) => ["test", own.folder, "--lcov", path]],
    ["test --lcov", "Tiny.td", (own, path) => ["test", own.folder, "--lcov", path]],
  ];
  const shared = starter();
  for (const [what, file, words] of cases) {
    it(`is refused by ${what} for ${file}`, async () => {
      const own = shared;
      const before = readText(own.path(file));
      const { status, stderr } = await tdsel(words(own, own.path(file)));
      expect([status, stderr]).to.deep.equal([
        1,
        `tdsel: error: '${own.path(file)}' is an input, so it is not replaced; choose another output\n`,
      ]);
      expect(readText(own.path(file))).to.equal(before);
      expect(existsSync(own.path("out"))).to.equal(false);
    });
  }

  it("is known under any name", async () => {
    const own = starter();
    symlinkSync("Tiny.td", own.path("soft"));
    linkSync(own.description, own.path("hard"));
    expect((await tdsel(["check", own.description, "--matrix", own.path("soft")])).stderr).to.include("is an input");
    expect((await tdsel(run(own, "-o", own.path("hard")))).stderr).to.include("is an input");
  });

  it("is known when the shell has opened it", () => {
    const own = starter();
    const input = openSync(own.mir, "r");
    const words = [commandPath, "run", "--target", own.description, "-", "-o", own.mir];
    const { stderr } = spawnSync(process.execPath, words, { stdio: [input, "pipe", "pipe"], encoding: "utf8" });
    closeSync(input);
    expect(stderr).to.include("is an input");
  });

  it("is refused by the library too", async () => {
    const own = starter();
    const failure = await generate(own.description, own.path("out"), { depfile: own.description }).catch(String);
    expect(failure).to.include("is an input");
  });

  it("is refused in a RUN line, which may still use a file of its own again", async () => {
    const own = starter();
    const line = (rest: string) => `# RUN: tdsel run --target %S/Tiny.td %S/test/basics.mir ${rest}`;
    const check = "# RUN: FileCheck %s < %t\n# CHECK: SUB";
    own.append("again.mir", [line("> %t"), check, line("-o %t"), check.split("\n")[0]].join("\n"));
    own.append("self.mir", [line("> %s"), check].join("\n"));
    expect((await tdsel(["test", own.path("again.mir")])).status).to.equal(0);
    expect((await tdsel(["test", own.path("self.mir")])).stdout).to.include("is an input");
    expect(readText(own.path("self.mir"))).to.include("# RUN:");
  });

  it("may not be another output either", async () => {
    const own = starter();
    const { stderr } = await tdsel(["records", own.description, "-o", own.path("out"), "-d", own.path("out")]);
    expect(stderr).to.include("two outputs");
    expect(existsSync(own.path("out"))).to.equal(false);
  });
});

describe("an output", function () {
  this.timeout(60_000);
  useScratchCache();

  it("is written through links to a file that does not exist yet", async () => {
    const own = starter();
    symlinkSync("test/second", own.path("first"));
    symlinkSync("../new.mir", own.path("test/second"));
    expect((await tdsel(run(own, "-o", own.path("first")))).status).to.equal(0);
    expect(lstatSync(own.path("first")).isSymbolicLink()).to.equal(true);
    expect(readText(own.path("new.mir"))).to.include("= SUB");
  });

  for (const [path, descriptor] of [
    ["/dev/stdout", 1],
    ["/dev/fd/3", 3],
  ] as const) {
    it(`is added to the file that ${path} appends to`, () => {
      const own = starter();
      own.append("log", "earlier");
      const log = openSync(own.path("log"), "a");
      const stdio = [0, 1, 2, 3].map((each) => (each === descriptor ? log : "ignore"));
      spawnSync(process.execPath, [commandPath, ...run(own, "-o", path)], { stdio });
      closeSync(log);
      expect(readText(own.path("log"))).to.match(/^earlier\n[^]*= SUB/);
    });
  }

  it("that is saved leaves an edited test alone, and is not saved twice", async () => {
    const own = starter();
    own.append("Tiny.td", HOLE);
    const save = async () => {
      await tdsel(["check", own.description, "--save", own.path("saved")]);
      return readdirSync(own.path("saved")).sort();
    };
    const [name] = await save();
    expect(await save()).to.deep.equal([name]);
    own.append(`saved/${name}`, "# my notes");
    expect(await save()).to.deep.equal([name.replace(".mir", "-2.mir"), name]);
    expect(readText(own.path(`saved/${name}`))).to.include("my notes");
  });
});

describe("a command whose reader has gone", function () {
  this.timeout(60_000);
  useScratchCache();

  async function statusUnheard(words: readonly string[]): Promise<unknown> {
    const child = spawn(process.execPath, [commandPath, ...words]);
    child.stdout.destroy();
    child.stderr.destroy();
    return (await once(child, "exit"))[0];
  }

  it("exits as it would have", async () => {
    const own = starter();
    expect(await statusUnheard(run(own))).to.equal(0);
    expect(await statusUnheard(run(own, "--no-such-option"))).to.equal(2);
    own.append("test/basics.mir", "# CHECK: NOPE");
    own.append("Tiny.td", HOLE);
    expect(await statusUnheard(["test", own.folder])).to.equal(1);
    expect(await statusUnheard(["test", own.folder, "--watch"])).to.equal(1);
    expect(await statusUnheard(["check", own.description])).to.equal(1);
  });
});
