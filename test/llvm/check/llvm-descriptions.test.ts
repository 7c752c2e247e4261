import { expect } from "chai";
import { tdsel } from "../../support/cli.js";
import { projectPath, scratchFolder } from "../../support/files.js";
import { llvmInclude } from "../../support/llvm.js";

const includes = ["-I", llvmInclude, "-I", projectPath("test/llvm/import")];

async function findings(path: string) {
  const { status, stdout } = await tdsel(["check", "--json", projectPath(path), ...includes]);
  return [status, ...JSON.parse(stdout).diagnostics.map(({ line, code, message }) => `${line} ${code}: ${message}`)];
}

describe("tdsel check on a description written for LLVM", () => {
  it("names the pattern that hides another", async () => {
    expect(await findings("test/llvm/import/shadowed-pattern.td")).to.eql([
      1,
      "7 never-fires: this pattern can never fire: (add Word:$a, Word:$b) -> (ADD Word:$a, Word:$b) at shadowed-pattern.td:6 matches all that it does",
    ]);
  });

  it("finds a convergent intrinsic that is selected to a plain instruction", async () => {
    expect(await findings("test/llvm/import/convergent-flag-lost.td")).to.eql([
      1,
      "6 lost-property: 'int_toy_swap_lanes' is convergent, but is selected to 'SWAP_LANES', which is not marked isConvergent",
    ]);
  });

  it("names both sides of a clash with an implicit result", async () => {
    expect(await findings("test/llvm/import/type-clash-from-implicit-def.td")).to.eql([
      1,
      "4 type-clash: the pattern of 'XOR_ACC' gives result 0 to W0 (i32), but its implicit results are CC (i1)",
    ]);
  });

  for (const name of ["guarded-pattern-order", "patterns-dropped-silently"]) {
    it(`finds nothing in ${name}.td`, async () => {
      expect(await findings(`test/llvm/import/${name}.td`)).to.eql([0]);
    });
  }

  it("makes a static finding a warning of generate", async () => {
    const path = projectPath("test/llvm/import/convergent-flag-lost.td");
    const { status, stderr } = await tdsel(["generate", path, ...includes, "-o", scratchFolder()]);
    expect(stderr).to.match(/:6:1: warning: .*\[lost-property\]/);
    expect(status).to.equal(0);
  });
});
