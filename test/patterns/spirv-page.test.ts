import { expect } from "chai";
import { loadBundledTarget } from "../../generator/index.js";
import { readText } from "../../generator/tools/files/read.js";
import { compileMir } from "../../runtime/index.js";
import { projectPath } from "../support/files.js";
import { bodyLines, mirFunction } from "../support/toy-target.js";

describe("docs/spirv.md", () => {
  it("shows the types that its instructions are selected with", () => {
    const [example] = /(?<=```mir\n)[^`]*(?=\n```)/.exec(readText(projectPath("docs/spirv.md")));
    const assignments = example.match(/^ASSIGN_TYPE.*/gm);
    const pointer = assignments[1].split("&")[1];
    const parameters = [
      ["a", "s32", "float"],
      ["b", "s32", "float"],
      ["i", "s64", "i64"],
      ["p", "p1", pointer],
    ].map(([name, shape, type]) => `%${name}:_(${shape}) = OpFunctionParameter\nASSIGN_TYPE %${name}, &${type}`);
    const body = [...parameters, example, "G_STORE %sum, %next :: (store (s32), addrspace 1)", "OpReturn"].join("\n");
    const options = { triple: "spirv64", startAfter: "spirv-recover-types", verify: true };
    const selected = bodyLines(compileMir(mirFunction(body), loadBundledTarget("spirv64").target, options));
    expect(selected).to.include.members([...assignments, "%next:id = OpPtrAccessChain %p, %i"]);
    expect(selected.join()).to.match(/%sum:id = OpFAdd\w* %a, %b/);
  });
});
