/**
 * `amdgpu-fold-operands`, for selected code before or after register allocation. It shrinks encodings, folds the
 * constants that moves have put in registers, and keeps a literal in a register where that takes fewer bytes. Of an
 * instruction that the description lacks it notes only which registers are read and written.
 */
import { Builder, imm, instructionsOf, operandLimitsOf, Property, RegFlag, regOf } from "tdsel/runtime";
import type { Block, Instr, MachineFunction, Operand } from "tdsel/runtime";
import { encode, reencode, wordSourceAt } from "./encodings.js";
import { newRegIn } from "./wave.js";

/** A move of a literal takes two words, and each use of the literal itself takes one. */
const MOST_LITERAL_USES = 2;

/** A constant that a move has put in a register. */
interface Held {
  readonly move: Instr;
  readonly readers: Set<Instr>;
  /** Whether `readers` are all that read it. */
  isComplete: boolean;
}

export function foldOperands(fn: MachineFunction): void {
  const instrs = instructionsOf(fn.blocks);
  for (const instr of instrs.filter(({ desc }) => desc.name.endsWith("_e64"))) {
    const shortest = encode(fn, instr, instr.ops);
    if (shortest && shortest.opcode !== instr.desc.name) reencode(fn, instr, shortest);
  }
  for (const held of fn.blocks.flatMap(physicalConstants)) fold(fn, held);
  if (!fn.isSsa) return;
  for (const move of instrs.filter((instr) => movesConstant(instr) && instr.ops[0].kind === "vreg")) {
    const readers = move
      .reg(0)
      .users()
      .filter((user) => !user.has(Property.Debug));
    fold(fn, { move, readers: new Set(readers), isComplete: true });
  }
  for (const block of fn.blocks) shareLiterals(fn, block);
}

function movesConstant({ desc, ops, numExplicit }: Instr): boolean {
  const isMove = desc.name === "S_MOV_B32" || desc.name === "V_MOV_B32_e32";
  return isMove && ops[1].kind === "imm" && ops.length === numExplicit + desc.implicit.length;
}

/** Follows each constant in a physical register to where that is killed or written, or is lost sight of. */
function physicalConstants(block: Block): Held[] {
  const all: Held[] = [];
  const live = new Map<string, Held>();
  for (const instr of block.instructions().filter((other) => !other.has(Property.Debug))) {
    const registers = instr.ops.flatMap((op, index) =>
      op.kind === "phys" ? [{ op, isDef: index < instr.numDefs || (op.flags & RegFlag.Def) !== 0 }] : [],
    );
    const changesExec = registers.some(({ op, isDef }) => isDef && op.value.startsWith("exec"));
    // A register mask or inline assembly may write anything, and indexing reaches registers that are not named.
    if (changesExec || instr.ops.some((op) => op.kind === "text") || registers.some(({ op }) => op.value === "m0")) {
      live.clear();
    }
    for (const { op, isDef } of registers.toReversed()) {
      for (const name of op.value.split("_")) {
        const held = live.get(name);
        if (!isDef) held?.readers.add(instr);
        if (held && (isDef || op.flags & RegFlag.Killed)) held.isComplete = !isDef || !instr.has(Property.Undeclared);
      }
    }
    for (const { op, isDef } of registers) {
      if (isDef || op.flags & RegFlag.Killed) for (const name of op.value.split("_")) live.delete(name);
    }
    const [result] = instr.ops;
    if (!movesConstant(instr) || result.kind !== "phys" || !/^[sv]gpr\d+$/.test(result.value)) continue;
    all.push({ move: instr, readers: new Set(), isComplete: false });
    live.set(result.value, all[all.length - 1]);
  }
  return all;
}

/** An inline constant is folded wherever it can be; a literal only if that does away with the move and saves room. */
function fold(fn: MachineFunction, { move, readers, isComplete }: Held): void {
  const [register] = move.ops;
  const constant = imm(BigInt.asIntN(32, move.imm(1)));
  const limits = operandLimitsOf(fn.subtarget);
  const reads = (op: Operand): boolean =>
    register.kind === "phys"
      ? op.kind === "phys" && op.value.split("_").includes(register.value)
      : regOf(op) === register;
  const kind = wordSourceAt(fn, move, 1);
  const isLiteral = !kind || limits.isLiteral(kind, constant, move, fn);
  const folded = [...readers].flatMap((reader) => {
    const places = reader.ops.flatMap((op, index) => (index >= reader.numDefs && reads(op) ? [index] : []));
    if (!places.every((index) => wordSourceAt(fn, reader, index))) return [];
    const encoding = encode(
      fn,
      reader,
      reader.ops.map((op, index) => (places.includes(index) ? constant : op)),
    );
    return encoding ? [{ reader, encoding }] : [];
  });
  const freesRegister = isComplete && readers.size > 0 && folded.length === readers.size;
  if (isLiteral && !(freesRegister && readers.size <= MOST_LITERAL_USES)) return;
  for (const { reader, encoding } of folded) reencode(fn, reader, encoding);
  if (freesRegister) fn.erase(move);
}

/** An SGPR can stand wherever a literal can, since both go over the constant bus. */
function shareLiterals(fn: MachineFunction, block: Block): void {
  const limits = operandLimitsOf(fn.subtarget);
  const uses = new Map<bigint, [Instr, number][]>();
  for (const instr of block.instructions().filter((other) => !movesConstant(other))) {
    instr.ops.forEach((op, index) => {
      const kind = op.kind === "imm" && wordSourceAt(fn, instr, index);
      if (!kind || !limits.isLiteral(kind, op, instr, fn)) return;
      const value = BigInt.asIntN(32, op.value);
      if (!uses.get(value)?.push([instr, index])) uses.set(value, [[instr, index]]);
    });
  }
  for (const [value, places] of uses) {
    if (new Set(places.map(([instr]) => instr)).size <= MOST_LITERAL_USES) continue;
    const shared = newRegIn(fn, "sreg_32");
    new Builder(fn).before(places[0][0]).op("S_MOV_B32", shared, imm(value));
    for (const [instr, index] of places) fn.setOperand(instr, index, shared);
  }
}
