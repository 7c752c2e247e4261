import { SourceFile } from "../../../../dsl/diagnostics/index.js";
import { fileCheck, parseCheckRequest } from "../../../../generator/tools/regression/filecheck/index.js";

/** What our FileCheck says against `input`, or undefined if it passes. */
export function complaint(checks: string, input: string, flags: string[] = []): string | undefined {
  try {
    fileCheck(new SourceFile("t.mir", checks), input, parseCheckRequest(["t.mir", ...flags]));
    return undefined;
  } catch (error) {
    if (error instanceof Error && !/^(Error|DiagnosticError)$/.test(error.name)) throw error;
    return (error as Error).message;
  }
}

/** Directives, an input that passes, one that fails, and flags; " / " is a line break. */
const rows = [
  ["CHECK: a / CHECK: b", "a b", "b / a"],
  ["CHECK: a   b", "a\tb", "ab"],
  ["CHECK: a / CHECK-NEXT: b", "a / b", "a / x / b"],
  ["CHECK: a / CHECK-NEXT: b", "a / b", "a b / b"],
  ["CHECK: a / CHECK-SAME: b", "a b", "a / b"],
  ["CHECK: a / CHECK-EMPTY: / CHECK-NEXT: b", "a /  / b", "a /   / b"],
  ["CHECK: a / CHECK-NOT: x / CHECK: b", "x a b x", "a x b"],
  ["CHECK: a / CHECK-NOT: x", "x a", "a / x"],
  ["CHECK-DAG: a / CHECK-DAG: b / CHECK: c", "b a c", "a c b"],
  ["CHECK-DAG: ab / CHECK-DAG: a", "ab a", "ab"],
  ["CHECK-DAG: a / CHECK-NOT: x / CHECK-DAG: b", "a b x", "b a"],
  ["CHECK-LABEL: f: / CHECK: a / CHECK-LABEL: g:", "f: a g:", "f: g: a g:"],
  ["CHECK-COUNT-3: a / CHECK-NOT: a", "a a / a", "a a a a"],
  ["CHECK-COUNT-3: a", "aaa", "aa"],
  ["CHECK: r{{[0-9]+|x}}y", "rxy", "r1"],
  ["CHECK: a{{[^x]*}}b", "a-b", "a / b"],
  ["CHECK: a{{[[:space:]]+}}b", "a / b", "ab"],
  ["CHECK: {{[]\\]+}}x", "]\\x", "[x"],
  ["CHECK: {{^}}a.b{{$}}", "x / a.b", "axb"],
  ["CHECK: [[R:%[0-9]+]] = / CHECK: use [[R]],", "%1 = / use %1,", "%1 = / use %2,"],
  ["CHECK: [[R:(a|b)+]]-[[R]]1", "ab-ab1", "ab-aa1"],
  ["CHECK: [[R:[a-z.]+]] / CHECK-NEXT: [[[R]]]", "a.b / [a.b]", "a.b / [axb]"],
  ["CHECK: r[[#N:]] / CHECK: r[[#N+1]]", "r9 r10", "r9 r9"],
  ["CHECK: [[#%x,A:]] / CHECK: at [[#A+0x10]].", "fa at 10a.", "fa at 266."],
  ["CHECK: [[#%#.4X,A:]] / CHECK: at [[#A+1]] [[#%u,A]]", "0x00FF at 0x0100 255", "0x00FF at 0x100 255"],
  ["CHECK: <[[#%d,A:]]> / CHECK: <[[#mul(A, -2) - (1 + 1)]]>", "<-4> <6>", "<-4> <8>"],
  ["CHECK: [[#A:]],[[#B:]] / CHECK: [[#C: max(A,B) + div(B,A)]] / CHECK: [[#min(C,9)]]", "2,5 7 7", "2,5 7 9"],
  ["CHECK: <[[#%.3u,]]> <[[#==12]]>", "<007> <12>", "<07> <12>"],
  ["CHECK: <[[#N-1]]>", "<f>", "<15>", "-D#%x,N=16"],
  ["x / CHECK: line [[@LINE-1]] [[#@LINE]]", "line 1 2", "line 2 2"],
  ["CHECK{LITERAL}: [[a]] {{b}}", "[[a]] {{b}}", "a b"],
  ["COM: CHECK: x / XCHECK: x / CHECK: a", "a", "x"],
  ["A: a / B: b / C: c", "a b", "a c", "--check-prefixes=A,B"],
  ["A: a / A-B: b / A-B-NEXT: c", "a b / c", "a b c", "-check-prefix", "A", "--check-prefix=A-B"],
  ["CHECK: a x", "a x", "a x x", "--implicit-check-not=x"],
  ["CHECK: a", " a ", "a b", "--match-full-lines"],
  ["CHECK: a  b", "a  b", "a b", "--strict-whitespace"],
  ["CHECK: a", "A", "b", "--ignore-case"],
  ["CHECK: [[V]]", "one", "two", "-DV=one"],
];

export const cases = rows.map(([checks, good, bad, ...flags]) => {
  const [text, passing, failing] = [checks, good, bad].map((lines) => `${lines.replaceAll(" / ", "\n")}\n`);
  return { title: [checks, ...flags].join(" "), text, passing, failing, flags };
});
