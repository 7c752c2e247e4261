import { readFileSync } from "node:fs";
import { expect } from "chai";
import { tdsel } from "../../support/cli.js";
import { projectPath } from "../../support/files.js";
import { reassembled, translate, validAssembly } from "./modules.js";

function kernel(body: string, before = "") {
  return `${before}\ndefine spir_kernel void @k(ptr addrspace(1) %p, float %x, i32 %n) {\n${body}\nret void\n}\n`;
}

async function assemblyOf(ir: string, flags: string[] = []) {
  return validAssembly(await translate(ir), flags);
}

async function errorOf(mir: string, flags: string[] = []) {
  const { status, stdout, stderr } = await tdsel(["run", "-filetype=asm", ...flags, "-", "-o", "-"], mir);
  expect([status, stdout]).to.deep.equal([1, ""]);
  return stderr;
}

function needsOf(assembly: string) {
  return [...assembly.matchAll(/^Op(?:Capability|Extension) "?(\w+)/gm)].map(([, name]) => name).join(" ");
}

describe("SPIR-V modules", () => {
  const needs = [
    ["store i32 %n, ptr addrspace(1) %p", "Addresses Kernel"],
    ["store <8 x i16> zeroinitializer, ptr addrspace(1) %p", "Addresses Int16 Kernel Vector16"],
    ["store half 0xH3C00, ptr addrspace(1) %p", "Addresses Float16 Kernel"],
    [
      "%q = getelementptr half, ptr addrspace(1) %p, i32 %n\nstore float %x, ptr addrspace(1) %q",
      "Addresses Float16Buffer Kernel",
    ],
    [
      "store i64 0, ptr addrspace(1) %p\natomicrmw add ptr addrspace(1) %p, i64 1 monotonic",
      "Addresses Int64 Int64Atomics Kernel",
    ],
    [
      "store float %x, ptr addrspace(1) %p\natomicrmw fadd ptr addrspace(1) %p, float %x monotonic",
      "Addresses AtomicFloat32AddEXT Kernel SPV_EXT_shader_atomic_float_add",
    ],
  ];
  for (const [body, wanted] of needs)
    it(`declares exactly ${wanted}`, async () => expect(needsOf(await assemblyOf(kernel(body)))).to.equal(wanted));

  it("uses OpBitReverse only if its extension is allowed", async () => {
    const ir = kernel("%r = call i32 @llvm.bitreverse.i32(i32 %n)\nstore i32 %r, ptr addrspace(1) %p");
    expect(needsOf(await assemblyOf(ir))).to.equal("Addresses Kernel");
    const allowed = await assemblyOf(ir, ["-mattr=+SPV_KHR_bit_instructions"]);
    expect(needsOf(allowed)).to.equal("Addresses BitInstructions Kernel SPV_KHR_bit_instructions");
  });

  it("forbids contraction unless all arithmetic of the call tree allows it", async () => {
    const withCallee = (flag: string) =>
      kernel(
        "%y = call spir_func float @f(float %x)\n%z = fadd contract float %y, %x\nstore float %z, ptr addrspace(1) %p",
        `define spir_func float @f(float %a) {\n%b = fmul ${flag} float %a, %a\nret float %b\n}`,
      );
    expect(await assemblyOf(withCallee(""))).to.contain("OpExecutionMode %k ContractionOff\n");
    const free = await assemblyOf(withCallee("contract nnan"));
    expect(free).to.contain("FPFastMathMode NotNaN\n").and.not.to.contain("ContractionOff");
  });

  it("keeps a struct and an array of the same parts apart", async () => {
    const stores = ["{ i32, i32 }", "[2 x i32]"].map(
      (type) => `store volatile ${type} zeroinitializer, ptr addrspace(1) %p`,
    );
    const assembly = await assemblyOf(kernel(stores.join("\n")));
    expect(assembly).to.contain("OpConstantNull %struct\n").and.to.contain("OpConstantNull %a2i32\n");
  });

  it("gives what is frozen one value, also where the undefined part comes through a phi", async () => {
    const body = `entry: %zero = icmp eq i32 %n, 0
      br i1 %zero, label %set, label %join
      set: br label %join
      join: %maybe = phi i32 [undef, %entry], [%n, %set]
      %late = freeze i32 %maybe
      %early = freeze i32 undef
      store volatile i32 %late, ptr addrspace(1) %p
      store volatile i32 %early, ptr addrspace(1) %p`;
    for (const level of ["-O0", "-O2"])
      expect(await assemblyOf(kernel(body), [level]))
        .to.contain("OpConstantNull %i32")
        .and.not.to.contain("OpUndef");
  });

  it("gives each fence the scope that it has in the IR", async () => {
    const fences = ["subgroup", "device", "singlethread", "workgroup", "other"].map(
      (scope) => `fence syncscope("${scope}") release`,
    );
    const assembly = await assemblyOf(kernel(fences.join("\n")));
    expect(assembly.match(/(?<=OpMemoryBarrier %i32_)\d/g).join()).to.equal("3,1,4,2,0");
  });

  it("writes floats exactly", async () => {
    const ir = readFileSync(projectPath("test/llvm/spirv/kernels/floats.ll"), "utf8");
    const text = await reassembled(await assemblyOf(ir));
    for (const literal of ["0x1p-149", "0x1.800002p+128", "-0x1p+128", "-0", "0x1.ffffffffffffep-1023", "0x1.ff8p-15"])
      expect(text).to.contain(` ${literal}\n`);
  });

  it("quotes names", async () => {
    const assembly = await assemblyOf('define spir_kernel void @"1 \\22caf\\C3\\A9\\5C"() {\nret void\n}');
    expect(await reassembled(assembly)).to.match(/^OpEntryPoint Kernel %\d+ "1 \\"café\\\\"$/m);
  });

  it("numbers OpenCL.std as spirv-dis does", async () => {
    const text = readFileSync(projectPath("targets/spirv/instructions/OpenCL.td"), "utf8");
    const rows = [...text.matchAll(/(\d+):\$(\w+)/g)];
    expect(rows).to.have.length(162);
    const lines = rows.map(([, number, name], i) => `%${i + 3} = OpExtInst %2 %1 !${number} ${operandsOf(text, name)}`);
    const listing = await reassembled(`%1 = OpExtInstImport "OpenCL.std"\n%2 = OpTypeVoid\n${lines.join("\n")}`);
    expect([...listing.matchAll(/OpExtInst %2 %1 (\w+)/g)].map(([, name]) => name)).to.deep.equal(
      rows.map((row) => row[2]),
    );
  });

  describe("refuses", () => {
    const sound = kernel(
      "call spir_func void @_Z7barrierj(i32 1)\n%g = call spir_func i64 @_Z13get_global_idj(i32 0)\nstore i64 %g, ptr addrspace(1) %p",
      "declare spir_func void @_Z7barrierj(i32)\ndeclare spir_func i64 @_Z13get_global_idj(i32)",
    );
    const corruptions: [string, RegExp, string][] = [
      ["a type operand that is a value", /(OpFunctionParameter )%\d+\(s64\)/, "$1%0(p1)"],
      ["a type operand that is undefined", /(OpTypePointer \d+, )%\d+/, "$1%999"],
      ["a signature of other types", /OpTypeFloat 32/, "OpTypeFloat 64"],
      ["a built-in read through another pointer", /(G_LOAD )%\d+\(p0\)/, "$1%0(p1)"],
    ];
    for (const [what, from, to] of corruptions) {
      it(`${what}, with the remedy`, async () => {
        const mir = await translate(sound);
        expect(mir).to.match(from);
        expect(await errorOf(mir.replace(from, to))).to.match(/:\d+:\d+: error: .*\[corrupt-types\][^]*tdsel llc/);
      });
    }

    it("IR that does not match the MIR", async () => {
      const mir = (await translate(sound)).replace(/ *call void @llvm.spv.assign.type.*\n/, "");
      expect(await errorOf(mir)).to.contain("[ir-mismatch]");
    });

    it("a Vulkan triple", async () => {
      const shader = 'define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {\nret void\n}';
      const mir = await translate(shader, "spirv-unknown-vulkan1.3-compute");
      expect(await errorOf(mir)).to.match(/Vulkan.*\[refused-setting\]/);
    });

    it("a signature or a global that SPIR-V cannot have", async () => {
      const odd = "define spir_kernel void @k(<5 x i32> %v) {\nret void\n}";
      expect(await errorOf(await translate(odd))).to.match(/no type <5 x i32>.*\[unsupported-type\]/);
      const global = kernel("store i32 %n, ptr @g", "@g = global i32 0");
      expect(await errorOf(await translate(global))).to.match(/@g.*address space 0.*\[unsupported-global\]/);
    });
  });
});

/** As many operands as the group that declares an instruction lists. */
function operandsOf(text: string, name: string) {
  const group =
    text
      .slice(0, text.search(new RegExp(`\\d:\\$${name}\\b`)))
      .split("(ins ")
      .at(-1) ?? "";
  return [...group.split(")")[0].matchAll(/(\w+):/g)].map(([, kind]) => (kind === "ID" ? "%2" : "!2")).join(" ");
}
