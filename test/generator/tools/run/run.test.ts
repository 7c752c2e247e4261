import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { expect } from "chai";
import { readText } from "../../../../generator/tools/files/read.js";
import { run } from "../../../../generator/index.js";
import { commandPath, tdsel } from "../../../support/cli.js";
import { useScratchCache } from "../../../support/files.js";
import { starter, tinyFunction } from "../../../support/starter.js";

describe("tdsel run", () => {
  useScratchCache();
  const tiny = starter();
  tiny.append(
    "Tiny.td",
    `def HasMul : SubtargetFeature<"mul">;
     def : Processor<"big", NoItineraries, [HasMul]>;
     def Swapped : TargetOption<"tiny-swap", "false", "Swap the operands of an AND">;
     def : Pat<(and GPR:$a, GPR:$b), (AND $b, $a)>, Requires<[Where<(all_of Swapped)>]> { let AddedComplexity = 1; }`,
  );
  const command = ["run", "--target", tiny.description];
  const and = tinyFunction("%r:_(s32) = G_AND %a, %b");

  it("reads standard input, and gives what the library gives", async () => {
    const { status, stdout } = await tdsel([...command, "-"], and);
    expect(status).to.equal(0);
    expect(stdout).to.include("%r:gpr = AND %a, %b");
    expect(await run(and, { description: tiny.description })).to.equal(stdout);
  });

  it("passes on an option that the description declares", async () => {
    expect((await tdsel([...command, "-", "-tiny-swap"], and)).stdout).to.include("AND %b, %a");
  });

  it("prints each pass's time", async () => {
    const { stderr } = await tdsel([...command, "-", "-O0", "-time-passes"], and);
    expect(stderr)
      .to.match(/^([\d.]+ [\w-]+\n)+$/)
      .and.match(/ legalizer\n[^]* regbankselect\n[^]* instruction-select\n/);
  });

  for (const [option, message] of [
    ["-mtriple=large", /unknown triple 'large'; known: tiny/],
    ["-mcpu=small", /unknown processor 'small'; known: big/],
    ["-mattr=+div", /unknown feature 'div'; known: mul/],
    ["-run-pass=isel", /unknown pass 'isel'; known: .*legalizer/],
    ["-filetype=obj", /unknown file type 'obj'; known: mir, null/],
    ["-tiny-swop", /unknown option '--tiny-swop'; the options are -o, .*--tiny-swap/],
  ] as const) {
    it(`lists the known names after ${option}`, async () => {
      const { status, stderr } = await tdsel([...command, "-", option], and);
      expect(stderr).to.match(message);
      expect(status).to.equal(2);
    });
  }

  it("gives the command that converts LLVM IR", async () => {
    writeFileSync(tiny.path("f.ll"), "; A comment\ndefine void @f() {\n  ret void\n}\n");
    const { status, stderr } = await tdsel(["run", "-mtriple=tiny", tiny.path("f.ll")]);
    expect(stderr).to.include(`llc -mtriple=tiny -global-isel -stop-after=irtranslator "${tiny.path("f.ll")}" -o `);
    expect(status).to.equal(1);
  });

  it("refuses an empty input, as a failed llc leaves in a pipe", async () => {
    expect(await tdsel([...command, "-"], "\n")).to.include({ status: 1, stderr: "tdsel: error: <stdin> is empty\n" });
  });

  it("locates a failure, and leaves the earlier output as it was", async () => {
    const [input, output] = [tiny.path("test/bad.in"), tiny.path("test/out")];
    writeFileSync(input, and + tinyFunction("%r:_(s32) = G_MUL %a, %b").replace("name: f", "name: g"));
    writeFileSync(output, "earlier");
    const { status, stderr } = await tdsel([...command, input, "-o", output]);
    expect(stderr)
      .to.include(`${input}:17:5: error: `)
      .and.match(/function 'g', in the pass 'legalizer'.*\n {4}%r:_/);
    expect([status, readText(output)]).to.deep.equal([1, "earlier"]);
    expect(readdirSync(tiny.path("test"))).to.have.members(["bad.in", "basics.mir", "out"]);
  });

  it("reads a file that Windows saved", async () => {
    writeFileSync(tiny.path("wide"), Buffer.from(`\ufeff# café\n${and}`.replaceAll("\n", "\r\n"), "utf16le"));
    expect(await tdsel([...command, tiny.path("wide")])).to.deep.equal(await tdsel([...command, "-"], and));
  });

  it("ends quietly when its reader has gone", async () => {
    const child = spawn(process.execPath, [commandPath, ...command, "-"]);
    let errors = "";
    child.stderr.on("data", (data) => (errors += data));
    child.stdout.destroy();
    child.stdin.end(and);
    expect([(await once(child, "close"))[0], errors]).to.deep.equal([0, ""]);
  });

  if (process.platform === "linux") {
    it("says in one line that the disk is full", () => {
      const words = [commandPath, ...command, tiny.mir, "-o", "/dev/full"];
      const { status, stderr } = spawnSync(process.execPath, words, { encoding: "utf8" });
      expect([status, stderr]).to.deep.equal([1, "tdsel: error: cannot write '/dev/full': no space left on device\n"]);
    });
  }
});
