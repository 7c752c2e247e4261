/** Turns a `memcpy`, `memmove` or `memset` of a known size into loads and stores. */
import { valueFactsOf } from "../../../analysis/value-facts.js";
import { constantOf, imm, lowMask, MemOperand, Op, s32, s8, scalar, vector } from "../../../mir/index.js";
import type { Instr, LLT, VReg } from "../../../mir/index.js";
import { Extension } from "../artifacts.js";
import type { Rewriter } from "../rewriter.js";

const MAX_INLINE_BYTES = 1 << 16;
const PIECE_TYPES: readonly LLT[] = [vector(4, s32), ...[64, 32, 16].map(scalar)];

/** Declines if the size is unknown or more than `maxStores` stores are needed. */
export function lowerBlockOperation(b: Rewriter, instr: Instr, maxStores: number): boolean {
  // llc cuts a constant length down to the width of a pointer by an instruction.
  const length = valueFactsOf(b.fn).of(instr.reg(2));
  if (!length.isConstant || length.ones > MAX_INLINE_BYTES) return false;
  const size = Number(length.ones);
  const [destination, source] = [instr.reg(0), instr.reg(1)];
  const isFill = instr.opcode === Op.G_MEMSET;
  const [written, read] = ["store", "load"].map(
    (words) => instr.memory.find((access) => access.says(words)) ?? new MemOperand({ words, type: s8, align: 1 }),
  );
  const isLegal = (opcode: Op, address: VReg, access: MemOperand, type: LLT): boolean =>
    [type, s32].some(
      (held) => held.size >= type.size && b.legality.actionFor(b.fn, opcode, [held, address.type], access) === "legal",
    );
  const fits = (at: number, type: LLT): boolean =>
    (!isFill || !type.isVector || constantOf(source) === 0n) &&
    isLegal(Op.G_STORE, destination, written.part(at, type), type) &&
    (isFill || isLegal(Op.G_LOAD, source, read.part(at, type), type));

  const pieces: [at: number, type: LLT][] = [];
  for (let at = 0; at < size;) {
    if (pieces.length >= maxStores) return false;
    const left = size - at;
    const type = PIECE_TYPES.find((each) => each.size <= left * 8 && fits(at, each)) ?? s8;
    // One access that overlaps the one before can finish an odd size.
    const mayOverlap = type.size < left * 8 && !written.isVolatile && !read.isVolatile;
    const last = PIECE_TYPES.findLast((each) => each.size > left * 8 && each.size <= size * 8);
    if (mayOverlap && last && fits(size - last.size / 8, last)) {
      pieces.push([size - last.size / 8, last]);
      break;
    }
    pieces.push([at, type]);
    at += type.size / 8;
  }

  const fills = new Map<LLT, VReg>();
  const valueFor = ([at, type]: [number, LLT]): VReg => {
    if (!isFill) return b.load(type, b.offset(source, at), read.part(at, type));
    if (!fills.has(type)) fills.set(type, repeatByte(b, source, type));
    return fills.get(type) as VReg;
  };
  const loaded = instr.opcode === Op.G_MEMMOVE ? pieces.map(valueFor) : [];
  pieces.forEach(([at, type], i) => {
    b.store(loaded[i] ?? valueFor(pieces[i]), b.offset(destination, at), written.part(at, type));
  });
  return b.finish(instr);
}

/** `llvm.memset.inline`, which may not become a call, has no opcode of its own. */
export function lowerInlineFill(b: Rewriter, instr: Instr): boolean {
  const fill = b.instr(Op.G_MEMSET, [], [...instr.ops.slice(1, 4), imm(0)]);
  fill.memory = [new MemOperand({ words: instr.imm(4) === 0n ? "store" : "volatile store", type: s8, align: 1 })];
  if (lowerBlockOperation(b, fill, Infinity)) return b.finish(instr);
  b.fn.erase(fill);
  return false;
}

function repeatByte(b: Rewriter, byte: VReg, type: LLT): VReg {
  const ones = lowMask(type.bits) / 255n;
  const known = constantOf(byte);
  if (known !== undefined) return b.constant(type, BigInt.asUintN(8, known) * ones);
  const single = b.slice(byte, 0, 8, type, Extension.Zero);
  return type === s8 ? single : b.binary(Op.G_MUL, single, ones);
}
