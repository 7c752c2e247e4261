/** Generic MIR that grows in one direction only, to show any cost that is more than linear. */

/** What a target needs around a function's body, which finds a pointer in %p. */
export interface Setting {
  readonly flags: readonly string[];
  readonly entry: string;
  readonly exit: string;
  /** The end of a memory operand. */
  readonly space?: string;
  /** The function in the embedded IR. */
  readonly define?: (name: string) => string;
}

export const settings: Record<string, Setting> = {
  riscv64: { flags: ["-mtriple=riscv64"], entry: "%p:_(p0) = COPY $x10", exit: "PseudoRET" },
  x86_64: { flags: ["-mtriple=x86_64"], entry: "%p:_(p0) = COPY $rdi", exit: "RET 0" },
  gfx900: {
    flags: ["-mtriple=amdgcn", "-mcpu=gfx900"],
    entry: "%p:_(p1) = COPY $vgpr0_vgpr1",
    exit: "S_ENDPGM 0",
    space: ", addrspace 1",
  },
  spirv64: {
    flags: ["-mtriple=spirv64", "-filetype=asm"],
    entry: `%long:type(s64) = OpTypeInt 64, 0
    %pointer:type(s64) = OpTypePointer 5, %long
    %void:type(s64) = OpTypeVoid
    %signature:type(s64) = OpTypeFunction %void, %pointer
    %function:iid(s64) = OpFunction %void, 0, %signature
    %p:pid(p1) = OpFunctionParameter %pointer`,
    exit: "OpReturn",
    space: ", addrspace 1",
    define: (name) => `  define spir_func void @${name}(ptr addrspace(1) %p) {\n    ret void\n  }\n`,
  },
};

function repeat(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => line(index)).join("");
}

/** Each of `count` functions makes %`result` of %0. */
function mirFile({ entry, exit, space = "", define }: Setting, body: string, result: number, count = 1): string {
  const start = `  bb.0:\n    ${entry}\n    %0:_(s64) = G_LOAD %p :: (load (s64)${space})\n`;
  const end = `    G_STORE %${result}(s64), %p :: (store (s64)${space})\n    ${exit}\n`;
  const ir = define ? `--- |\n${repeat(count, (index) => define(`f${index}`))}...\n` : "";
  return ir + repeat(count, (index) => `---\nname: f${index}\nbody: |\n${start}${body}${end}...\n`);
}

const step = (index: number, other: number) =>
  `    %${index + 1}:_(s64) = ${index % 2 ? "G_XOR" : "G_ADD"} %${index}, %${other}\n`;
const link = (index: number) => step(index, Math.max(index - 2, 0));
const block = (index: number) => `    G_BR %bb.${index + 1}\n  bb.${index + 1}:\n${link(index)}`;
const use = (index: number) => step(index, 0);

export const shapes: Record<string, (size: number, setting?: Setting) => string> = {
  "more functions": (size, setting = settings.riscv64) => mirFile(setting, repeat(20, link), 20, size / 20),
  "one block": (size, setting = settings.riscv64) => mirFile(setting, repeat(size, link), size),
  "many blocks": (size, setting = settings.riscv64) => mirFile(setting, repeat(size, block), size),
  "one value's users": (size, setting = settings.riscv64) => mirFile(setting, repeat(size, use), size),
};
