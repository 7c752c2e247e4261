/** Runs the manual's shell examples that go through llc. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { projectPath, scratchFolder } from "../support/files.js";
import { llvmTool, runProgram } from "../support/llvm.js";

const FILES = {
  "in.c": "long f(long a, long b) { return a * b; }",
  "in.ll": `target triple = "riscv64-linux-gnu"
    define i64 @f(i64 %a, i64 %b) "target-features"="+m" {
      %r = mul i64 %a, %b
      ret i64 %r
    }`,
  "kernel.cl": "kernel void k(global float *p, float a) { *p = a * 3; }",
  "kernel.ll": `define amdgpu_kernel void @k(ptr addrspace(1) %p, float %a) {
    %r = fmul float %a, 3.0
    store float %r, ptr addrspace(1) %p
    ret void
  }`,
};

const PRELUDE = `tdsel() { "${process.execPath}" "${projectPath("dist/bundle/tdsel.cjs")}" "$@"; }\nnpx() { "$@"; }\n`;

describe("the manual's round trips through llc", () => {
  for (const [page, count, output, instruction] of [
    ["README.md", 1, "out.s", "mul\ta0, a"],
    ["docs/llc.md", 3, "out.s", "mul\ta0, a"],
    ["docs/amdgpu.md", 2, "kernel.s", "v_mul_f32"],
  ] as const) {
    it(page, async () => {
      const blocks = readFileSync(projectPath(page), "utf8").match(/(?<=```sh\n)[^`]*/g);
      const scripts = blocks.filter((block) => /tdsel (?:llc|run) /.test(block));
      expect(scripts).to.have.length(count);
      for (const script of scripts) {
        const cwd = scratchFolder(FILES);
        await runProgram("bash", ["-ec", PRELUDE + script], {
          cwd,
          env: { PATH: `${llvmTool("")}:${process.env.PATH}` },
        });
        expect(readFileSync(join(cwd, script.includes("--out-dir") ? "out/in.s" : output), "utf8")).to.include(
          instruction,
        );
      }
    });
  }
});
