/** The test machines, and running a function on one before and after some passes. */
import { expect } from "chai";
import { perform } from "../../../../generator/tools/prove/semantics/generic.js";
import { bitsIn, regroup, valueFrom } from "../../../../generator/tools/prove/semantics/contents.js";
import { constant, releaseTerms } from "../../../../generator/tools/prove/terms/term.js";
import { compileFile } from "../../../../generator/tools/load/compile-file.js";
import {
  defineTarget,
  isLegal,
  MirFile,
  Op,
  PassRunner,
  printFunction,
  printInstr,
  scalar,
} from "../../../../runtime/index.js";
import type { MachineFunction, Target } from "../../../../runtime/index.js";
import { ConcreteRun, ConcreteWorld, known, numberIn, UndefinedBehaviour } from "../../../support/concrete.js";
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
function callRoutine(target: Target, callee: string, { registers, world }: ConcreteRun): void {
  const { routines, conventions } = target.tables.legalizer;
  const routine = routines.find(({ name }) => `&${name}` === callee)!;
  const { wordBits, arguments: names } = conventions[0];
  const padding = () => valueFrom(world.arbitrary(2 * wordBits));
  let used = 0;
  const word = () => {
    const onStack = used++ - names.length;
    if (onStack < 0) return regroup([registers.get(names[used - 1]), padding()], scalar(wordBits));
    return world.load(constant(wordBits, STACK + BigInt((onStack * wordBits) / 8)), wordBits / 8, 1);
  };
  const widthOf = (index: number) =>
    routine.types[index] === "ptr" ? wordBits : Number(routine.types[index].slice(1));
  const { opcode, typeIndices, row } = target.desc(routine.opcode);
  const types = row.defs > 0 ? [scalar(widthOf(0))] : [];
  const resultAddress = types[0]?.bits > 2 * wordBits ? word() : null;
  const widths = typeIndices.slice(row.defs).flatMap((index) => (index < 0 ? [] : [widthOf(index)]));
  const args = widths.map((width) => {
    if (width === 128 && names.length === 0 && routine.types.at(-1) === "f128") used = Math.ceil(used / 4) * 4;
    return regroup(Array.from({ length: Math.ceil(width / wordBits) }, word), scalar(width));
  });
  const operation = { opcode: routine.opcode.slice(2), types, args, world };
  const order = () => {
    const holds = (name: string) => numberIn(perform({ ...operation, name })[0]) === 1n;
    if (callee.includes("unord")) return BigInt(holds("uno"));
    return holds("uno") ? (/__g/.test(callee) ? -1n : 1n) : holds("olt") ? -1n : BigInt(holds("ogt"));
  };
  const [result] = opcode === Op.G_FCMP ? [known(wordBits, order())] : perform(operation);
  registers.clear();
  registers.set("sp", known(wordBits, STACK));
  if (resultAddress) return world.store(bitsIn(resultAddress), result, 1);
  for (const i of result ? [0, 1] : [])
    registers.set(`r${i}`, regroup([result, padding()], scalar(wordBits), i * wordBits));
}

/** The bytes that a function writes from `DATA` on, by their offsets. Poison is null. */
function outcome(fn: MachineFunction, input: bigint[], draw: (bits: number) => bigint): Map<bigint, bigint | null> {
  releaseTerms();
  const world = new ConcreteWorld(draw, (address) => input[Number(address - DATA)]);
  const run = new ConcreteRun(world, (callee) => callRoutine(fn.target, callee, run));
  run.registers.set("r0", known(64, DATA)).set("sp", known(64, STACK));
  run.run(fn);
  const cells = [...world.memory].filter(([address]) => address >= DATA && address < 2n * DATA);
  return new Map(cells.map(([address, byte]) => [address - DATA, numberIn(byte)]));
}

/** A byte that depends on undefined bits, as what is frozen from poison does, may be anything too. */
function requiredOf(fn: MachineFunction, input: bigint[]): Map<bigint, bigint | null> {
  const [low, high] = [0n, -1n].map((bits) => outcome(fn, input, () => bits));
  return new Map([...low].map(([offset, byte]) => [offset, high.get(offset) === byte ? byte : null]));
}

/** Runs of zeros and ones reach the edges of ranges, and the carries, far more often than noise does. */
function randomInput(random: Random): bigint[] {
  const edges = random.pick([0, 0.5, 0.9, 0.99]);
  let byte = 0n;
  const next = () =>
    !random.chance(edges)
      ? random.bits(8)
      : random.chance(0.7)
        ? byte
        : (byte = random.pick([0n, 0n, 255n, 255n, 128n, 127n, 1n]));
  return Array.from({ length: INPUT_BYTES }, next);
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
        expected = requiredOf(before, input);
      } catch (error) {
        if (error instanceof UndefinedBehaviour) continue;
        throw error;
      }
      const actual = outcome(after, input, (bits) => random.bits(bits));
      const differs = (offset: bigint) => expected.get(offset) !== null && expected.get(offset) !== actual.get(offset);
      expect([...new Set([...expected.keys(), ...actual.keys()])].filter(differs), "the bytes that differ").to.eql([]);
      if (![...expected.values()].includes(null)) compared++;
    }
  } catch (error) {
    const notes = (error as { notes?: { message: string }[] }).notes?.map(({ message }) => message) ?? [];
    (error as Error).message += ["", ...notes, body, after ? printFunction(after) : ""].join("\n");
    throw error;
  }
  return compared;
}
