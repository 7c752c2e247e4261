import { llvmTool } from "../../support/llvm.js";

export function onQemu(triple: string, ...runner: string[]) {
  return { triple, runner, link: [llvmTool("clang"), `--target=${triple}`, "-static", "-fuse-ld=lld"] };
}

/** Before version 8, qemu's CTZW counts in the whole register. */
export const RISCV = {
  ...onQemu("riscv64-linux-gnu", "qemu-riscv64"),
  features: "+m,+a,+f,+d,+zba,+zbb",
  skip: ["CTZW"],
};
