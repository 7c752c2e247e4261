/** The table of docs/amdgpu.md that follows one add is what the target selects. */
import { expect } from "chai";
import { readText } from "../../generator/io/read.js";
import { tdsel } from "../support/cli.js";
import { projectPath } from "../support/files.js";
import { bodyLines, mirFunction } from "../support/toy-target.js";

const INPUTS = `%s:_(s32) = COPY $sgpr0\n%t:_(s32) = COPY $sgpr1\n%v:_(s32) = COPY $vgpr0\n%w:_(s32) = COPY $vgpr1
  %k:_(s32) = G_CONSTANT i32 1000`;

describe("docs/amdgpu.md", () => {
  const rows = [...readText(projectPath("docs/amdgpu.md")).matchAll(/^\| `(G_.*?)` +\| (\w+) +\| `(.*?)`/gm)];
  it("has its table", () => expect(rows).to.have.length.above(5));
  for (const [, generic, on, expected] of rows) {
    it(`${generic} on ${on}`, async () => {
      for (const cpu of on.startsWith("gfx") ? [on] : ["gfx900", "gfx1030"]) {
        const flags = ["-mtriple=amdgcn", `-mcpu=${cpu}`, `-amdgpu-fold-immediates=${on !== "unfolded"}`];
        const mir = mirFunction(`${INPUTS}\n%r:_(s32) = ${generic}\n$vgpr0 = COPY %r`);
        const { stdout } = await tdsel(["run", ...flags, "-", "-o", "-"], mir);
        const lines = bodyLines(stdout).filter((line) => !/COPY (\$|%r)|^\$/.test(line));
        const plain = lines.map((line) => line.replaceAll(/:\w+|, implicit.*|nofpexcept /g, "").replace("%r = ", ""));
        expect(plain.join("; ")).to.equal(expected);
      }
    });
  }
});
