import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { createInterface } from "node:readline";
import { expect } from "chai";
import { readText } from "../../../../generator/tools/files/read.js";
import { commandPath, tdsel } from "../../../support/cli.js";
import { useScratchCache } from "../../../support/files.js";
import { starter } from "../../../support/starter.js";

describe("tdsel test", () => {
  useScratchCache();

  it("passes on the starter, whose file fires every rule and is up to date", async () => {
    const { folder, mir } = starter();
    const { status, stdout } = await tdsel(["test", folder, "--update", "--min-coverage=100"]);
    expect(stdout).to.include(`PASS ${mir}\n`).and.include("1 passed, 0 failed");
    expect(status).to.equal(0);
  });

  it("shows swapped operands in a diff, and takes them after --update", async () => {
    const tiny = starter();
    tiny.replace("Tiny.td", "(SUB $a, $b)>", "(SUB $b, $a)>");
    const { status, stdout } = await tdsel(["test", tiny.folder]);
    expect(stdout).to.include("\n- [[SUB:%[0-9]+]]:gpr = SUB %3, %1\n+ %4:gpr = SUB %1, %3\n");
    expect(status).to.equal(1);
    expect(await tdsel(["test", tiny.folder, "--update"])).to.include({ status: 0 });
    expect(readText(tiny.mir)).to.include("SUB [[COPY1]], [[ADD]]");
  });

  it("shows an immediate's new range in a diff", async () => {
    const tiny = starter();
    tiny.replace("Tiny.td", "(fitsSigned $imm, 12)", "(fitsSigned $imm, 14)");
    expect((await tdsel(["test", tiny.folder])).stdout).to.match(
      /\n- .* = LI 4096\n- .* = ADD .*\n\+ .* = ADDI %0, 4096\n/,
    );
  });

  it("lists the rules that never fired, and writes lcov", async () => {
    const tiny = starter();
    tiny.append("Tiny.td", "foreach op = [or, xor] in def : Pat<(op GPR:$a, GPR:$b), (AND $a, $b)>;");
    const line = readText(tiny.description).split("\n").length - 1;
    const fired = readText(tiny.description).split("def : Pat<(store")[0].split("\n").length;
    const { status, stdout } = await tdsel(["test", tiny.folder, "--min-coverage=95", "--lcov", tiny.path("lcov")]);
    expect(stdout).to.include(`Tiny.td:${line}: never fired: (or GPR`).and.include("patterns: 8 of 9 (88.8%)");
    expect(status).to.equal(1);
    const [record] = /SF:.*Tiny\.td\n[^]*?end_of_record/.exec(readText(tiny.path("lcov"))) ?? [];
    expect(record).to.include(`\nDA:${line},0\n`).and.include(`\nDA:${fired},1\n`).and.include("\nBRF:2\nBRH:0\n");
  });

  it("does not count the rules of an installed package as the description's own", async () => {
    const tiny = starter();
    mkdirSync(tiny.path("node_modules/rules"), { recursive: true });
    tiny.append("node_modules/rules/More.td", "def : Pat<(and GPR:$a, (i32 77123)), (AND $a, $a)>;");
    tiny.append("Tiny.td", 'include "node_modules/rules/More.td"');
    const lcov = `--lcov=${tiny.path("lcov.info")}`;
    const { status, stdout } = await tdsel(["test", tiny.mir, "--coverage", "--min-coverage=100", lcov]);
    expect(status, stdout).to.equal(0);
  });

  it("gives --target to the RUN lines that have none", async () => {
    const tiny = starter();
    tiny.replace("test/basics.mir", "tdsel run --target %S/../Tiny.td", "llc -global-isel -mtriple=tiny");
    expect((await tdsel(["test", tiny.folder])).stdout).to.include("unknown triple 'tiny'");
    expect((await tdsel(["test", tiny.folder, "--target", tiny.description])).status).to.equal(0);
  });

  it("runs again with --watch after an edit to the description or to a hook, also after an error", async () => {
    const tiny = starter();
    const child = spawn(process.execPath, [commandPath, "test", tiny.folder, "--watch"], { timeout: 30_000 });
    const closed = once(child, "close");
    const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    const until = async (text: string) => {
      for (let next = await lines.next(); !next.value?.includes(text); next = await lines.next()) {
        expect(next.done, `the output ended before "${text}"`).to.equal(false);
      }
    };
    try {
      await until("1 passed");
      tiny.replace("Tiny.td", "def ADDI :", "def ADDI ::");
      await until("error: ");
      tiny.replace("Tiny.td", "def ADDI ::", "def ADDI :");
      await until("1 passed");
      tiny.replace("hooks.ts", "imm(offset)", "imm(offset + 1n)");
      await until("LOAD %0, 17");
    } finally {
      child.kill();
      await closed;
    }
  });
});

describe("tdsel init", () => {
  it("replaces no file", async () => {
    const tiny = starter();
    tiny.append("Tiny.td", "// Mine.");
    expect(await tdsel(["init", tiny.folder])).to.include({ status: 1 });
    expect(readText(tiny.description)).to.include("// Mine.");
  });
});
