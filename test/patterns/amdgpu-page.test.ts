/** docs/amdgpu.md shows what the target says, and what it selects. */
import { join } from "node:path";
import { expect } from "chai";
import { readText } from "../../generator/tools/files/read.js";
import { tdsel } from "../support/cli.js";
import { projectPath, scratchFolder, useScratchCache } from "../support/files.js";
import { bodyLines, mirFunction } from "../support/toy-target.js";

const INPUTS = `%s:_(s32) = COPY $sgpr0\n%t:_(s32) = COPY $sgpr1\n%v:_(s32) = COPY $vgpr0\n%w:_(s32) = COPY $vgpr1
  %k:_(s32) = G_CONSTANT i32 1000`;

async function expectRow([, generic, on, expected]: string[], more: string[] = []): Promise<void> {
  for (const cpu of on.startsWith("gfx") ? [on] : ["gfx900", "gfx1030"]) {
    const flags = ["-mtriple=amdgcn", `-mcpu=${cpu}`, `-amdgpu-fold-immediates=${on !== "unfolded"}`, ...more];
    const mir = mirFunction(`${INPUTS}\n%r:_(s32) = ${generic}\n$vgpr0 = COPY %r`);
    const { stdout, stderr } = await tdsel(["run", ...flags, "-", "-o", "-"], mir);
    const lines = bodyLines(stdout).filter((line) => !/COPY (\$|%r)|^\$/.test(line));
    const plain = lines.map((line) => line.replaceAll(/:\w+|, implicit.*|nofpexcept /g, "").replace("%r = ", ""));
    expect(plain.join("; "), stderr).to.equal(expected);
  }
}

describe("docs/amdgpu.md", () => {
  useScratchCache();
  const page = readText(projectPath("docs/amdgpu.md"));
  const rows = [...page.matchAll(/^\| `(G_.*?)` +\| (\w+) +\| `(.*?)`/gm)];
  const [patterns, ...quotations] = page.match(/(?<=```tablegen\n)[^`]*/g);

  it("has its table", () => expect(rows).to.have.length.above(5));
  for (const row of rows) it(`${row[1]} on ${row[2]}`, () => expectRow(row));

  it("has three rules that select each add of the table", async function () {
    this.timeout(30_000);
    const text = `include "AMDGPU.td"\nlet AddedComplexity = 100 in {\n${patterns}}`;
    const flags = [
      "--target",
      join(scratchFolder({ "Page.td": text }), "Page.td"),
      "-I",
      projectPath("targets/amdgpu"),
    ];
    for (const row of rows) if (row[1].startsWith("G_ADD")) await expectRow(row, flags);
  });

  it("quotes the other rules from the description", () => {
    const description = ["Limits.td", "Banks.td"].map((name) => readText(projectPath("targets/amdgpu", name))).join("");
    expect(quotations).to.have.length(2);
    for (const line of quotations.join("").trimEnd().split("\n")) expect(description).to.include(line);
  });
});
