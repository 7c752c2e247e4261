/** Links what tdsel has selected with what SelectionDAG has, in both directions, under each ABI. */
import { join } from "node:path";
import { expect } from "chai";
import { llc } from "../../../generator/index.js";
import { scratchFolder } from "../../support/files.js";
import { llvmTool, runProgram } from "../../support/llvm.js";

const repeated = (type, count) => Array(count).fill(type);

// Each is a convention, a result and parameters. The long ones run out of registers at awkward places.
const SIGNATURES = [
  ["ccc", "i128", [...repeated("i64", 7), "i128", "i8", "i128", "fp128"]],
  ["ccc", "{double, i64}", [...repeated("double", 9), ...repeated("float", 8), "half", "i16"]],
  ["ccc", "{i64, i64, i64}", ["half", "[2 x i64]", "float"]],
  ["fastcc", "half", [...repeated("i32", 14), "i128", "half"]],
  ["fastcc", "{double, float}", repeated("double", 22)],
  ["fastcc", "{float, i64}", ["float"]],
];

const SLOT_BYTES = 32;
const RESULT_SLOT = 31;
const slot = (buffer, index) => `ptr getelementptr (i8, ptr @${buffer}, i64 ${index * SLOT_BYTES})`;

/** A caller passes values from `given`, and both sides put what they receive in `seen`. */
function modules() {
  const [callers, callees] = [0, 1].map(() => ["@given = external global i128", "@seen = external global i128"]);
  SIGNATURES.forEach(([convention, result, types], n) => {
    const head = `${convention} ${result} @f${n}(${types.map((type, i) => `${type} %a${i}`).join(", ")})`;
    callees.push(
      `define ${head} nounwind {`,
      ...types.map((type, i) => `store ${type} %a${i}, ${slot("seen", i)}`),
      `%r = load ${result}, ${slot("given", RESULT_SLOT)}\nret ${result} %r }`,
    );
    callers.push(
      `declare ${head}\ndefine void @call${n}() nounwind {`,
      ...types.map((type, i) => `%a${i} = load ${type}, ${slot("given", i)}`),
      `%r = call ${head}\nstore ${result} %r, ${slot("seen", RESULT_SLOT)}\nret void }`,
    );
  });
  return { "caller.ll": callers.join("\n"), "callee.ll": callees.join("\n") };
}

// The C library has only one ABI. A system call's number goes in a7, or for RV64E in t0.
const DRIVER = String.raw`
  _Alignas(32) volatile unsigned char given[1024], seen[1024];
  void systemCall(long, volatile void *, long, long number);
  asm("systemCall: .word 0x00068893; mv t0, a3; ecall; ret");
  static void show(void) {
    static char text[2048];
    for (int i = 0; i < 2048; i++) text[i] = 'a' + (seen[i / 2] >> i % 2 * 4 & 15);
    systemCall(1, text, 2048, 64);
  }
  void _start(void) {
    for (int i = 0; i < 1024; i++) given[i] = (i * 37 + i / 32) & 0xbf;
    ${SIGNATURES.map((_, n) => `void call${n}(void); call${n}(); show();`).join("\n")}
    systemCall(0, 0, 0, 93);
  }`;

describe("RISC-V calls between tdsel's code and SelectionDAG's", () => {
  for (const [abi, features] of [
    ["lp64d", "+d"],
    ["lp64f", "+d"],
    ["lp64", "+d,+zfhmin"],
    ["lp64e", "+f"],
  ]) {
    it(`pass every value: ${abi} with ${features}`, async () => {
      const folder = scratchFolder({ ...modules(), "driver.c": DRIVER });
      const tool = (name, args) => runProgram(llvmTool(name), args.split(" "), { cwd: folder });
      await tool("clang", `--target=riscv64 -march=rv64${abi === "lp64e" ? "im" : "imfd"} -mabi=${abi} -c driver.c`);
      for (const side of ["caller", "callee"]) {
        await tool("llc", `-mtriple=riscv64 -mattr=${features} -target-abi=${abi} -filetype=obj ${side}.ll`);
        const options = { triple: "riscv64", features, abi, filetype: "obj", verify: true, llvmFolder: llvmTool("") };
        const { functions } = await llc(join(folder, `${side}.ll`), join(folder, `our-${side}.o`), options);
        expect(functions.filter(({ selectedBy }) => selectedBy !== "tdsel")).to.eql([]);
      }
      const run = async (objects) => {
        await tool("ld.lld", `driver.o ${objects} -o program`);
        return runProgram("qemu-riscv64", ["-cpu", "rv64,Zfh=true", join(folder, "program")]);
      };
      const right = await run("caller.o callee.o");
      expect(right).to.have.length(2048 * SIGNATURES.length);
      expect(await run("our-caller.o callee.o")).to.equal(right);
      expect(await run("caller.o our-callee.o")).to.equal(right);
    });
  }
});
