/** A trial's inputs, laid out in rows of bytes, and what the Meanings say that the machine makes of each row. */
import { MirFile } from "../../../../runtime/text/mir-file.js";
import { Execution } from "../meanings/execution.js";
import { inFirstLane } from "../meanings/machine.js";
import { bitsIn } from "../semantics/contents.js";
import { decode, isNan } from "../semantics/float-encoding.js";
import { unspecified } from "../semantics/obstacles.js";
import { applicationKeyOfByte, type World } from "../semantics/world.js";
import { INPUT, OUTPUT, Situation, type Surroundings } from "../situation/situation.js";
import { samplesFor } from "../solve/sampling.js";
import { and, concat, extract, not, or, sub, ult } from "../terms/build.js";
import { isZero } from "../terms/counts.js";
import { evaluator, type Valuation } from "../terms/evaluate.js";
import { constant, mix, TRUE, variablesOf, type Term } from "../terms/term.js";
import type { Port, Trial } from "./trials.js";

/** A row has the inputs and the outputs, and then the memory that an instruction may access. */
export const ROW_BYTES = 512;
const PART_BYTES = 32;
const MEMORY_BYTES = 3 * PART_BYTES;
const MEMORY_START = ROW_BYTES - MEMORY_BYTES;
/** Where in its row an address points. */
export const POINTEE = MEMORY_START + PART_BYTES;
/** The address of a row, as far as the Meanings know. */
const ROW_ADDRESS = 0x10000;
const [ROWS, MOST_DRAWS] = [48, 600];
/** So many fillings of the undefined bits find those bits of a result that depend on them. */
const FILLINGS = 200;

export interface Difference {
  readonly inputs: Readonly<Record<string, string>>;
  readonly place: string;
  readonly expected: string;
  readonly actual: string;
}

function hex(value: bigint): string {
  return `0x${value.toString(16)}`;
}

function read(row: Buffer, offset: number, bits: number): bigint {
  return BigInt.asUintN(
    bits,
    BigInt(
      `0x${Buffer.from(row.subarray(offset, offset + Math.ceil(bits / 8)))
        .reverse()
        .toString("hex")}`,
    ),
  );
}

function write(row: Buffer, offset: number, bits: number, value: bigint): void {
  Buffer.from(value.toString(16).padStart(2 * Math.ceil(bits / 8), "0"), "hex")
    .reverse()
    .copy(row, offset);
}

/** Meanings do not say which NaN an instruction gives. In memory, a float may start at any byte. */
function differOnlyInNaNs(a: bigint, b: bigint, bits: number, isMemory: boolean): boolean {
  const agreeInLanes = (width: number, start: number): boolean => {
    for (let low = BigInt(-start); low < bits; low += BigInt(width)) {
      const [x, y] = [a, b].map((value) => BigInt.asUintN(width, value >> low));
      if (x !== y && !(isNan(decode(x, width)) && isNan(decode(y, width)))) return false;
    }
    return true;
  };
  return [16, 32, 64, 80].some((width) =>
    Array.from({ length: isMemory ? width / 8 : 1 }).some((_, byte) => agreeInLanes(width, 8 * byte)),
  );
}

/** The 80-bit format stores the leading bit, and a value in which that belies the exponent is no number. */
function asExtended(bits: bigint): bigint {
  return BigInt.asUintN(15, bits >> 64n) === 0n ? bits & ~(1n << 63n) : bits | (1n << 63n);
}

/** Where every bit of the first result is undefined, the machine may as well fault. */
function promiseTest(result: Term, undefinedBits: readonly Term[]): (valuation: Valuation) => boolean {
  const evaluate = evaluator([result]);
  const fillings = [0n, -1n].map((value) => undefinedBits.map(({ name }) => [name, value] as const));
  return (valuation) => {
    const [a, b] = fillings.map((filling) => evaluate(new Map([...valuation, ...filling]))[0]);
    return BigInt.asIntN(result.width, a ^ b) !== -1n;
  };
}

export class Experiment {
  readonly rows: Buffer[] = [];
  readonly offsets = new Map<Port, number>();
  /** The input that is given the address of the row's memory. */
  readonly pointer: Port | undefined;
  private readonly valuations: Valuation[] = [];
  private readonly places: { label: string; offset: number; term: Term }[];
  private readonly evaluate: (valuation: Valuation) => bigint[];
  private readonly undefinedBits: readonly Term[];
  private readonly hasFloats: boolean;
  private readonly inputs: readonly Term[];

  constructor(
    readonly trial: Trial,
    surroundings: Surroundings,
  ) {
    const { execution, situation } = runByMeanings(trial, surroundings);
    const { world } = execution;
    if (world.opaque.size > 0) unspecified("its Meaning rests on an unknown function");
    this.hasFloats = world.hasFloats;
    if (world.isApproximate) unspecified("its Meaning does not fix the last digits");
    if (world.fences.length > 0) unspecified("a fence shows in no result");
    let end = 0;
    for (const port of [...trial.inputs, ...trial.outputs]) {
      const bytes = 2 ** Math.ceil(Math.log2(port.type.size / 8));
      this.offsets.set(port, (end = Math.ceil(end / bytes) * bytes));
      if ((end += bytes) > MEMORY_START) unspecified("its operands are too large");
    }
    const given = situation.fn.blocks[0].instructions().slice(0, trial.inputs.length);
    this.inputs = given.map((instr) => bitsIn(situation.inputValue(instr.reg(0))));
    const address = world.accesses.at(0)?.address;
    const inAddress = address ? variablesOf(address) : [];
    this.pointer = trial.inputs.find(
      (_, i) => inAddress.includes(this.inputs[i]) && this.inputs[i].width === address?.width,
    );
    if (trial.accessesMemory && !address) unspecified("its Meaning leaves out its access");
    if (address && !this.pointer) unspecified("no register of its own gives its address");
    const byteAt = (offset: number): Term => bitsIn(world.byteAt(constant(address?.width ?? 0, ROW_ADDRESS + offset)));
    const stored = world.accesses.some(({ written }) => written) ? [-PART_BYTES, 0, PART_BYTES] : [];
    this.places = [
      ...trial.outputs.map((port, i) => ({
        label: port.label,
        offset: this.offsetOf(port),
        term: bitsIn(execution.outputs[i]),
      })),
      ...stored.map((distance) => ({
        label: `the memory at ${distance} bytes from the address`,
        offset: POINTEE + distance,
        term: concat(Array.from({ length: PART_BYTES }, (_, i) => byteAt(POINTEE + distance + i))),
      })),
    ];
    if (this.places.length === 0) unspecified("it has no result to compare");
    const terms = this.places.map(({ term }) => term);
    this.evaluate = evaluator(terms);
    this.undefinedBits = variablesOf(...terms).filter(
      (it) => world.arbitraries.includes(it) || execution.machine.found.has(it),
    );
    this.drawRows(world);
  }

  offsetOf(port: Port): number {
    return this.offsets.get(port) ?? 0;
  }

  /** `after` is what the machine has made of the row at `index`. */
  differenceAt(index: number, after: Buffer): Difference | undefined {
    const valuation = new Map(this.valuations[index]);
    const expected = this.evaluate(valuation);
    const actual = this.places.map(({ offset, term }) => read(after, offset, term.width));
    const open = expected.map(() => 0n);
    const firstWrong = (): number =>
      this.places.findIndex(({ offset, term }, i) => {
        const seen = (actual[i] & ~open[i]) | (expected[i] & open[i]);
        if (seen === expected[i]) return false;
        return !this.hasFloats || !differOnlyInNaNs(seen, expected[i], term.width, offset >= MEMORY_START);
      });
    for (const filling of this.undefinedBits.length > 0 ? samplesFor(this.undefinedBits, FILLINGS, false) : []) {
      if (firstWrong() < 0) break;
      for (const [name, value] of filling) valuation.set(name, value);
      this.evaluate(valuation).forEach((value, i) => (open[i] |= value ^ expected[i]));
    }
    const wrong = firstWrong();
    if (wrong < 0) return undefined;
    return {
      inputs: this.inputsAt(index),
      place: this.places[wrong].label,
      expected: hex(expected[wrong]),
      actual: hex(actual[wrong]),
    };
  }

  inputsAt(index: number): Difference["inputs"] {
    const row = this.rows[index];
    return Object.fromEntries(
      this.trial.inputs.map((port) =>
        port === this.pointer
          ? [`the memory at ${port.label}`, hex(read(row, POINTEE, 128))]
          : [port.label, hex(read(row, this.offsetOf(port), port.type.size))],
      ),
    );
  }

  /** Only rows on which the Meaning promises something, and whose accesses stay in the row. */
  private drawRows(world: World): void {
    const isInside = world.accesses.map(({ address, bytes, isUpdate, manner }) => {
      const offset = sub(address, constant(address.width, ROW_ADDRESS + MEMORY_START));
      const align = isUpdate ? bytes : manner.neededAlign;
      const isAligned = align > 1 ? isZero(extract(address, 0, Math.log2(align))) : TRUE;
      return and(isAligned, ult(offset, constant(address.width, MEMORY_BYTES - bytes + 1)));
    });
    const isUsable = and(
      not(world.isUndefined),
      ...isInside,
      ...world.demands.map(({ holds, unless }) => (unless ? or(unless, holds) : holds)),
    );
    const evaluate = evaluator([isUsable, ...this.inputs]);
    const pointer = this.pointer && this.inputs[this.trial.inputs.indexOf(this.pointer)];
    let state = isUsable.hash;
    const names = variablesOf(...this.inputs).map(({ name }) => name);
    const [first] = this.places.map(({ term }) => term);
    const isPromised = promiseTest(
      first,
      variablesOf(first).filter((it) => this.undefinedBits.includes(it)),
    );
    // The terms lend their constants to the draws.
    for (const sample of samplesFor([isUsable, first, ...this.inputs], MOST_DRAWS, this.hasFloats)) {
      const valuation = new Map(names.map((name) => [name, sample.get(name) ?? 0n]));
      for (const { name, width } of this.inputs)
        if (width === 80) valuation.set(name, asExtended(sample.get(name) ?? 0n));
      // One lane is active.
      for (const name of names) valuation.set(inFirstLane(name), valuation.get(name) ?? 0n);
      const row = Buffer.alloc(ROW_BYTES);
      const drawn = [...valuation.values()];
      if (pointer) {
        valuation.set(pointer.name, BigInt(ROW_ADDRESS + POINTEE));
        for (let i = MEMORY_START; i < ROW_BYTES; i++) row[i] = (state = mix(state, i)) >>> 8;
        // Memory often holds an input, so that compares come out equal too.
        if (state & 1) write(row, POINTEE, 256, drawn[(state >>> 1) % drawn.length]);
        for (let i = MEMORY_START; i < ROW_BYTES; i++)
          valuation.set(applicationKeyOfByte(ROW_ADDRESS + i), BigInt(row[i]));
      }
      const [usable, ...values] = evaluate(valuation);
      if (usable === 0n || !isPromised(valuation)) continue;
      this.trial.inputs.forEach((port, i) => write(row, this.offsetOf(port), port.type.size, values[i]));
      this.valuations.push(valuation);
      if (this.rows.push(row) === (this.inputs.length > 0 ? ROWS : 1)) break;
    }
    if (this.rows.length === 0) unspecified("its Meaning promises nothing for the inputs that were drawn");
  }
}

function runByMeanings(
  { inputs, outputs, lines }: Trial,
  surroundings: Surroundings,
): { execution: Execution; situation: Situation } {
  const body = [
    ...inputs.map(({ reg, type }) => `${reg}:_(${type}) = ${INPUT}`),
    ...lines,
    `${OUTPUT} ${outputs.map(({ reg }) => reg).join(", ")}`,
  ];
  const file = new MirFile(`---\nname: trial\nbody: |\n  bb.0:\n${body.map((line) => `    ${line}\n`).join("")}...\n`);
  const [fn] = file.functions(() => surroundings.questions.setting.subtarget);
  const situation = new Situation(surroundings, fn);
  return { execution: new Execution(situation, situation.newWorld(null), true).run(), situation };
}
