import { join } from "node:path";
import { expect } from "chai";
import { readText } from "../../../../generator/tools/files/read.js";
import { tdsel } from "../../../support/cli.js";
import { scratchFolder, useScratchCache } from "../../../support/files.js";
import { starter, tinyFunction } from "../../../support/starter.js";

function lineOf(path: string, text: string): number {
  return (
    readText(path)
      .split("\n")
      .findIndex((line) => line.includes(text)) + 1
  );
}

describe("an exception in a hook", function () {
  this.timeout(60_000);
  useScratchCache();
  const own = starter();
  own.replace("hooks.ts", "imm(offset)", 'imm(JSON.parse("{"))');
  const place = `hooks.ts:${lineOf(own.path("hooks.ts"), "JSON.parse")}:`;

  it("is reported at the instruction, with the hook's name and line", async () => {
    const { status, stderr } = await tdsel(["run", "--target", own.description, own.mir]);
    expect(status).to.equal(1);
    expect(stderr).to.include(
      `basics.mir:${lineOf(own.mir, "G_STORE")}:5: error: the hook 'matchAddress' threw SyntaxError`,
    );
    expect(stderr).to.include(place).and.not.include("    at ");
  });

  it("fails a proof", async () => {
    const { status, stderr } = await tdsel(["verify", own.description, "--kind", "hook"]);
    expect(status).to.equal(1);
    expect(stderr.split("\n")[0]).to.include(place).and.include("the hook 'matchAddress' threw");
  });

  it("is located in a helper, and while the hooks are loaded", async () => {
    const other = starter();
    other.append("helper.mjs", '\n\nthrow new Error("not today");');
    other.append("hooks.ts", 'import "./helper.mjs";');
    const { stderr } = await tdsel(["run", "--target", other.description, other.mir]);
    expect(stderr).to.include("helper.mjs:3:7: error: loading the hooks threw Error: not today");
  });
});

describe("a message", function () {
  this.timeout(60_000);
  useScratchCache();
  const own = starter();
  const run = (mir: string, ...more: string[]) => tdsel(["run", "--target", own.description, "-", ...more], mir);
  const afterTailCall = (use: string) => `---
name: f
body: |
  bb.0:
    SWITCH %bb.1, %bb.3
    RET
  bb.1:
    TAILCALL @g
  bb.2:
    %1:_(s32) = ${use}
    $r0 = COPY %1
    RET implicit $r0
  bb.3:
    %0:_(s32) = COPY $r0
    G_BR %bb.2
`;

  it("warns once of an opcode that is nearly a declared one, and of no other", async () => {
    const lines = ["%c:gpr(s32) = ADDD %a, %b", "%d:gpr(s32) = ADDD %c, %b", "%r:gpr(s32) = SHUFFLE %d"];
    const { status, stderr } = await run(tinyFunction(...lines));
    expect(status).to.equal(0);
    expect(stderr.match(/.*warning.*/g)).to.eql([
      "<stdin>:7:5: warning: the description does not declare 'ADDD', so it is passed through; did you mean 'ADD'? [undeclared-opcode]",
    ]);
  });

  it("shows an instance of a class as it was written", async () => {
    const other = starter();
    other.append("Tiny.td", "def : Pat<(sub GPR:$a, ImmWhere<i32, (inRange $imm, 0, 0)>), (ADDI $a, 0)>;");
    const mir = tinyFunction("%z:_(s32) = G_CONSTANT i32 0", "%r:_(s32) = G_SUB %a, %z");
    const { stdout } = await tdsel(["explain", "-O0", "--target", other.description, "-"], mir);
    expect(stdout).to.include("(sub GPR:$a, ImmWhere<i32, (inRange $imm, 0, 0)>) -> (ADDI $a, 0)");

    other.append("Tiny.td", "def : Legalize<[G_OR], [If<LegalFor<[i32]>, Lower>]>;");
    expect((await tdsel(["check", other.description])).stderr).to.include("but 'LegalFor<[i32]>' has type");
  });

  it("does not blame a phi for a tail call that the description lacks", async () => {
    const { stdout } = await run(afterTailCall("G_PHI %0(s32), %bb.3"), "-run-pass=none");
    expect(stdout).to.include("= G_PHI %0(s32), %bb.3\n");
  });

  it("blames that call, and not a use, for a value that seems undefined", async () => {
    const { stderr } = await run(afterTailCall("G_ADD %0, %0"));
    expect(stderr).to.include("<stdin>:8:5: error: the description lacks TAILCALL");
  });

  for (const pass of ["regbankselect,instruction-select", "legalizer,regbankselect,instruction-select"]) {
    it(`names an unknown intrinsic in its first line, with ${pass}`, async () => {
      const { stderr } = await run(
        tinyFunction("%r:_(s32) = G_INTRINSIC intrinsic(@llvm.no.such), %a"),
        `-run-pass=${pass}`,
      );
      expect(stderr.split("\n")[0]).to.include("error:").and.include("llvm.no.such");
    });
  }

  it("points at a byte of MIR that is not UTF-8, unless it is in a comment", async () => {
    const latin1 = (line: string) =>
      join(scratchFolder({ "a.mir": Buffer.from(tinyFunction(line), "latin1") }), "a.mir");
    const runOn = (line: string) => tdsel(["run", "--target", own.description, latin1(line)]);
    expect((await runOn("%r:_(s32) = COPY %a ; caf\xe9")).status).to.equal(0);
    expect((await runOn('CALL @"a;caf\xe9"')).stderr).to.include("a.mir:7:17: error: this byte is not UTF-8");
  });

  it("of explain counts the rules of a long legalization", async () => {
    const wide = starter();
    wide.append("Tiny.td", "def : Legalize<[G_MUL], [Lower]>;");
    const sum = Array.from({ length: 30 }).reduce((inner) => `(G_SUB ${inner}, $b)`, "$a");
    wide.append("Tiny.td", `def : Lowering<(G_MUL $a, $b), ${sum}>;`);
    const explain = async (...more: string[]) =>
      (await tdsel(["explain", "--target", wide.description, "-", ...more], tinyFunction("%r:_(s32) = G_MUL %a, %b")))
        .stdout;
    expect(await explain()).to.match(
      /instruction-select: 26 more steps, which --all shows\n +26 times .*\(SUB \$a, \$b\)\n/,
    );
    expect((await explain("--all")).match(/ instruction-select: /g)).to.have.length(30);
  });

  const unreadable = own.path("Tiny.td/x");
  for (const words of [
    ...["run", "explain", "check", "verify", "records", "test", "init"].map((name) => [name, unreadable]),
    ...["run", "check", "verify", "records"].map((name) => [name, own.folder]),
    ["generate", unreadable, "-o", own.path("out")],
    ["generate", own.description, "-o", unreadable],
    ["records", own.description, "-o", unreadable],
    ["records", own.description, "-o", own.folder],
    ["run", own.mir, "--target", unreadable],
    ["verify", own.description, "--mir", unreadable],
    ["test", own.mir, "--lcov", unreadable],
  ]) {
    const shown = words.map((word) => word.replace(own.folder, ".")).join(" ");
    it(`is one line for a path that cannot be used: ${shown}`, async () => {
      const { status, stderr } = await tdsel(words);
      expect(status).to.equal(1);
      expect(stderr).to.match(
        /^tdsel: error: cannot (read|write|create) '.*': (not a directory|illegal operation on a directory)\n$/,
      );
    });
  }
});
