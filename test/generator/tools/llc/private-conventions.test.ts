import { expect } from "chai";
import { withoutPrivateConvention } from "../../../../generator/tools/llc/private-conventions.js";

describe("dropping a convention that only one module sees", () => {
  const module = (linkage, name, ...lines) =>
    [
      `define ${linkage} fastcc i32 ${name}(ptr %p) {`,
      "  ret i32 0",
      "}",
      "define i32 @f(ptr %p) {",
      ...lines,
      "}",
    ].join("\n");
  const remaining = (ir) => withoutPrivateConvention(ir, "fastcc").split(" fastcc ").length - 1;

  it("changes the definition with all its calls", () => {
    const calls = [
      '  %"a b" = tail call nnan fastcc noundef range(i32 0, 9) i32 @"g h"(ptr %p)',
      '  %r = invoke fastcc i32 @"g h"(ptr null)',
      '  call fastcc i32 (ptr, ...) @"g h"(ptr @"g h2")',
    ];
    expect(remaining(module("internal", '@"g h"', ...calls))).to.equal(0);
  });

  it("keeps it where other code can call the function", () => {
    const call = "  call fastcc i32 @g(ptr %p)";
    expect(remaining(module("dso_local", "@g", call))).to.equal(2);
    expect(remaining(module("private", "@g", call, "  store ptr @g, ptr %p"))).to.equal(2);
    expect(remaining(module("private", "@g", "  call fastcc i32 @g(ptr @g)"))).to.equal(2);
    expect(remaining(module("private", "@g", call, "  call fastcc i32 %p(ptr @g)"))).to.equal(3);
  });

  it("keeps it on both sides of a musttail call", () => {
    const ir = module("internal", "@g", "  %r = musttail call fastcc i32 @g(ptr %p)");
    expect(remaining(ir.replace("define i32 @f", "define internal fastcc i32 @f"))).to.equal(3);
  });

  it("leaves strings and metadata alone", () => {
    const text = '@s = constant [27 x i8] c"  call fastcc i32 @g(ptr %p"';
    expect(withoutPrivateConvention(`${text}\n${module("internal", "@g")}`, "fastcc")).to.equal(
      `${text}\n${module("internal", "@g").replace(" fastcc", "")}`,
    );
  });
});
