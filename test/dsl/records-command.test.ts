import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { commandPath, tdsel } from "../support/cli.js";
import { scratchFolder } from "../support/files.js";

describe("tdsel records", () => {
  it("reads standard input, with macros", async () => {
    const { stdout } = await tdsel(
      ["records", "-DA", "--dump-json"],
      "#ifdef A\ndef a { int x = 0x7FFFFFFFFFFFFFFF; }\n#endif",
    );
    expect(stdout).to.include('"!locs":["<stdin>:2"],"!name":"a","!superclasses":[],"x":9223372036854775807}');
  });

  for (const [what, words, input, status] of [
    ["long output", [], "foreach i = 0...9999 in def record#i;", 0],
    ["an error", [], "def a : Missing;", 1],
    ["bad usage", ["--dump"], "", 2],
    ["help", ["--help"], "", 0],
  ] as const) {
    it(`gives the same ${what} from its own bundle`, async () => {
      const { stdout, stderr } = await tdsel(["records", ...words], input);
      const child = spawnSync(process.execPath, [commandPath, "records", ...words], { input, encoding: "utf8" });
      expect(child).to.include({ status, stdout, stderr });
    });
  }

  it("writes a dependency file, and leaves an unchanged output alone", async () => {
    const folder = scratchFolder({
      "main.td": 'include "lib.td"',
      "my inc/lib.td": Buffer.from("\ufeffdef a;", "utf16le"),
    });
    const [output, depfile] = [join(folder, "out"), join(folder, "out.d")];
    const words = ["records", join(folder, "main.td"), "-I", join(folder, "my inc"), "-o", output, "-d", depfile];
    expect((await tdsel(words)).status).to.equal(0);
    expect(readFileSync(output, "utf8")).to.match(/def a \{\n\}\n$/);
    expect(readFileSync(depfile, "utf8")).to.equal(`${output}: ${folder}/my\\ inc/lib.td\n`);
    utimesSync(output, 1, 1);
    await tdsel([...words, "--write-if-changed"]);
    expect(statSync(output).mtimeMs).to.equal(1000);
    await tdsel([...words, "--write-if-changed", "--null-backend"]);
    expect(readFileSync(output, "utf8")).to.equal("");
  });

  it("keeps an earlier output when it fails", async () => {
    const folder = scratchFolder({ out: "earlier" });
    const { status, stderr } = await tdsel(
      ["records", "-o", join(folder, "out"), "-d", join(folder, "d")],
      "def a : B;",
    );
    expect([status, stderr.split("\n")[0]]).to.deep.equal([
      1,
      "<stdin>:1:9: error: there is no class named 'B' [unknown-class]",
    ]);
    expect([readFileSync(join(folder, "out"), "utf8"), existsSync(join(folder, "d"))]).to.deep.equal([
      "earlier",
      false,
    ]);
  });

  it("warns of unused parameters unless told not to", async () => {
    const run = async (...flags: string[]) => (await tdsel(["records", ...flags], "class A<int x>;")).stderr;
    expect(await run()).to.match(/^<stdin>:1:13: warning: .*\[unused-parameter\]/);
    expect(await run("--no-warn-on-unused-template-args")).to.equal("");
  });

  it("refuses options that make no sense", async () => {
    for (const flags of [["-d", "deps"], ["--dump-json", "--null-backend"], ["-DA=1"]]) {
      expect((await tdsel(["records", ...flags])).status, flags.join(" ")).to.equal(2);
    }
  });
});
