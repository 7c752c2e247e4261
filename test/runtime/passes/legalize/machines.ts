/** The test machines, and running a function on one before and after some passes. */
import { expect } from "chai";
import { compareFloats, evaluateFloat } from "../../../../generator/tools/prove/interpreter/floats.js";
import {
  INTEGER_OPERATIONS,
  laneOf,
  UndefinedBehaviour,
} from "../../../../generator/tools/prove/interpreter/integers.js";
import { Interpreter } from "../../../../generator/tools/prove/interpreter/interpreter.js";
import { pack, unpack } from "../../../../generator/tools/prove/interpreter/values.js";
import { compileFile } from "../../../../generator/tools/load/compile-file.js";
import {
  defineTarget,
  isLegal,
  MirFile,
  Op,
  PassRunner,
  printFunction,
  printInstr,
} from "../../../../runtime/index.js";
import type { MachineFunction, Target } from "../../../../runtime/index.js";
import { projectPath, scratchFolder } from "../../../support/files.js";
import type { Random } from "../../../support/random.js";

export const DESCRIPTIONS = projectPath("test/runtime/passes/legalize/descriptions");
export const MACHINES = ["Word64", "Word32", "Vector128"];
export const OPTIMIZING = ["prelegalizer-combiner", "legalizer", "postlegalizer-combiner", "localizer"];
/** Where `$r0` points, and how many bytes there are inputs. Results are stored after those. */
const DATA = 0x10000n;
export const INPUT_BYTES = 512;
const STACK = 0x8000n;

const targets = new Map<string, Target>();

export function machine(name: string): Target {
  if (!targets.has(name)) targets.set(name, defineTarget(compileFile(`${DESCRIPTIONS}/${name}.td`).tables));
  return targets.get(name)!;
}

/** A description of the test's own, which may include those of the machines. */
export function describedAs(text: string, hooks: object = {}): Target {
  const path = `${scratchFolder({ "Test.td": text })}/Test.td`;
  return defineTarget(compileFile(path, { includePaths: [DESCRIPTIONS] }).tables, hooks);
}

/** Reads a function's body, and runs passes on it. */
export function compiled(target: Target, body: string, passes: string[] = []): MachineFunction {
  const blocks = /^\s*bb\./.test(body) ? body : `bb.0:\n${body}\nRET`;
  const text = `---\nname: f\nbody: |\n${blocks.replaceAll(/^ *(bb\.)?/gm, (_, label) => (label ? "  bb." : "    "))}\n...\n`;
  const [fn] = new MirFile(text).functions(() => target.subtarget());
  new PassRunner(target, { runPasses: ["none", ...passes], verify: true }).run(fn);
  return fn;
}

export function linesOf(fn: MachineFunction): string[] {
  return fn.blocks.flatMap((block) => block.instructions().map((instr) => printInstr(instr)));
}

/** Does what the routine does, taking and giving words as the test conventions say. */
function callRoutine(target: Target, callee: string, state: Interpreter): void {
  const { routines, conventions } = target.tables.legalizer;
  const routine = routines.find(({ name }) => `&${name}` === callee)!;
  const { wordBits, arguments: registers } = conventions[0];
  let used = 0;
  const word = () => {
    const onStack = used++ - registers.length;
    return onStack < 0
      ? state.registers.get(registers[used - 1])!
      : state.load(STACK + BigInt((onStack * wordBits) / 8), wordBits / 8);
  };
  const widthOf = (index: number) =>
    routine.types[index] === "ptr" ? wordBits : Number(routine.types[index].slice(1));
  const { opcode, typeIndices, row } = target.desc(routine.opcode);
  const bits = row.defs > 0 ? widthOf(0) : 0;
  const resultAddress = bits > 2 * wordBits ? word() : null;
  const widths = typeIndices.slice(row.defs).flatMap((index) => (index < 0 ? [] : [widthOf(index)]));
  const args = widths.map((width) => {
    if (width === 128 && registers.length === 0 && routine.types.at(-1) === "f128") used = Math.ceil(used / 4) * 4;
    return BigInt.asUintN(width, pack(Array.from({ length: Math.ceil(width / wordBits) }, word), wordBits));
  });
  const [a, b, c] = args;
  state.registers.clear();
  state.registers.set("sp", STACK);
  if (opcode === Op.G_MEMSET) return state.store(a, Number(c), pack(Array(Number(c)).fill(b), 8));
  if (bits === 0) return state.store(a, Number(c), state.load(b, Number(c)));
  let result: bigint;
  if (opcode === Op.G_FCMP) {
    const holds = (predicate: string) => compareFloats(predicate, widths[0], a, b);
    if (callee.includes("unord")) result = BigInt(holds("uno"));
    else result = holds("uno") ? (/__g/.test(callee) ? -1n : 1n) : holds("olt") ? -1n : BigInt(holds("ogt"));
  } else {
    const lanes = args.map((arg, i) => laneOf(arg, widths[i]));
    result =
      (INTEGER_OPERATIONS[opcode]?.(bits, ...lanes) as bigint) ??
      evaluateFloat(opcode, bits, widths, args) ??
      state.poison(bits);
  }
  if (resultAddress !== null) return state.store(resultAddress, Math.ceil(bits / 8), result);
  unpack(result, wordBits, 2).forEach((value, i) => state.registers.set(`r${i}`, value));
}

/** The bytes that a function leaves from `DATA` on. */
function outcome(fn: MachineFunction, input: bigint, random: Random): { bytes: string; madePoison: boolean } {
  const state = new Interpreter({
    arbitrary: (bits) => random.bits(bits),
    call: (callee) => callRoutine(fn.target, callee, state),
  });
  state.registers.set("r0", DATA).set("sp", STACK);
  state.store(DATA, INPUT_BYTES, input);
  state.run(fn);
  const cells = [...state.memory].filter(([address]) => address >= DATA && address < 2n * DATA);
  const bytes = cells.sort(([a], [b]) => Number(a - b)).map(([address, byte]) => `${address - DATA}: ${byte}`);
  return { bytes: bytes.join("\n"), madePoison: state.madePoison };
}

/** Runs of zeros and ones reach the edges of ranges, and the carries, far more often than noise does. */
function randomInput(random: Random): bigint {
  const edges = random.pick([0, 0.5, 0.9, 0.99]);
  let byte = 0n;
  const next = () =>
    !random.chance(edges)
      ? random.bits(8)
      : random.chance(0.7)
        ? byte
        : (byte = random.pick([0n, 0n, 255n, 255n, 128n, 127n, 1n]));
  return pack(Array.from({ length: INPUT_BYTES }, next), 8);
}

/** Checks that the passes leave only legal instructions and keep the meaning. Returns how many inputs had one. */
export function expectSameMeaning(target: Target, body: string, passes: string[], random: Random, inputs = 4): number {
  const before = compiled(target, body);
  let after: MachineFunction | undefined;
  let compared = 0;
  try {
    after = compiled(target, body, passes);
    const instrs = passes.includes("legalizer") ? after.blocks.flatMap((block) => block.instructions()) : [];
    expect(instrs.filter((instr) => !isLegal(instr, after!)).map((instr) => printInstr(instr))).to.eql([]);
    for (let i = 0; i < inputs; i++) {
      const input = randomInput(random);
      let expected;
      try {
        expected = outcome(before, input, random);
      } catch (error) {
        if (error instanceof UndefinedBehaviour) continue;
        throw error;
      }
      if (expected.madePoison) continue;
      expect(outcome(after, input, random).bytes === expected.bytes, "the stored bytes are the same").to.equal(true);
      compared++;
    }
  } catch (error) {
    const notes = (error as { notes?: { message: string }[] }).notes?.map(({ message }) => message) ?? [];
    (error as Error).message += ["", ...notes, body, after ? printFunction(after) : ""].join("\n");
    throw error;
  }
  return compared;
}
