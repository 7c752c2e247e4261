import { expect } from "chai";
import { tdsel } from "../support/cli.js";
import { bodyLines, mirFunction } from "../support/toy-target.js";

async function opcodesFor(flags: string, body: string) {
  const { stdout, stderr } = await tdsel(["run", ...flags.split(" "), "-verify-machineinstrs", "-"], mirFunction(body));
  expect(stderr).to.equal("");
  return bodyLines(stdout).flatMap((line) => /(?:^|= )(?!COPY)([A-Z]\w+)/.exec(line)?.[1] ?? []);
}

describe("the flags survive an instruction that is selected between a compare and its reader", () => {
  it("on x86, where a zero is made by an exclusive or", async () => {
    const body = `%a:gr32 = COPY $edi
      CMP32rr %a, %a, implicit-def $eflags
      %zero:gr32(s32) = G_CONSTANT i32 0
      %r:gr32 = CMOV32rr %a, %zero, 4, implicit $eflags
      $eax = COPY %r`;
    expect(await opcodesFor("-mtriple=x86_64", body)).to.eql(["MOV32r0", "CMP32rr", "CMOV32rr"]);
  });

  it("on AMDGPU, where scalar arithmetic sets SCC", async () => {
    const body = `%a:sreg_32(s32) = COPY $sgpr0
      %b:_(s32) = COPY $sgpr1
      S_CMP_EQ_U32 %a, 7, implicit-def $scc
      %sum:sreg_32(s32) = G_ADD %b, %b
      %r:sreg_32 = S_CSELECT_B32 %sum, %a, implicit $scc
      $sgpr0 = COPY %r`;
    const opcodes = await opcodesFor("-mtriple=amdgcn -mcpu=gfx900", body);
    expect(opcodes.slice(-2)).to.eql(["S_CMP_EQ_U32", "S_CSELECT_B32"]);
  });
});
