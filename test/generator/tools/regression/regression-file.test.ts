import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { readText } from "../../../../generator/tools/files/read.js";
import type { Tool } from "../../../../generator/tools/regression/pipeline.js";
import { findRegressionFiles, runRegressionFile } from "../../../../generator/tools/regression/regression-file.js";
import { scratchFolder } from "../../../support/files.js";

/** Stands in for `tdsel run FILE FROM:TO...`: prints the file without comments, with those words replaced. */
const tool: Tool = async ([, path, ...edits], streams) => {
  if (edits.includes("fail")) {
    streams.stderr("it broke\n");
    return 1;
  }
  let text = (path === "-" ? [...streams.stdin()].join("") : readText(path)).replace(/^\s*[#;].*\n/gm, "");
  for (const edit of edits) text = text.replaceAll(...(edit.split(":") as [string, string]));
  streams.stdout(text);
  return 0;
};

const functions = `---
name: f
body: |
  ; The author's remark, café.
  bb.0:
    %0:_(s32) = G_CONSTANT i32 1
    %1:_(s32) = G_CONSTANT i32 2
    %2:_(s32) = nsw G_ADD %0, %1
...
---
name: g
body: |
  bb.0:
    RET
...
`;
const plain = `# RUN: tdsel run %s | FileCheck %s\n${functions}`;

function write(content: string | Uint8Array) {
  return join(scratchFolder({ "a test.mir": content }), "a test.mir");
}

function outcome(path: string, update = false) {
  return runRegressionFile(path, tool, update).then(
    (changed) => (changed ? "updated" : "passed"),
    (error) => error.message,
  );
}

describe("a regression file", () => {
  for (const header of [
    "# RUN: llc %s \\\n# RUN:   'G_ADD:a b' | FileCheck %s\n# CHECK: nsw a b",
    "# RUN: not tdsel run %s fail 2>&1 | FileCheck %s\n# CHECK: it broke",
    '# RUN: llc - < %s | llc - "RET:X" > %t\n# RUN: FileCheck --input-file %t %s\n# CHECK: X',
    "# RUN: llc %s | FileCheck %s\n# Run tdsel test --update, as no CHECK-NOT helps.\n# COM: RUN: off\n# CHECK: name",
    "# RUN: llc %s | not FileCheck %s\n# TODO: nothing\n# CHECK: absent",
  ]) {
    it(`passes with ${JSON.stringify(header)}`, async () => {
      expect(await outcome(write(`${header}\n${functions}`))).to.equal("passed");
    });
  }

  const run = "# RUN: llc %s | FileCheck %s\n# CHECK: name\n";
  for (const [header, message] of [
    ["", ":1:1: error: this file checks nothing"],
    ["# RUN: llc %s", "this file checks nothing"],
    ["# RUN: llc %s | FileCheck %s", "no line has the prefix CHECK"],
    ["# RUN: llc %s | grep x", ":1:3: error: a RUN line cannot run 'grep'"],
    ["# RUN: tdsel test %s", "cannot run 'tdsel test'"],
    ["# RUN: llc %s && llc %s", "'&&' needs a shell"],
    ["# RUN: llc '%s", "a quotation is not closed"],
    ["# RUN: llc %s \\", "no RUN line continues it"],
    ["# RUN: llc %s | FileCheck %s --frob", "unknown option '--frob'; the options are --check-prefix"],
    [`${run}# RUN: llc %s fail`, "it said:\nit broke"],
    [`${run}# RUN: not llc %s`, "'not' wants tdsel run to fail"],
    [`${run}# CHECK-NXET: x`, ":3:3: error: CHECK-NXET is no directive; did you mean CHECK-NEXT?"],
    [`${run}# CHEKC: x`, "did you mean CHECK?"],
    [`${run}# CHECK-NEXT x`, "CHECK-NEXT needs a ':'"],
    [`${run}# CHECK : x`, "CHECK needs a ':'"],
    [`${run}# OLD-LABEL: x`, "no RUN line checks the prefix OLD"],
    [`${run}# RV32: x`, "no RUN line checks the prefix RV32"],
    [`${run}# see OTHER-NOT: x`, "no RUN line checks the prefix OTHER"],
    [`${run}# RUN: llc %s | FileCheck %S/other --check-prefix=B\n# B: x`, "no RUN line checks the prefix B"],
    [`${run}# RUN : llc %s`, ":3:3: error: this line would not be run"],
    [`${run}# RUN llc %s`, "this line would not be run"],
    [`${run}# Run: llc %s`, "this line would not be run"],
    [`${run}# RNU: llc %s`, "this line would not be run"],
    [`${run}# llc %s | FileCheck %s`, "this line would not be run"],
    [`${run}# also RUN: llc %s`, ":3:8: error: RUN: must come first"],
    [`${run}# CHECK-NEXT{LITERAL }: x`, "found no match"],
    [`${run}# CHECK{literal}: x`, "CHECK{literal} is no directive"],
    [`${run}# and CHECK-NEXT-NOT: x`, "CHECK-NEXT-NOT is no directive"],
    [`${run}# and CHECK_NEXT: x`, "did you mean CHECK-NEXT?"],
    [`${run}# and CHECK-COUNT-x x`, "CHECK-COUNT-x needs a count"],
  ]) {
    it(`fails with "${message}"`, async () => {
      expect(await outcome(write(`${header}\n${functions}`))).to.include(message);
    });
  }

  it("must exist in a folder that is named", () => {
    expect(() => findRegressionFiles([scratchFolder({ "notes.txt": "" })])).to.throw("there is no .mir file");
  });

  it("is found in a linked folder, once", () => {
    const folder = scratchFolder({ "tests/a.mir": "", "more/b.mir": "" });
    symlinkSync("../more", join(folder, "tests/more"));
    symlinkSync("../tests", join(folder, "more/back"));
    const found = findRegressionFiles([join(folder, "tests")]);
    expect(found).to.deep.equal(["tests/a.mir", "tests/more/b.mir"].map((name) => join(folder, name)));
    symlinkSync("gone", join(folder, "tests/broken"));
    expect(() => findRegressionFiles([join(folder, "tests")])).to.throw("cannot read");
  });

  it("fails for a malformed directive in a file that it checks with", async () => {
    const folder = scratchFolder({
      "a.mir": `# RUN: llc %s | FileCheck %S/checks\n${functions}`,
      checks: "CHECK: name\nCHECK-OTHER: y\nCHECK-NXET: x",
    });
    expect(await outcome(join(folder, "a.mir"))).to.include("checks:3:1: error: CHECK-NXET is no directive");
  });
});

describe("--update", () => {
  it("names registers after their opcodes, and changes nothing the second time", async () => {
    const path = write(plain);
    expect(await outcome(path, true)).to.equal("updated");
    expect(readText(path)).to.include(`body: |
  ; CHECK-LABEL: name: f{{$}}
  ; CHECK: bb.0:
  ; CHECK-NEXT: [[CONSTANT:%[0-9]+]]:_(s32) = G_CONSTANT i32 1{{$}}
  ; CHECK-NEXT: [[CONSTANT1:%[0-9]+]]:_(s32) = G_CONSTANT i32 2{{$}}
  ; CHECK-NEXT: [[ADD:%[0-9]+]]:_(s32) = nsw G_ADD [[CONSTANT]], [[CONSTANT1]]{{$}}
  ; The author's remark, café.
  bb.0:`);
    expect(await outcome(path, true)).to.equal("passed");
  });

  it("shares the lines on which RUN lines agree", async () => {
    const path = write(`# RUN: llc %s | FileCheck %s --check-prefixes=A,ALL
# RUN: llc %s G_ADD:G_SUB | FileCheck %s --check-prefixes=ALL,B,IDLE
# RUN: not llc %s fail 2>&1 | FileCheck %s --check-prefix=ERR
# ERR: broke
${functions}`);
    expect(await outcome(path, true)).to.equal("updated");
    expect(readText(path).match(/\w+-LABEL: name: \w|# (ERR|IDLE):/g)).to.deep.equal([
      "# ERR:",
      "A-LABEL: name: f",
      "B-LABEL: name: f",
      "ALL-LABEL: name: g",
      "# IDLE:",
    ]);
    expect(await outcome(path, true)).to.equal("passed");
  });

  it("keeps directives in the header while they hold", async () => {
    expect(await outcome(write(`# CHECK: G_ADD\n${plain}`), true)).to.equal("passed");
    expect(await outcome(write(`# CHECK: G_SUB\n${plain}`), true)).to.equal("updated");
  });

  const stale = plain.replace("  bb.0:", "  ; CHECK: STALE\n  ; CHECK-NOT: G_MUL\n  bb.0:");

  it("keeps each of the author's directives that passes beside a stale one", async () => {
    const path = write(`# CHECK-NOT: G_SUB\n# CHECK: ---\n# CHECK: gone\n${stale}`);
    expect(await outcome(path, true)).to.equal("updated");
    expect(readText(path).match(/# CHECK.*|CHECK-NOT.*|STALE/g)).to.deep.equal([
      "# CHECK-NOT: G_SUB",
      "# CHECK: ---",
      "CHECK-NOT: G_MUL",
    ]);
  });

  it("drops a CHECK-NOT that fails, which new directives would hide", async () => {
    const path = write(`# CHECK-NOT: G_ADD\n${plain}`);
    expect(await outcome(path, true)).to.equal("updated");
    expect(readText(path)).to.not.include("CHECK-NOT");
  });

  it("refuses to drop a directive that passes", async () => {
    const text = `# CHECK: G_ADD\n${stale}`;
    const path = write(text);
    expect(await outcome(path, true)).to.include(":1:1: error: this directive passes");
    expect(readText(path)).to.equal(text);
  });

  for (const [name, encode] of Object.entries({
    "a BOM and CRLF": (text: string) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
    "UTF-16LE": (text: string) => Buffer.from(`\ufeff${text}`, "utf16le"),
    "UTF-16BE": (text: string) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
    "Latin-1": (text: string) => Buffer.from(text, "latin1"),
    "no final newline": (text: string) => Buffer.from(text.trimEnd()),
  })) {
    it(`keeps ${name}`, async () => {
      const [clean, variant] = [write(plain), write(encode(plain))];
      for (const path of [clean, variant]) expect(await outcome(path, true)).to.equal("updated");
      expect(readFileSync(variant)).to.deep.equal(encode(readText(clean)));
    });
  }

  for (const [line, message] of [
    ["llc %s fail", "it broke"],
    ["llc %s G_ADD:G_SUB", "share a prefix but print 'f' differently"],
  ]) {
    it(`leaves the file alone after "${message}"`, async () => {
      const text = `# RUN: ${line} | FileCheck %s\n${plain}`;
      const path = write(text);
      expect(await outcome(path, true)).to.include(message);
      expect(readText(path)).to.equal(text);
    });
  }
});
