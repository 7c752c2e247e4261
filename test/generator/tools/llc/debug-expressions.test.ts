import { expect } from "chai";
import { withNumberedExpressions } from "../../../../generator/tools/llc/debug-expressions.js";

describe("numbering the expressions of debug values", () => {
  const mir = (nodes, first, second) => `--- |
  @s = constant [24 x i8] c" DBG_VALUE !DIExpression()"
  !7 = !{}
${nodes}...
---
name: f
machineMetadataNodes:
  - '!9 = distinct !{!9}'
body: |
  bb.0:
    DBG_VALUE $x10, $noreg, !7, ${first}, debug-location !7
    DBG_VALUE_LIST !7, ${second}, %0, debug-location !7
    DBG_VALUE 0, $noreg, !7, ${first}, debug-location !7
...
`;

  it("gives each one node, after those of the module and of its functions", () => {
    const [plain, sum] = ["!DIExpression()", "!DIExpression(DW_OP_LLVM_arg, 0, DW_OP_stack_value)"];
    expect(withNumberedExpressions(mir("", plain, sum))).to.equal(
      mir(`  !10 = ${plain}\n  !11 = ${sum}\n`, "!10", "!11"),
    );
  });
});
