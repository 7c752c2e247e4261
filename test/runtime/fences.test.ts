import { expect } from "chai";
import { loadBundledTarget } from "../../generator/index.js";
import { compileMir } from "../../runtime/index.js";
import { bodyLines, mirFunction } from "../support/toy-target.js";

const EARLIER = `define void @earlier(ptr %p) {
    ; fence syncscope("comment") release
    store atomic i32 0, ptr %p syncscope("wavefront") monotonic, align 4
    ret void
  }`;

/** The fences that are printed for a function whose IR has fences of these scopes. */
function fencesOf(scopes: readonly string[], mir: string): string[] {
  const fences = scopes.map((scope) => `    fence ${scope && `syncscope("${scope}") `}release\n`).join("");
  const ir = `--- |\n  ${EARLIER}\n  define void @f() {\n${fences}    ret void\n  }\n...\n`;
  const options = { triple: "amdgcn", cpu: "gfx900", runPasses: ["none"] };
  const printed = compileMir(ir + mirFunction(mir), loadBundledTarget("amdgcn").target, options);
  return bodyLines(printed).filter((line) => line.startsWith("G_FENCE"));
}

describe("a fence that is read from MIR", () => {
  it("gets the number that its scope has where the IR is read again", () => {
    const mir = "G_FENCE 5, 7\nG_FENCE 5, 1\nG_FENCE 5, 3\nG_FENCE 5, 0";
    expect(fencesOf(["agent", "", "wavefront", "singlethread"], mir)).to.deep.equal([
      "G_FENCE 5, 3",
      "G_FENCE 5, 1",
      "G_FENCE 5, 2",
      "G_FENCE 5, 0",
    ]);
  });

  it("covers the whole system if the IR's fences are others", () => {
    expect(fencesOf(["agent", "workgroup"], "G_FENCE 5, 2")).to.deep.equal(["G_FENCE 5, 1"]);
  });

  it("keeps its number if the IR has no fence", () => {
    expect(fencesOf([], "G_FENCE 5, 4")).to.deep.equal(["G_FENCE 5, 4"]);
  });

  it("loses mmra, and nothing else", () => {
    expect(fencesOf([""], "G_FENCE 5, 1, mmra !0, debug-location !1")).to.deep.equal([
      "G_FENCE 5, 1, debug-location !1",
    ]);
  });
});
