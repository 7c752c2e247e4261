/** Extends or truncates the lanes of any vector, by doubling or halving them in 128-bit pieces. */
import { Op, rewriterFor, scalar, shuffleMask, vector, type CustomHook, type VReg } from "tdsel/runtime";

const REGISTER_BITS = 128;

export const resizeLanes: CustomHook = (instr, builder) => {
  const b = rewriterFor(builder);
  const [result, source] = [instr.reg(0), instr.reg(1)];
  const made = new Map<string, VReg>();

  const shuffle = (first: VReg, second: VReg, pick: (lane: number) => number): VReg =>
    b.op(Op.G_SHUFFLE_VECTOR, first.type, first, second, shuffleMask([...Array(first.type.lanes).keys()].map(pick)));

  const upperHalves = (lanes: VReg): VReg => {
    if (instr.opcode === Op.G_ANYEXT) return lanes;
    const zero = b.constant(lanes.type, 0);
    return instr.opcode === Op.G_ZEXT ? zero : b.icmp("sgt", zero, lanes, lanes.type);
  };

  /** A register of `bits`-wide lanes, from lane `first` on. */
  const build = (first: number, bits: number): VReg => {
    const count = REGISTER_BITS / bits;
    const type = vector(count, scalar(bits));
    if (first >= source.type.lanes) return b.undef(type);
    if (bits === source.type.bits) return b.read(source, first * bits, type);
    if (bits < source.type.bits) {
      const [low, high] = [0, count / 2].map((lane) => b.op(Op.G_BITCAST, type, piece(first + lane, 2 * bits)));
      return shuffle(low, high, (lane) => 2 * lane);
    }
    const start = first % (2 * count);
    const narrow = piece(first - start, bits / 2);
    const pairs = shuffle(narrow, upperHalves(narrow), (lane) => start + (lane >> 1) + (lane & 1) * 2 * count);
    return b.op(Op.G_BITCAST, type, pairs);
  };

  const piece = (first: number, bits: number): VReg => {
    const key = `${first} ${bits}`;
    const found = made.get(key) ?? build(first, bits);
    made.set(key, found);
    return found;
  };

  const { bits, size } = result.type;
  const pieces = [...Array(Math.ceil(size / REGISTER_BITS)).keys()].map((i) => piece((i * REGISTER_BITS) / bits, bits));
  b.joinInto(result, pieces);
  return b.finish(instr);
};
