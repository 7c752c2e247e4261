/** Replaces an instruction by a call of the library routine that the description names for its opcode and types. */
import { ALWAYS, compileCondition, MatchState } from "../../engine/index.js";
import { constantOf, Op, scalar, type Instr, type LLT, type Subtarget, type VReg } from "../../mir/index.js";
import { Extension } from "./artifacts.js";
import { buildCall, type CallValue } from "./call.js";
import { conventionOf, stackSlot } from "./frame.js";
import { lowerBlockOperation } from "./lower/memory-blocks.js";
import type { Rewriter } from "./rewriter.js";
import type { RoutineRow } from "./tables.js";

const BLOCK_OPERATIONS: ReadonlySet<Op> = new Set([Op.G_MEMCPY, Op.G_MEMMOVE, Op.G_MEMSET]);

/** `fits` is what the subtarget leaves open of its condition. */
type Routine = RoutineRow & { readonly fits: true | ((state: MatchState) => boolean) };

function routinesByOpcode(subtarget: Subtarget): Map<string, Routine[]> {
  const routines = new Map<string, Routine[]>();
  for (const row of subtarget.target.tables.legalizer.routines) {
    const fits = compileCondition(row.when ?? ALWAYS, subtarget);
    if (fits) routines.set(row.opcode, [...(routines.get(row.opcode) ?? []), { ...row, fits }]);
  }
  return routines;
}

/** The type in which a routine takes or gives a value: a float as it is, an integer perhaps wider. */
function passedType(wanted: string, type: LLT, word: LLT): LLT | null {
  if (wanted === "ptr") return type.isPointer ? type : word;
  const bits = Number(wanted.slice(1));
  return type.isScalar && (wanted[0] === "f" ? bits === type.bits : bits >= type.bits) ? scalar(bits) : null;
}

/** A routine that compares gives C's `int`, which is a word where that is narrower than 32 bits. */
export function answerType(wordBits: number): LLT {
  return scalar(Math.min(32, wordBits));
}

export function libcall(b: Rewriter, instr: Instr): boolean {
  const { subtarget } = b.fn;
  const convention = conventionOf(subtarget);
  if (!convention) return false;
  // An argument that is copied to the stack stands inside another call's sequence, and those do not nest.
  const isArgumentCopy = BLOCK_OPERATIONS.has(instr.opcode) && /^into stack\b/.test(instr.memory[0]?.place ?? "");
  if (isArgumentCopy && constantOf(instr.reg(2)) !== undefined) return lowerBlockOperation(b, instr, Infinity);
  const word = subtarget.pointerType().shape;
  const predicate = instr.ops[1]?.kind === "floatpred" ? instr.ops[1].value : undefined;
  const routine = subtarget
    .state(routinesByOpcode)
    .get(instr.desc.name)
    ?.find(
      (row) =>
        row.predicate?.[0] === predicate &&
        row.types.every((wanted, i) => (predicate && i === 0) || passedType(wanted, instr.typeAt(i), word)) &&
        (row.fits === true || row.fits(new MatchState().start(b.fn, instr))),
    );
  if (!routine) return false;

  const extension = routine.signed ? Extension.Sign : Extension.Zero;
  const describe = (position: number): CallValue<LLT> => {
    const wanted = routine.types[instr.desc.typeIndices[position]];
    const value =
      predicate && position === 0
        ? answerType(convention.wordBits)
        : (passedType(wanted, instr.reg(position).type, word) as LLT);
    return { value, isFloat: wanted[0] === "f", isSigned: routine.signed };
  };
  const operands: CallValue<VReg>[] = [];
  for (let i = instr.numDefs; i < instr.numExplicit; i++) {
    if (instr.ops[i].kind !== "vreg") continue;
    const passed = describe(i);
    operands.push({ ...passed, value: b.resize(instr.reg(i), passed.value, extension) });
  }
  const args = routine.order?.map((position) => operands[position]) ?? operands;
  // A second result comes back through a pointer.
  const second = instr.numDefs > 1 ? describe(1).value : null;
  const slot = second && stackSlot(b, Math.ceil(second.size / 8), "second result");
  if (slot) args.push({ value: slot.address });
  const result = buildCall(b, routine.name, args, instr.numDefs > 0 ? describe(0) : null);
  if (!result) return b.finish(instr);
  if (routine.predicate)
    return b.finish(instr, b.icmp(routine.predicate[1], result, b.constant(result.type, 0), instr.typeAt(0)));
  const results = slot ? [result, b.load(second, slot.address, slot.access("load", second))] : [result];
  const [first, other] = results.map((value, i) => b.resize(value, instr.reg(i).type, extension));
  return b.finish(instr, first, other);
}
