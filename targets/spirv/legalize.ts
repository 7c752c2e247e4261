/** The custom actions of Legality.td. */
import { blockOperand, instructionsOf, MemOperand, Op, prepareSplits, s8, shuffleMask } from "tdsel/runtime";
import type { CustomHook, PassHook, VReg } from "tdsel/runtime";

/** SPIR-V has no instruction that fills memory, and no library: a `G_MEMSET` becomes a loop over the bytes. */
export const fillByLoop: CustomHook = (instr, builder) => {
  const { fn } = builder;
  const [start, byte, size, head] = [instr.reg(0), instr.reg(1), instr.reg(2), instr.block];
  if (!head) return false;
  const words = instr.memory.some(({ isVolatile }) => isVolatile) ? "volatile store" : "store";
  const access = new MemOperand({ words, type: s8, align: 1, addressSpace: start.type.addressSpace });
  const done = fn.splitBlock(head, instr.next);
  const loop = fn.addBlock(head);
  const offsetType = start.type.shape;
  const end =
    size.type === offsetType
      ? size
      : builder.op(size.type.bits < offsetType.bits ? Op.G_ZEXT : Op.G_TRUNC, offsetType, size);
  const [zero, one, next] = [
    builder.constant(offsetType, 0),
    builder.constant(offsetType, 1),
    builder.newReg(offsetType),
  ];
  const loopUnlessDone = (offset: VReg): void => {
    builder.instr(Op.G_BRCOND, [], [builder.icmp("ne", offset, end), blockOperand(loop)]);
    builder.instr(Op.G_BR, [], [blockOperand(done)]);
    for (const successor of [loop, done]) builder.block?.addSuccessor(successor);
  };
  loopUnlessDone(zero);
  const offset = builder.atEnd(loop).phi(offsetType, [
    [zero, head],
    [next, loop],
  ]);
  builder.store(byte, builder.op(Op.G_PTR_ADD, start.type, start, offset), access);
  loopUnlessDone(builder.op(Op.G_ADD, next, offset, one));
  fn.erase(instr);
  return true;
};

/** Each loop splits its block, which the legalizer meets from the top down. */
export const prepareFills: PassHook = (fn) => {
  const fills = instructionsOf(fn.blocks).filter(({ opcode }) => opcode === Op.G_MEMSET);
  prepareSplits(fn, fills);
};

/** `OpCompositeConstruct` may join vectors, but the Khronos translator, on which drivers build, fails on that. */
export const concatByShuffle: CustomHook = (instr, builder) => {
  const result = instr.reg(0);
  const lanes = Array.from({ length: result.type.lanes }, (_, lane) => lane);
  builder.op(Op.G_SHUFFLE_VECTOR, result, instr.reg(1), instr.reg(2), shuffleMask(lanes));
  return true;
};
