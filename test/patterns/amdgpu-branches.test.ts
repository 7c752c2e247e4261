import { expect } from "chai";
import { tdsel } from "../support/cli.js";
import { mirFunction } from "../support/toy-target.js";

describe("a plain branch on AMDGPU", () => {
  const branchOn = (register) =>
    tdsel(
      ["run", "-mtriple=amdgcn", "-mcpu=gfx900", "-"],
      mirFunction(`%0:_(s32) = COPY ${register}\n%1:_(s1) = G_TRUNC %0\nG_BRCOND %1, %bb.1\nbb.1:\nS_ENDPGM 0`),
    );

  it("is selected if all lanes agree", async () => expect((await branchOn("$sgpr0")).stdout).to.include("S_CBRANCH"));

  it("is refused if they may not", async () => {
    const { status, stderr } = await branchOn("$vgpr0");
    expect(status).to.equal(1);
    expect(stderr).to.match(/^<stdin>:7:\d+: error: .*may differ between lanes.*\[unstructured-control-flow\]/);
  });
});
