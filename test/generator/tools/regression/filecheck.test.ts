import { expect } from "chai";
import { cases, complaint } from "./filecheck-cases.js";

describe("FileCheck", () => {
  for (const { title, text, passing, failing, flags } of cases) {
    it(title, () => {
      expect(complaint(text, passing, flags)).to.equal(undefined);
      expect(complaint(text, failing, flags)).to.include("[check-failed]");
    });
  }

  for (const [checks, message, ...flags] of [
    ["CHECK:", "t.mir:1:1: error: CHECK needs a text"],
    ["CHECK-NEXT: a", "needs an earlier CHECK: line"],
    ["CHECK-COUNT-0: a", "must count at least 1"],
    ["CHECK-LABEL: [[X:a]]", "cannot hold a variable"],
    ["CHECK: {{a", "'{{' has no closing '}}'"],
    ["CHECK: [[X:a]", "'[[' has no closing ']]'"],
    ["CHECK: {{(a}}", "bad regex: Unterminated group"],
    ["CHECK: {{\\d}}", "POSIX has no \\d"],
    ["CHECK: {{}}", "is empty"],
    ["CHECK: {{a|}}", "an alternative is empty"],
    ["CHECK: {{a+?}}", "POSIX has no '?' after a repetition"],
    ["CHECK: {{a{1 }}", "a repetition is {N}"],
    ["CHECK: {{[]a}}", "'[' has no closing ']'"],
    ["CHECK: {{[a-b-c]}}", "two ranges share an end"],
    ["CHECK: [[@LINE + 1]]", "is none of"],
    ["CHECK: [[#==]]", "expected a number or a variable"],
    ["CHECK: [[X:a]]\nCHECK: [[#X:]]", "it is already text"],
    ["CHECK-COUNT-99999999999: {{z*}}", "can count at most"],
    ["CHECK: [[X]]", "no earlier line gives [[X]] a value"],
    ["CHECK: [[X:a]]\nCHECK-LABEL: b\nCHECK: [[X]]", "gives [[X]] a value", "--enable-var-scope"],
    ["A: a", "no line has the prefix B", "--check-prefixes=A,B"],
  ]) {
    it(`refuses ${JSON.stringify(checks)}`, () => expect(complaint(checks, "a b a", flags)).to.include(message));
  }

  it("ends on a regex that backtracks without bound", () => {
    expect(complaint("CHECK: {{(a*)*b}}", "a".repeat(200))).to.include("found no match");
  });

  it("shows a diff for every function that differs, with the variables' values", () => {
    const checks = ["f", "g"].map(
      (name) => `CHECK-LABEL: ${name}:
        CHECK: [[A:%[0-9]]] = ONE
        CHECK-NEXT: [[B:%[0-9]]] = SUB [[A]], 1
        CHECK-NEXT: RET [[B]]`,
    );
    const input = "f:\n%1 = ONE\n%2 = SUB 1, %1\nRET %2\ng:\n%3 = ONE\nNOP\n%4 = SUB %3, 1\nRET %4\n";
    expect(complaint(checks.join("\n"), input))
      .to.include("t.mir:3:9: error: CHECK-NEXT found no match [check-failed]")
      .and.include("  %1 = ONE\n- [[B:%[0-9]]] = SUB %1, 1\n+ %2 = SUB 1, %1\n  RET %2\n")
      .and.include("t.mir:7:9: error: CHECK-NEXT matches, but not on the next line")
      .and.include("  %3 = ONE\n+ NOP\n  %4 = SUB %3, 1\n");
  });
});
