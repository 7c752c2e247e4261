/** Shaders for the emulator. Each takes three i64 and a pointer to the lane's 256 bytes, and stores an i64 after those. */
import { machines, type Machine } from "../../support/llvm.js";
import { type Program, Wave } from "./emulator/index.js";

export const CHIPS: Machine[] = [machines.gfx900, machines.gfx1030].map((chip) => ({
  ...chip,
  triple: "amdgcn-amd-amdpal",
}));

const STRIDE = 288;

/** Turns each `i64 @f(i64 %a, i64 %b, i64 %c, ptr %p)` into a shader, in which `uniformOf` it come in SGPRs. */
export function asShaders(ir: string, uniformOf: (name: string) => string): string {
  const head = (name: string) => {
    const values = [..."abc"].map((value) => `i64 ${uniformOf(name).includes(value) ? "inreg " : ""}%${value}`);
    return `define amdgpu_cs void @${name}(${values.join(", ")}, ptr %p) convergent {`;
  };
  return ir
    .replaceAll(/^define .*@(\w+)\(i64 %a.*\{$/gm, (_, name) => head(name))
    .replaceAll(/ret (i64 \S+)/g, "%end = getelementptr i8, ptr %p, i32 256\n  store $1, ptr %end\n  ret void")
    .replaceAll(/\bptr\b/g, "ptr addrspace(1)");
}

export interface Lane {
  readonly lane: number;
  readonly values: readonly bigint[];
  readonly memory?: Buffer;
}

/** Only the given lanes are active. A uniform value is taken from the first. */
export function runShader(program: Program, name: string, uniform: string, lanes: readonly Lane[]) {
  const wave = new Wave(
    program.waveSize,
    lanes.map(({ lane }) => lane),
  );
  for (const { lane, values, memory } of lanes) {
    const next = { s: 0, v: 0 };
    [...values, Wave.BASE + BigInt(STRIDE * lane)].forEach((value, index) => {
      const file = uniform.includes("abcp"[index]) ? "s" : "v";
      if (file === "v" || lane === lanes[0].lane) wave.write({ file, value: next[file], words: 2 }, lane, value);
      next[file] += 2;
    });
    memory?.copy(wave.global, STRIDE * lane);
  }
  program.run(name, wave);
  const idle = Array.from({ length: 64 }, (_, lane) => lane).filter(
    (lane) => !lanes.some((other) => other.lane === lane),
  );
  const bytesOf = (lane: number, size: number) => wave.global.subarray(STRIDE * lane, STRIDE * lane + size);
  const stray = idle.find((lane) => bytesOf(lane, STRIDE).some(Boolean));
  if (stray !== undefined) throw new Error(`the inactive lane ${stray} has stored something`);
  return lanes.map(({ lane }) => ({
    result: wave.global.readBigUInt64LE(STRIDE * lane + 256),
    memory: bytesOf(lane, 256),
  }));
}
