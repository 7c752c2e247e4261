/**
 * Whether a run of what has been made of a function does what the function's own run allows. The source's undefined bits
 * may be chosen to suit, so a bit that changes with them may be anything.
 */
import { lowMask, scalar } from "../../../runtime/mir/index.js";
import { printInstr } from "../../../runtime/text/instr-printer.js";
import { ABSENT, POISON, type Inputs } from "./inputs.js";
import { hex } from "./memory.js";
import type { Program } from "./program.js";
import { nameOfInput, type Held } from "./registers.js";
import type { RunOptions } from "./run-state.js";
import { RETURN, run, type Event, type Outcome } from "./run.js";

const SOURCE_FUEL = 20_000;
/** So many times the source's steps, and a division bit by bit besides, is taken for a loop that does not end. */
const [SLOWDOWN, SPARE_FUEL] = [100, 200_000];
/** How many ways to fill the source's undefined bits are tried before a difference counts. */
export const FILLINGS = 120;

export interface Mismatch {
  /** Such as `$x10 differs at the return`. */
  readonly what: string;
  readonly expected?: string;
  readonly actual?: string;
}

/** `bits` marks what differs and has not yet been seen to vary in the source. */
interface Difference {
  readonly event: number;
  /** A register, or an address. */
  readonly place: string | number;
  readonly expected: Held<bigint>;
  readonly actual: Held<bigint>;
  bits: bigint;
}

export function show({ bits, poison, width }: Held<bigint>): string {
  if (poison === 0n) return hex(bits);
  return poison === lowMask(width) ? "poison" : `${hex(bits & ~poison)} with poison in the bits ${hex(poison)}`;
}

export function runSource(source: Program, inputs: Inputs, more: Partial<RunOptions> = {}): Outcome {
  return run(source, inputs, { isSource: true, filling: 0, fuel: SOURCE_FUEL, ...more });
}

export function runResult(result: Program, inputs: Inputs, expected: Outcome, more: Partial<RunOptions> = {}): Outcome {
  // Noise mostly, but zeros and ones too.
  const filling = (inputs.seed >>> 0) % 16;
  return run(result, inputs, { isSource: false, filling, fuel: SLOWDOWN * expected.steps + SPARE_FUEL, ...more });
}

/** Whether the source says anything about this input. */
export function isDefined({ fault, isOutOfFuel }: Outcome): boolean {
  return !fault && !isOutOfFuel;
}

function cellValue(cell: number): Held<bigint> {
  return { bits: BigInt(cell & 0xff), poison: cell >= POISON ? 0xffn : 0n, width: 8 };
}

function valueAt({ values, written }: Event, place: string | number): Held<bigint> | undefined {
  return typeof place === "string" ? values?.get(place) : cellValue(written.get(place));
}

class Comparison {
  readonly differences: Difference[] = [];
  /** What is wrong beside the values. */
  fault: Mismatch | undefined;

  constructor(
    private readonly result: Program,
    private readonly inputs: Inputs,
    expected: Outcome,
    actual: Outcome,
  ) {
    actual.events.forEach((event, i) => !this.fault && this.compareEvents(i, expected.events.at(i), event));
    const { fault, isOutOfFuel, events } = actual;
    if (fault) this.fault ??= { what: `${fault.what}${fault.instr ? `, at ${printInstr(fault.instr)}` : ""}` };
    if (isOutOfFuel) this.fault ??= { what: "it does not end" };
    if (events.length < expected.events.length)
      this.fault ??= { what: `it ends before ${expected.events[events.length].name}` };
  }

  private compareEvents(index: number, wanted: Event | undefined, got: Event): void {
    if (wanted?.name !== got.name) {
      this.fault = { what: "what happens next differs", expected: wanted?.name ?? "nothing", actual: got.name };
      return;
    }
    for (const [name, value] of wanted.values ?? []) {
      const given = got.values ? got.values.get(name) : this.resultOfCallee(name, index, value.width);
      if (given) this.compare(index, name, value, given);
      else this.fault ??= { what: `${name} is not passed at ${wanted.name}` };
    }
    const { isLocal, isPrivate, isOnStack } = this.result.map;
    const isSeen = (address: number): boolean => (got.name === RETURN ? !isLocal(address) : !isPrivate(address));
    wanted.written.forEach((address, cell) => {
      const other = got.written.get(address);
      if (other === cell || cell >= POISON || !isSeen(address)) return;
      // A store of what memory holds already may be left out, and so may one of undefined bits.
      const held = other === ABSENT ? this.inputs.memoryAfter(index).get(address) : other;
      this.compare(index, address, cellValue(cell), held === ABSENT ? cellValue(cell ^ 1) : cellValue(held));
    });
    got.written.forEach((address) => {
      if (wanted.written.get(address) === ABSENT && isSeen(address) && !isOnStack(address))
        this.fault ??= { what: `it writes the byte at ${hex(address)}, which the source leaves alone` };
    });
    if (wanted.volatiles !== got.volatiles) this.fault ??= { what: `its volatile accesses before ${got.name} differ` };
  }

  private resultOfCallee(name: string, calls: number, width: number): Held<bigint> {
    const { root, offset } = this.result.placeOf(name.slice(1));
    const bits = this.inputs.register(nameOfInput(root, calls), { type: scalar(offset + width) });
    return { bits: (bits >> BigInt(offset)) & lowMask(width), poison: 0n, width };
  }

  private compare(event: number, place: string | number, expected: Held<bigint>, whole: Held<bigint>): void {
    const mask = lowMask(expected.width);
    const actual = { bits: whole.bits & mask, poison: whole.poison & mask, width: expected.width };
    const missing = whole.width < expected.width ? mask - lowMask(whole.width) : 0n;
    const bits = ((expected.bits ^ actual.bits) | actual.poison | missing) & ~expected.poison;
    if (bits !== 0n) this.differences.push({ event, place, expected, actual, bits });
  }
}

/** `source` gives the function again, if its undefined bits have to be varied. Null if the runs agree or show nothing. */
export function findMismatch(
  source: () => Program,
  result: Program,
  inputs: Inputs,
  expected: Outcome,
  actual: Outcome = runResult(result, inputs, expected),
): Mismatch | null {
  const comparison = new Comparison(result, inputs, expected, actual);
  const { fault } = comparison;
  let { differences } = comparison;
  for (let filling = 1; expected.hasChosen && filling <= FILLINGS && (fault || differences.length > 0); filling++) {
    const other = runSource(source(), inputs, { filling });
    if (!isDefined(other) || other.path !== expected.path) return null;
    differences = differences.filter((it) => {
      const value = valueAt(other.events[it.event], it.place) ?? it.expected;
      const varying = (value.bits ^ it.expected.bits) | value.poison;
      // Poison stands for whole lanes, of which only some bits need be undefined.
      it.bits &= varying === 0n ? -1n : ~(varying | it.actual.poison);
      return it.bits !== 0n;
    });
  }
  const [first] = differences;
  if (!first) return fault ?? null;
  const place = typeof first.place === "string" ? first.place : `the byte at ${hex(first.place)}`;
  const what = `${place} ${first.bits & first.actual.poison ? "is poison" : "differs"} at ${expected.events[first.event].name}`;
  return { what, expected: show(first.expected), actual: show(first.actual) };
}
