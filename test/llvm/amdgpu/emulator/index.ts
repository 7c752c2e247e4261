/**
 * Runs one wave of an object file, from llvm-objdump's listing, so what runs is what was encoded. It has the integer
 * and the 32 and 64-bit float instructions that tdsel selects, and global memory. Any other instruction is an error.
 */
import { join } from "node:path";
import { scratchFolder } from "../../../support/files.js";
import { GLOBAL_ISEL, llc, llvmTool, type Machine, runProgram } from "../../../support/llvm.js";
import { SCALAR, type Step } from "./scalar.js";
import { VECTOR } from "./vector.js";
import { cut, type Instruction, type Operand, parseListing, signed, Wave } from "./wave.js";

export { Wave };

export class Lack extends Error {}

const MAX_STEPS = 200_000;
const STEPS = new Map([...SCALAR, ...VECTOR]);

function bytesAt(wave: Wave, lane: number, { fields }: Instruction, [address, base]: readonly Operand[], size: number) {
  const at = Number(wave.read(address, lane) + wave.read(base, 0) - Wave.BASE) + Number(fields.get("offset") ?? 0);
  if (at < 0 || at + size > wave.global.length) throw new Error(`lane ${lane} is outside the memory`);
  return wave.global.subarray(at, at + size);
}

const SIZES = {
  ubyte: 1,
  sbyte: 1,
  byte: 1,
  ushort: 2,
  sshort: 2,
  short: 2,
  dword: 4,
  dwordx2: 8,
  dwordx3: 12,
  dwordx4: 16,
};
for (const [name, size] of Object.entries(SIZES)) {
  STEPS.set(`global_load_${name}`, (wave, instruction) => {
    const [result, ...address] = instruction.operands;
    for (const lane of wave.lanes) {
      const value = bytesAt(wave, lane, instruction, address, size).reduceRight(
        (all, byte) => (all << 8n) | BigInt(byte),
        0n,
      );
      wave.write(result, lane, name[0] === "s" ? signed(value, 8 * size) : value);
    }
  });
  STEPS.set(`global_store_${name}`, (wave, instruction) => {
    const [address, data, base] = instruction.operands;
    for (const lane of wave.lanes) {
      const bytes = bytesAt(wave, lane, instruction, [address, base], size);
      bytes.forEach((_, i) => (bytes[i] = Number(cut(wave.read(data, lane) >> BigInt(8 * i), 8))));
    }
  });
}

// Enough of scratch memory for the spills of llc's -O0: the resource is not read, and a slot is named by its offset.
const slotOf = ({ fields }: Instruction): Operand => ({
  file: "v",
  value: 256 + Number(fields.get("offset") ?? 0),
  words: 1,
});
STEPS.set("buffer_store_dword", (wave, instruction) => {
  for (const lane of wave.lanes) wave.write(slotOf(instruction), lane, wave.read(instruction.operands[0], lane));
});
STEPS.set("buffer_load_dword", (wave, instruction) => {
  for (const lane of wave.lanes) wave.write(instruction.operands[0], lane, wave.read(slotOf(instruction), lane));
});
STEPS.set("s_getpc_b64", (wave, { operands: [result] }) => wave.write(result, 0, 0n));
for (const name of ["s_load_dword", "s_load_dwordx2", "s_load_dwordx4", "s_load_dwordx8"]) {
  STEPS.set(name, (wave, { operands: [result, base, offset] }) => {
    const at = Number(wave.read(base, 0) + wave.source(offset, "u32") - Wave.BASE);
    // The scratch resource lies elsewhere.
    const bytes = at >= 0 ? wave.global.subarray(at, at + 4 * result.words) : [];
    wave.write(
      result,
      0,
      [...bytes].reduceRight((all, byte) => (all << 8n) | BigInt(byte), 0n),
    );
  });
}

const pull: Step = (wave, { operands: [result, address, data] }) => {
  const { lanes } = wave;
  const from = lanes.map((lane) => Number(wave.read(address, lane) >> 2n) % wave.size);
  const values = from.map((other) => (lanes.includes(other) ? wave.read(data, other) : 0n));
  lanes.forEach((lane, i) => wave.write(result, lane, values[i]));
};
STEPS.set("ds_bpermute_b32", pull);

export class Program {
  private constructor(
    private readonly listing: ReturnType<typeof parseListing>,
    readonly waveSize: number,
  ) {}

  /** Lets llc finish MIR that has been through the pass `after`. */
  static async from(machine: Machine, mir: string, { level = "-O2", after = "instruction-select" } = {}) {
    const object = join(scratchFolder({}), "program.o");
    const flags = [level, ...GLOBAL_ISEL, "-x", "mir", `-start-after=${after}`, "-verify-machineinstrs"];
    await llc(machine, [...flags, "-amdgpu-sdwa-peephole=0", "-filetype=obj", "-o", object], mir);
    return Program.load(machine, object);
  }

  static async load(machine: Machine, object: string) {
    const listing = await runProgram(llvmTool("llvm-objdump"), ["-d", `--mcpu=${machine.cpu}`, object]);
    return new Program(parseListing(listing), machine.cpu === "gfx900" ? 64 : 32);
  }

  has(name: string): boolean {
    return this.listing.functions.has(name);
  }

  get bytes(): number {
    const real = [...this.listing.code.values()].filter(({ name }) => name !== "s_nop" && name !== "s_code_end");
    return real.reduce((sum, { size }) => sum + size, 0);
  }

  /** Runs a shader to its end. */
  run(name: string, wave: Wave): void {
    wave.pc = this.listing.functions.get(name);
    for (let steps = 0; steps < MAX_STEPS; steps++) {
      const instruction = this.listing.code.get(wave.pc);
      if (instruction.name === "s_endpgm") return;
      if (!STEPS.has(instruction.name)) throw new Lack(`the emulator lacks '${instruction.text}'`);
      wave.pc += instruction.size;
      STEPS.get(instruction.name)(wave, instruction);
    }
    throw new Error(`${name} does not end`);
  }
}
