import { join } from "node:path";
import { expect } from "chai";
import { llc } from "../../../generator/index.js";
import { scratchFolder } from "../../support/files.js";
import { llvmTool, runProgram } from "../../support/llvm.js";

// The loader has too little static space for `large`, so only a dynamic model can reach it.
const LIBRARY = `
  __thread char large[1 << 20];
  static __thread int own = 5;
  double count(double step) { return step + ++large[77777] + (own *= 2); }`;

const PROGRAM = String.raw`
  #include <dlfcn.h>
  #include <pthread.h>
  #include <stdio.h>
  static double (*count)(double);
  static void *show(void *unused) { printf("%g\n", count(0.5)); return unused; }
  int main(void) {
    pthread_t other;
    count = dlsym(dlopen("./library.so", RTLD_NOW), "count");
    show(0), show(0);
    pthread_create(&other, 0, show, 0);
    return pthread_join(other, 0);
  }`;

describe("a RISC-V library", () => {
  it("that is loaded late has thread-local variables of its own in each thread", async () => {
    const cwd = scratchFolder({ "library.c": LIBRARY, "program.c": PROGRAM });
    const clang = (args) => runProgram(llvmTool("clang"), ["--target=riscv64-linux-gnu", ...args.split(" ")], { cwd });
    await clang("-O2 -fPIC -c -emit-llvm library.c");
    const options = { filetype: "obj", verify: true, llvmFolder: llvmTool("") };
    const { functions } = await llc(join(cwd, "library.bc"), join(cwd, "library.o"), options);
    expect(functions.map(({ selectedBy }) => selectedBy)).to.eql(["tdsel"]);
    await clang("-fuse-ld=lld -shared library.o -o library.so");
    await clang("-fuse-ld=lld program.c -o program");
    const printed = await runProgram("qemu-riscv64", ["-L", "/usr/riscv64-linux-gnu", "program"], { cwd });
    expect(printed).to.equal("11.5\n22.5\n11.5\n");
  });
});
