/** For each opcode, a way to add it to a random function, with random types and with operands that it is defined for. */
import { s1, s32, scalar, vector } from "../../../runtime/mir/index.js";
import { FLOAT_PREDICATES, INT_PREDICATES } from "../../../runtime/text/plain-operands.js";
import type { Value } from "./draft.js";
import type { RandomFunction } from "./random-function.js";

type Maker = (f: RandomFunction, opcode: string) => Value[];

const PROMISES: readonly (readonly [opcodes: RegExp, flags: readonly string[]])[] = [
  [/^G_(ADD|SUB|MUL|SHL|TRUNC)$/, ["nuw", "nsw"]],
  [/^G_(LSHR|ASHR)$/, ["exact"]],
  [/^G_OR$/, ["disjoint"]],
  [/^G_ZEXT$/, ["nneg"]],
  [/^G_F(ADD|SUB|MUL|DIV|MA|NEG|CMP|MIN\w+|MAX\w+)$/, ["nnan", "ninf", "nsz"]],
];

/** The opcode, at times with a flag that promises something. */
export function flagged(f: RandomFunction, opcode: string): string {
  const flags = f.random.chance(0.12) && PROMISES.find(([opcodes]) => opcodes.test(opcode))?.[1];
  return flags ? `${f.random.pick(flags)} ${opcode}` : opcode;
}

const same =
  (count: number, least = 1): Maker =>
  (f, opcode) => {
    const type = f.type(least);
    return [
      f.emit(type, flagged(f, opcode), f.value(type), ...Array.from({ length: count - 1 }, () => f.operand(type))),
    ];
  };

const floats =
  (count: number): Maker =>
  (f, opcode) => {
    const type = f.floatType();
    return [f.emit(type, flagged(f, opcode), ...Array.from({ length: count }, () => f.float(type)))];
  };

// prettier-ignore
const FAMILIES: [names: string, make: Maker][] = [
  ["ADD SUB MUL AND OR XOR SMIN SMAX UMIN UMAX UMULH SMULH UADDSAT USUBSAT SADDSAT SSUBSAT ABDS ABDU", same(2)],
  ["UAVGFLOOR UAVGCEIL SAVGFLOOR SAVGCEIL", same(2, 2)],
  ["ROTL ROTR", same(2)],
  ["FSHL FSHR", same(3)],
  ["ABS BITREVERSE FREEZE CTPOP CTLZ CTTZ CTLZ_ZERO_UNDEF CTTZ_ZERO_UNDEF", same(1)],
  ["BSWAP", (f, opcode) => {
    const type = vector(f.random.pick([1, 1, 3]), scalar(f.random.pick([16, 32, 48, 64, 80])));
    return [f.emit(type, opcode, f.value(type))];
  }],
  ["SHL LSHR ASHR USHLSAT SSHLSAT", (f, opcode) => {
    const type = f.type();
    const amount = type.isVector || f.random.chance(0.6) ? type : scalar(f.random.pick([16, 32, 64]));
    return [f.emit(type, flagged(f, opcode), f.value(type), f.below(amount, type.bits))];
  }],
  ["UDIV SDIV UREM SREM UDIVREM SDIVREM", (f, opcode) => {
    const type = f.random.chance(0.1) ? vector(3, scalar(f.random.pick([7, 32]))) : f.scalarType();
    const [a, b] = [f.value(type), f.random.chance(0.6) ? f.constant(type) : f.value(type)];
    if (opcode.endsWith("DIV") && f.random.chance(0.2)) return [f.emit(type, `exact ${opcode}`, f.emit(type, "G_MUL", f.below(type, 4), b), b)];
    return f.emitAll(opcode.endsWith("DIVREM") ? [type, type] : [type], opcode, a, b);
  }],
  ["UADDO USUBO SADDO SSUBO UMULO SMULO UADDE USUBE SADDE SSUBE", (f, opcode) => {
    const type = f.type();
    const carry = opcode.endsWith("E") ? [f.operand(type.withBits(1))] : [];
    return f.emitAll([type, type.withBits(1)], opcode, f.value(type), f.operand(type), ...carry);
  }],
  ["UMULFIX SMULFIX UMULFIXSAT SMULFIXSAT UDIVFIX SDIVFIX UDIVFIXSAT SDIVFIXSAT", (f, opcode) => {
    const type = scalar(f.random.pick([7, 16, 32, 64]));
    return [f.emit(type, opcode, f.value(type), f.operand(type), f.random.below(type.bits))];
  }],
  ["UBFX SBFX", (f, opcode) => {
    const type = f.scalarType(8);
    return [f.emit(type, opcode, f.value(type), f.below(type, type.bits >> 1), f.below(type, type.bits >> 1))];
  }],
  ["SCMP UCMP", (f, opcode) => {
    const type = f.type();
    return [f.emit(type.withBits(f.random.pick([2, 8, 32])), opcode, f.value(type), f.operand(type))];
  }],
  ["ICMP", (f, opcode) => {
    if (f.random.chance(0.9)) return [f.truth(f.type().withBits(1))];
    const [type] = f.terrain.pointers;
    return [f.emit(scalar(1), opcode, `intpred(${f.random.pick(INT_PREDICATES)})`, f.value(type), f.value(type))];
  }],
  ["SELECT", (f, opcode) => {
    const type = f.type();
    const lanes = f.random.pick([1, type.lanes]);
    return [f.emit(type, opcode, f.random.chance(0.7) ? f.truth(vector(lanes, s1)) : f.value(vector(lanes, scalar(1))), f.operand(type), f.operand(type))];
  }],
  ["SEXT_INREG", (f, opcode) => {
    const type = f.type(2);
    return [f.emit(type, opcode, f.value(type), 1 + f.random.below(type.bits - 1))];
  }],
  ["ZEXT SEXT TRUNC TRUNC_SSAT_S TRUNC_SSAT_U TRUNC_USAT_U", (f, opcode) => {
    const wide = f.type(2);
    const narrow = wide.withBits(f.random.pick([wide.bits >> 1, 1 + f.random.below(wide.bits - 1)]));
    return [opcode.includes("TRUNC") ? f.emit(narrow, flagged(f, opcode), f.value(wide)) : f.emit(wide, flagged(f, opcode), f.value(narrow))];
  }],
  ["ANYEXT", (f, opcode) => {
    const type = f.scalarType();
    const wide = f.scalarType(type.bits + 1);
    return [f.convert(f.emit(wide, f.random.pick(["G_ADD", "G_MUL", "G_XOR"]), f.emit(wide, opcode, f.value(type)), f.operand(wide)), type)];
  }],
  ["CONSTANT", (f) => [f.constant(f.type())]],
  ["PTRMASK", (f, opcode) => {
    const [type] = f.terrain.pointers;
    return [f.convert(f.emit(type, opcode, f.convert(f.value(type.shape), type), f.operand(type.shape)), type.shape)];
  }],
  ["LOAD", (f) => [f.load(f.type())]],
  ["SEXTLOAD ZEXTLOAD", (f, opcode) => {
    const type = f.scalarType(13);
    return [f.load(type, opcode, scalar(f.random.pick([8, 8, 16, 16, 24, 32, 32, 56, 64, 72].filter((bits) => bits < type.bits))))];
  }],
  ["STORE", (f) => {
    const type = f.scalarType(2);
    f.store(f.operand(type), scalar(f.random.pick([8, 16, 32, 1 + f.random.below(type.bits)].filter((bits) => bits <= type.bits))));
    return [];
  }],
  ["XCHG ADD SUB AND NAND OR XOR MIN MAX UMIN UMAX".replaceAll(/\w+/g, "ATOMICRMW_$&") + " ATOMIC_CMPXCHG", (f, opcode) => {
    const type = f.favourites.types.find(({ isVector }) => !isVector) ?? scalar(f.random.pick([8, 16, 32, 32, 64, 64]));
    const [{ pointer, words }, result] = [f.address(8), f.fresh(type)];
    const values = opcode.endsWith("CMPXCHG") ? [f.value(type), f.operand(type)] : [f.operand(type)];
    const ordering = `${f.random.pick(["monotonic", "acquire", "seq_cst"])}${values.length > 1 ? " monotonic" : ""}`;
    f.define([result], opcode, [pointer, ...values], ` :: (load store ${ordering} (${type.text}), ${words})`);
    return [result];
  }],
  ["MEMCPY MEMCPY_INLINE MEMMOVE MEMSET", (f, opcode) => {
    const [to, from] = [f.address(), opcode === "G_MEMSET" ? null : f.address()];
    if ([to, from].some((it) => it && f.terrain.summaries.catalogue.bases.has(it.pointer.type.addressSpace))) return [];
    const size = f.random.chance(0.9) || opcode.endsWith("INLINE") ? f.constant(to.pointer.type.shape, BigInt(f.random.below(33))) : f.below(to.pointer.type.shape, 32);
    const operands = [to.pointer, from?.pointer ?? f.operand(scalar(8)), size, ...(opcode.endsWith("INLINE") ? [] : [0])];
    f.define([], opcode, operands, ` :: (store (s8), ${to.words})${from ? `, (load (s8), ${from.words})` : ""}`);
    return [];
  }],
  ["MERGE_VALUES CONCAT_VECTORS BUILD_VECTOR UNMERGE_VALUES", (f, opcode) => {
    const [count, lane] = [f.random.pick([2, 3, 4]), scalar(f.random.pick([3, 8, 16, 32, 40]))];
    const shape = opcode === "G_UNMERGE_VALUES" ? f.random.pick(["G_MERGE_VALUES", "G_CONCAT_VECTORS", "G_BUILD_VECTOR"]) : opcode;
    const part = shape === "G_CONCAT_VECTORS" ? vector(2, lane) : lane;
    const whole = shape === "G_MERGE_VALUES" ? scalar(count * lane.bits) : vector(count * part.lanes, lane);
    if (shape !== opcode) return f.emitAll(Array.from({ length: count }, () => part), opcode, f.value(whole));
    return [f.emit(whole, opcode, ...Array.from({ length: count }, () => f.operand(part)))];
  }],
  ["EXTRACT INSERT EXTRACT_SUBVECTOR INSERT_SUBVECTOR", (f, opcode) => {
    const whole = opcode.endsWith("VECTOR") ? vector(f.random.pick([4, 6, 8]), scalar(f.random.pick([4, 8, 16, 32]))) : f.scalarType(8);
    const part = whole.isVector ? whole.withLanes(2) : scalar(1 + f.random.below(whole.bits - 1));
    const position = whole.isVector ? 2 * f.random.below(whole.lanes / 2) : f.random.below(whole.bits - part.bits + 1);
    const source = f.value(whole);
    return [opcode.includes("EXTRACT") ? f.emit(part, opcode, source, position) : f.emit(whole, opcode, source, f.operand(part), position)];
  }],
  ["EXTRACT_VECTOR_ELT INSERT_VECTOR_ELT", (f, opcode) => {
    const type = f.vectorType();
    const [source, index] = [f.value(type), f.below(f.terrain.pointers[0].shape, type.lanes)];
    return [opcode.includes("EXTRACT") ? f.emit(type.element, opcode, source, index) : f.emit(type, opcode, source, f.operand(type.element), index)];
  }],
  ["SHUFFLE_VECTOR", (f, opcode) => {
    const type = f.vectorType();
    const [start, stride, half] = [f.random.below(type.lanes), f.random.below(3), f.random.pick([0, type.lanes])];
    const regular = (i: number): number => (half > 0 ? start + (i >> 1) + (i & 1) * half : start + i * stride) % (2 * type.lanes);
    const lane = f.random.chance(0.5) ? regular : (): number => f.random.below(2 * type.lanes);
    const mask = Array.from({ length: f.random.chance(0.7) ? type.lanes : f.random.pick([2, 3, 8]) }, (_, i) => lane(i));
    return [f.emit(type.withLanes(mask.length), opcode, f.value(type), f.operand(type), `shufflemask(${mask.join(", ")})`)];
  }],
  ["VECTOR_COMPRESS", (f, opcode) => {
    const type = vector(f.random.pick([2, 3, 4]), scalar(f.random.pick([5, 32])));
    return [f.emit(type, opcode, f.value(type), f.truth(type.withBits(1)), f.operand(type))];
  }],
  ["ADD MUL AND OR XOR SMIN SMAX UMIN UMAX".replaceAll(/\w+/g, "VECREDUCE_$&"), (f, opcode) => {
    const type = f.vectorType();
    return [f.emit(type.element, opcode, f.value(type))];
  }],
  ["VECREDUCE_SEQ_FADD VECREDUCE_FMAXIMUM", (f, opcode) => {
    const type = f.floatType(f.random.pick([2, 3, 8]));
    return [f.emit(type.element, opcode, ...(opcode.includes("SEQ") ? [f.float(type.element)] : []), f.float(type))];
  }],
  ["FNEG FABS FSQRT FCANONICALIZE FFLOOR FCEIL FRINT FNEARBYINT INTRINSIC_TRUNC INTRINSIC_ROUND INTRINSIC_ROUNDEVEN", floats(1)],
  ["FADD FSUB FMUL FDIV FREM FMINNUM FMAXNUM FMINIMUM FMAXIMUM FMINIMUMNUM FMAXIMUMNUM", floats(2)],
  ["FMA FMAD", floats(3)],
  ["FLDEXP", (f, opcode) => {
    const type = f.floatType(1);
    return [f.emit(type, opcode, f.float(type), f.operand(s32))];
  }],
  ["LROUND LLROUND INTRINSIC_LRINT INTRINSIC_LLRINT", (f, opcode) => [f.emit(scalar(64), opcode, f.float(f.floatType(1)))]],
  ["FCOPYSIGN", (f, opcode) => {
    const type = f.floatType();
    return [f.emit(type, opcode, f.float(type), f.float(f.floatType(type.lanes)))];
  }],
  ["FCMP IS_FPCLASS", (f, opcode) => {
    const type = f.floatType();
    if (opcode === "G_IS_FPCLASS") return [f.emit(type.withBits(1), opcode, f.float(type), f.random.below(1024))];
    return [f.emit(type.withBits(1), opcode, `floatpred(${f.random.pick(FLOAT_PREDICATES)})`, f.float(type), f.float(type))];
  }],
  ["FPEXT FPTRUNC", (f, opcode) => {
    const first = f.floatType();
    const [narrow, wide] = first.bits === 32 ? [first, first.withBits(64)] : [first, first.withBits(32)].sort((a, b) => a.bits - b.bits);
    return [opcode === "G_FPEXT" ? f.emit(wide, opcode, f.float(narrow)) : f.emit(narrow, opcode, f.float(wide))];
  }],
  ["SITOFP UITOFP FPTOSI FPTOUI FPTOSI_SAT FPTOUI_SAT", (f, opcode) => {
    const real = f.floatType();
    const integer = real.withBits(f.random.pick([1, 8, 13, 32, 33, 64, 32, 64, 65, 128]));
    return [opcode.includes("TOFP") ? f.emit(real, opcode, f.value(integer)) : f.emit(integer, opcode, f.float(real))];
  }],
];

export const OPERATIONS: ReadonlyMap<string, (f: RandomFunction) => Value[]> = new Map(
  FAMILIES.flatMap(([names, make]) =>
    names.split(" ").map((name) => [`G_${name}`, (f: RandomFunction): Value[] => make(f, `G_${name}`)] as const),
  ),
);
