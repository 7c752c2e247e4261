/** What a library routine does: it computes its opcode, on what the call passes in its registers and on the stack. */
import { scalar, type Subtarget } from "../../../runtime/mir/index.js";
import { conventionOf } from "../../../runtime/passes/legalize/frame.js";
import { answerType } from "../../../runtime/passes/legalize/libcall.js";
import type { RoutineRow } from "../../../runtime/passes/legalize/tables.js";
import { bitsIn, valueFrom } from "../prove/semantics/contents.js";
import { perform, performOnMachine } from "../prove/semantics/generic.js";
import { unspecified } from "../prove/semantics/obstacles.js";
import type { World } from "../prove/semantics/world.js";
import { add, concat, eq, extract, ite, not, sext } from "../prove/terms/build.js";
import { constant, type Term } from "../prove/terms/term.js";
import type { CallStep } from "./program.js";

/** The run that makes the call. Its world accesses its memory. */
export interface Caller {
  readonly world: World;
  readonly subtarget: Subtarget;
  /** The bits that the call's registers hold, in their order. */
  readonly passed: readonly Term[];
  stackPointer(): Term;
  /** `from` is an address, or the byte to fill with. */
  block(opcode: string, to: Term, from: Term, size: Term): void;
}

/** For each way to compare a routine's result with 0, a result that passes and one that does not. */
const ANSWERS: Readonly<Record<string, readonly [number, number]>> = {
  ...{ eq: [0, 1], ne: [1, 0], slt: [-1, 0], sge: [0, -1], sle: [0, 1], sgt: [1, 0] },
};

class Arguments {
  private usedRegisters = 0;
  private usedBytes = 0;
  private readonly convention;
  readonly wordBits: number;

  constructor(private readonly caller: Caller) {
    this.convention = conventionOf(caller.subtarget);
    this.wordBits = this.convention?.wordBits ?? caller.subtarget.pointerType().bits;
  }

  widthOf(type: string): number {
    return type === "ptr" ? this.caller.subtarget.pointerType().bits : Number(type.slice(1));
  }

  /** `type` is written as a `RoutineRow` has it. */
  take(type: string, mustBeExtended = false): Term {
    const { caller, wordBits } = this;
    const width = this.widthOf(type);
    const float = type[0] === "f" ? this.convention?.floats.find(({ bits }) => bits === width) : undefined;
    const parts: Term[] = [];
    for (let taken = 0; taken < width; taken += parts[parts.length - 1].width) {
      const held = float?.arguments.length === 0 ? undefined : caller.passed[this.usedRegisters];
      if (held) this.usedRegisters++;
      else if (taken === 0 && type === "f128") this.usedBytes = Math.ceil(this.usedBytes / 16) * 16;
      parts.push(held ? caller.world.resize(held, Math.max(held.width, wordBits)) : this.fromStack(width - taken));
    }
    const [whole, value] = [concat(parts), extract(concat(parts), 0, width)];
    if (mustBeExtended && type === "i32" && this.convention?.signExtends32)
      caller.world.undefinedIf(not(eq(whole, sext(value, whole.width))));
    return value;
  }

  private fromStack(bitsLeft: number): Term {
    const { caller, wordBits } = this;
    const base = caller.stackPointer();
    const address = add(base, constant(base.width, this.usedBytes));
    this.usedBytes += wordBits / 8;
    return bitsIn(caller.world.load(address, Math.min(wordBits, bitsLeft) / 8, 1));
  }
}

/** Gives what the call's result registers hold. */
export function callRoutine({ results }: CallStep, routine: RoutineRow, caller: Caller): Term[] {
  const { world, subtarget } = caller;
  const { typeIndices, row } = subtarget.target.desc(routine.opcode);
  const opcode = routine.opcode.slice(2);
  const given = new Arguments(caller);
  const typesOf = (indices: readonly number[]): string[] => indices.flatMap((index) => routine.types[index] ?? []);
  const resultTypes = typesOf(typeIndices.slice(0, row.defs));
  const resultAddress = resultTypes.length > 0 && results.length === 0 ? given.take("ptr") : null;
  const operandTypes = typesOf(typeIndices.slice(row.defs));
  const args: Term[] = [];
  for (const i of routine.order ?? operandTypes.keys()) args[i] = given.take(operandTypes[i], opcode !== "MEMSET");
  if (opcode.startsWith("MEM")) {
    caller.block(routine.opcode, args[0], args[1], args[2]);
    return results.map(() => args[0]);
  }
  const types = resultTypes.map((type) => scalar(given.widthOf(type)));
  const operation = { opcode, types, args: args.map((arg) => valueFrom(arg)), name: routine.predicate?.[0], world };
  const [first, second] = performOnMachine(operation, true);
  if (second) world.store(given.take("ptr"), second, 1);
  if (!first) return [];
  const [passes, fails] = ANSWERS[routine.predicate?.[1] ?? ""] ?? [];
  const { bits: answerBits } = answerType(given.wordBits);
  let bits = routine.predicate
    ? ite(extract(bitsIn(first), 0, 1), constant(answerBits, passes), constant(answerBits, fails))
    : bitsIn(first);
  if (resultAddress) world.store(resultAddress, valueFrom(bits), 1);
  if (resultAddress) return [];
  const convention = conventionOf(subtarget);
  const float = convention?.floats.find((it) => resultTypes[0] === `f${it.bits}` && it.results.length > 0);
  if (float && float.resultBits > bits.width && !float.heldIn)
    bits = bitsIn(perform({ opcode: "FPEXT", types: [scalar(float.resultBits)], args: [first], world })[0]);
  if (resultTypes[0] === "i32" && convention?.signExtends32) bits = sext(bits, given.wordBits);
  // A value in several registers fills each but the last.
  if (results.length > 1) bits = world.resize(bits, Math.ceil(bits.width / given.wordBits) * given.wordBits);
  if (bits.width % results.length !== 0) unspecified(`the results of ${routine.name} do not suit its type`);
  const width = bits.width / results.length;
  return results.map((_, i) => extract(bits, i * width, width));
}
