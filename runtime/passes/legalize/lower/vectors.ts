/** Lowerings of the operations that move or combine the lanes of a vector. */
import { constantOf, MemOperand, Op, POISON_FLAGS, s32, scalar, shuffleMask } from "../../../mir/index.js";
import type { Instr, LLT, VReg } from "../../../mir/index.js";
import { Extension } from "../artifacts.js";
import { conventionOf, stackSlot } from "../frame.js";
import { times, type Rewriter } from "../rewriter.js";

/** With more lanes than this, a variable index goes through the stack, if the target has one. */
const MAX_SELECTED_LANES = 4;

/** Reduces a vector in the pieces `groups`, or without them by halves while the target has the operations for it. */
export function reduceInPieces(b: Rewriter, instr: Instr, groups: readonly LLT[] | null): true {
  const opcode = instr.desc.traits.baseOpcode as Op;
  const combine = (left: VReg, right: VReg): VReg => {
    const made = b.instr(opcode, [b.newReg(left.type)], [left, right]);
    made.flags = instr.flags & ~POISON_FLAGS;
    return made.reg(0);
  };
  const finish = (total: VReg): true => b.finish(instr, b.resize(total, instr.typeAt(0), Extension.Any));
  if (instr.numExplicit === 3) return finish(b.lanes(instr.reg(2)).reduce(combine, instr.reg(1)));
  let source = instr.reg(1);
  const { type } = source;
  if (!groups && type.isVector && type.lanes % 2 === 0 && type.lanes > 2) {
    const half = type.withLanes(type.lanes / 2);
    const canShuffle = b.actionFor(Op.G_SHUFFLE_VECTOR, type) !== "lower" && b.isLegalFor(opcode, type);
    if (b.isLegalFor(opcode, half) || (!canShuffle && b.isTransparent(source))) groups = [half, half];
    else if (canShuffle) {
      let live = type.lanes;
      for (; live % 2 === 0; live /= 2) {
        const mask = times(type.lanes, (i) => (i < live / 2 ? i + live / 2 : -1));
        source = combine(source, b.op(Op.G_SHUFFLE_VECTOR, type, source, b.undef(type), shuffleMask(mask)));
      }
      return finish(times(live, (i) => b.lane(source, i)).reduce(combine));
    }
  }
  if (!groups?.[0].isVector) return finish(b.lanes(source).reduce(combine));
  const pieces = groups.map((group, i) => b.read(source, i * groups[0].size, group));
  const rest = groups[groups.length - 1] === groups[0] ? [] : pieces.splice(-1);
  const totals = [pieces.reduce(combine), ...rest].map((piece) =>
    piece.type.isVector ? b.clone(instr, [b.newReg(type.element), piece]).reg(0) : piece,
  );
  return finish(totals.reduce(combine));
}

export function lowerShuffle(b: Rewriter, instr: Instr): true {
  const mask = instr.operand(3, "mask").value;
  const [type, { lanes }] = [instr.typeAt(0), instr.typeAt(1)];
  const picked: VReg[] = [];
  const laneFor = (pick: number): VReg =>
    (picked[pick + 1] ??= pick < 0 ? b.undef(type.element) : b.lane(instr.reg(pick < lanes ? 1 : 2), pick % lanes));
  return b.finish(
    instr,
    b.join(type, mask.length, (i) => laneFor(mask[i])),
  );
}

export function lowerLaneAccess(b: Rewriter, instr: Instr): true {
  const source = instr.reg(1);
  const { type } = source;
  const isInsert = instr.opcode === Op.G_INSERT_VECTOR_ELT;
  const inserted = isInsert ? b.resize(instr.reg(2), type.element, Extension.Any) : null;
  const index = instr.reg(isInsert ? 3 : 2);
  const known = constantOf(index);
  const finish = (value: VReg): true => b.finish(instr, b.resize(value, instr.typeAt(0), Extension.Any));
  if (known !== undefined) {
    const lane = Number(BigInt.asUintN(index.type.bits, known));
    if (lane >= type.lanes) return finish(b.undef(instr.typeAt(0)));
    return finish(
      inserted ? b.join(type, type.lanes, (i) => (i === lane ? inserted : b.lane(source, i))) : b.lane(source, lane),
    );
  }
  if (type.lanes > MAX_SELECTED_LANES && type.bits % 8 === 0 && conventionOf(b.fn.subtarget)) {
    return finish(throughStack(b, source, index, inserted));
  }
  const wide = b.resize(index, s32, Extension.Zero);
  const isAt = (i: number): VReg => b.icmp("eq", wide, b.constant(s32, i));
  if (inserted) return finish(b.join(type, type.lanes, (i) => b.select(isAt(i), inserted, b.lane(source, i))));
  return finish(b.lanes(source).reduce((chosen, lane, i) => b.select(isAt(i), lane, chosen)));
}

/** An index out of range gives poison, but must not reach outside the slot. */
function throughStack(b: Rewriter, source: VReg, index: VReg, inserted: VReg | null): VReg {
  const { type } = source;
  const bytes = type.bits / 8;
  const room = 2 ** Math.ceil(Math.log2(type.lanes));
  const { address, access } = stackSlot(b, room * bytes, "lanes");
  b.store(source, address, access("store", type));
  const safe = b.binary(Op.G_AND, b.resize(index, address.type.shape, Extension.Zero), room - 1);
  const offset = bytes & (bytes - 1) ? b.binary(Op.G_MUL, safe, bytes) : b.shift(Op.G_SHL, safe, Math.log2(bytes));
  const place = b.binary(Op.G_PTR_ADD, address, offset);
  const laneAccess = (words: string): MemOperand =>
    new MemOperand({ words, type: type.element, align: Math.min(bytes & -bytes, access(words, type).align) });
  if (!inserted) return b.load(type.element, place, laneAccess("load"));
  b.store(inserted, place, laneAccess("store"));
  return b.load(type, address, access("load", type));
}

export function lowerCompress(b: Rewriter, instr: Instr): true {
  const counter = scalar(32);
  let result = b.lanes(instr.reg(3));
  let next = b.constant(counter, 0);
  b.lanes(instr.reg(1)).forEach((lane, i) => {
    const isTaken = b.slice(instr.reg(2), i * instr.typeAt(1).bits, 1, scalar(1), Extension.Any);
    result = result.map((old, place) =>
      place > i
        ? old
        : b.select(b.binary(Op.G_AND, isTaken, b.icmp("eq", next, b.constant(counter, place))), lane, old),
    );
    next = b.binary(Op.G_ADD, next, b.resize(isTaken, counter, Extension.Zero));
  });
  return b.finish(
    instr,
    b.join(instr.typeAt(0), result.length, (i) => result[i]),
  );
}
