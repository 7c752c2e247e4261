/** For each opcode, a way to add it to a random function, with random types and with operands that it is defined for. */
import { scalar, vector, type LLT } from "../../../../runtime/index.js";
import type { RandomFunction, Value } from "./random-function.js";

type Maker = (f: RandomFunction, opcode: string) => Value[];

const INT_PREDICATES = "eq ne ult ule ugt uge slt sle sgt sge".split(" ");
const FLOAT_PREDICATES = "oeq one olt ole ogt oge ord ueq une ult ule ugt uge uno true false".split(" ");

function compare(f: RandomFunction, lanes: number): Value {
  const type = vector(lanes, lanes > 1 ? scalar(f.random.pick([1, 8, 16, 32])) : f.scalarType());
  return f.emit(
    type.withBits(1),
    "G_ICMP",
    `intpred(${f.random.pick(INT_PREDICATES)})`,
    f.operand(type),
    f.operand(type),
  );
}

/** Only a machine with a library has the formats beyond single and double precision. */
function floatType(f: RandomFunction, lanes = f.random.pick([1, 1, 1, 2, 4])): LLT {
  return vector(lanes, scalar(f.random.pick(f.hasLibrary && lanes === 1 ? [16, 32, 64, 128] : [32, 64])));
}

/** The bits of a NaN are free. */
function withoutNan(f: RandomFunction, value: Value): Value[] {
  const isNumber = f.emit(value.type.withBits(1), "G_FCMP", "floatpred(oeq)", value, value);
  return [f.emit(value.type, "G_SELECT", isNumber, value, f.constant(value.type, 5n))];
}

const same =
  (count: number, least = 1): Maker =>
  (f, opcode) => {
    const type = f.type(least);
    return [f.emit(type, opcode, f.value(type), ...Array.from({ length: count - 1 }, () => f.operand(type)))];
  };

const floats =
  (count: number): Maker =>
  (f, opcode) => {
    const type = floatType(f);
    return withoutNan(f, f.emit(type, opcode, ...Array.from({ length: count }, () => f.float(type))));
  };

const flagged = (f: RandomFunction, opcode: string, flags: string[]) =>
  f.random.chance(0.2) ? `${f.random.pick(flags)} ${opcode}` : opcode;

// prettier-ignore
const FAMILIES: [names: string, make: Maker][] = [
  ["ADD SUB MUL", (f, opcode) => same(2)(f, flagged(f, opcode, ["nuw", "nsw"]))],
  ["AND OR XOR SMIN SMAX UMIN UMAX UMULH SMULH UADDSAT USUBSAT SADDSAT SSUBSAT ABDS ABDU", same(2)],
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
    return [f.emit(type, opcode, f.value(type), f.below(amount, type.bits))];
  }],
  ["UDIV SDIV UREM SREM UDIVREM SDIVREM", (f, opcode) => {
    const type = f.random.chance(0.2) ? vector(3, scalar(f.random.pick([7, 32]))) : scalar(f.random.pick([1, 3, 8, 13, 16, 32, 33, 64, 65]));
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
  ["ICMP", (f) => [compare(f, f.type().lanes)]],
  ["SELECT", (f, opcode) => {
    const type = f.type();
    const lanes = f.random.pick([1, type.lanes]);
    return [f.emit(type, opcode, f.random.chance(0.7) ? compare(f, lanes) : f.value(vector(lanes, scalar(1))), f.operand(type), f.operand(type))];
  }],
  ["SEXT_INREG", (f, opcode) => {
    const type = f.type(2);
    return [f.emit(type, opcode, f.value(type), 1 + f.random.below(type.bits - 1))];
  }],
  ["ZEXT SEXT TRUNC TRUNC_SSAT_S TRUNC_SSAT_U TRUNC_USAT_U", (f, opcode) => {
    const wide = f.type(2);
    const narrow = wide.withBits(f.random.pick([wide.bits >> 1, 1 + f.random.below(wide.bits - 1)]));
    return [opcode.includes("TRUNC") ? f.emit(narrow, opcode, f.value(wide)) : f.emit(wide, opcode, f.value(narrow))];
  }],
  ["SEXTLOAD ZEXTLOAD", (f, opcode) => {
    const type = f.scalarType(13);
    return [f.load(type, opcode, scalar(f.random.pick([1, 8, 12, 16, 24, 32, 56, 64, 72].filter((bits) => bits < type.bits))))];
  }],
  ["STORE", (f) => {
    const type = f.scalarType(2);
    f.keep(f.value(type), scalar(1 + f.random.below(type.bits)));
    return [];
  }],
  ["MEMCPY MEMCPY_INLINE MEMMOVE MEMSET", (f, opcode) => {
    const [[to, toAlign], [from, fromAlign]] = [f.place(256, 64), f.place(opcode === "G_MEMMOVE" ? 256 : 0, 64)];
    const size = f.constant(scalar(f.pointerBits), BigInt(f.random.below(40))).name;
    const [tail, written] = [opcode.endsWith("INLINE") ? "" : ", 0", `(store (s8), ${toAlign})`];
    if (opcode === "G_MEMSET") f.say(`${opcode} ${to}, ${f.operand(scalar(8)).name}, ${size}, 0 :: ${written}`);
    else f.say(`${opcode} ${to}, ${from}, ${size}${tail} :: ${written}, (load (s8), ${fromAlign})`);
    return [];
  }],
  ["PHI", (f) => {
    const type = f.type();
    return [f.loop(type, (carried) => f.emit(type, f.random.pick(["G_ADD", "G_XOR", "G_UMAX"]), carried, f.operand(type)))];
  }],
  ["MERGE_VALUES CONCAT_VECTORS BUILD_VECTOR UNMERGE_VALUES", (f, opcode) => {
    const [count, lane] = [f.random.pick([2, 3, 4]), scalar(f.random.pick([3, 8, 16, 32, 40]))];
    const shape = opcode === "G_UNMERGE_VALUES" ? f.random.pick(["G_MERGE_VALUES", "G_CONCAT_VECTORS", "G_BUILD_VECTOR"]) : opcode;
    const part = shape === "G_CONCAT_VECTORS" ? vector(2, lane) : lane;
    const whole = shape === "G_MERGE_VALUES" ? scalar(count * lane.bits) : vector(count * part.lanes, lane);
    if (shape !== opcode) return f.emitAll(Array(count).fill(part), opcode, f.value(whole));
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
    const [source, index] = [f.value(type), f.below(scalar(f.pointerBits), type.lanes)];
    return [opcode.includes("EXTRACT") ? f.emit(type.element, opcode, source, index) : f.emit(type, opcode, source, f.operand(type.element), index)];
  }],
  ["SHUFFLE_VECTOR", (f, opcode) => {
    const type = f.vectorType();
    const mask = Array.from({ length: f.random.pick([type.lanes, 2, 3, 8]) }, () => f.random.below(2 * type.lanes));
    return [f.emit(type.withLanes(mask.length), opcode, f.value(type), f.operand(type), `shufflemask(${mask.join(", ")})`)];
  }],
  ["VECTOR_COMPRESS", (f, opcode) => {
    const type = vector(f.random.pick([2, 3, 4]), scalar(f.random.pick([5, 32])));
    return [f.emit(type, opcode, f.value(type), compare(f, type.lanes), f.operand(type))];
  }],
  ["ADD MUL AND OR XOR SMIN SMAX UMIN UMAX".replaceAll(/\w+/g, "VECREDUCE_$&"), (f, opcode) => {
    const type = f.vectorType();
    return [f.emit(type.element, opcode, f.value(type))];
  }],
  ["VECREDUCE_SEQ_FADD VECREDUCE_FMAXIMUM", (f, opcode) => {
    const type = floatType(f, f.random.pick([2, 3, 8]));
    return withoutNan(f, f.emit(type.element, opcode, ...(opcode.includes("SEQ") ? [f.float(type.element)] : []), f.float(type)));
  }],
  ["FNEG FABS FSQRT FCANONICALIZE FFLOOR FCEIL FRINT FNEARBYINT INTRINSIC_TRUNC INTRINSIC_ROUND INTRINSIC_ROUNDEVEN", floats(1)],
  ["FADD FSUB FMUL FDIV FREM FMINNUM FMAXNUM FMINIMUM FMAXIMUM FMINIMUMNUM FMAXIMUMNUM", floats(2)],
  ["FMA FMAD", floats(3)],
  ["FCOPYSIGN", (f, opcode) => {
    const type = floatType(f);
    return [f.emit(type, opcode, f.float(type), f.float(floatType(f, type.lanes)))];
  }],
  ["FCMP IS_FPCLASS", (f, opcode) => {
    const type = floatType(f);
    if (opcode === "G_IS_FPCLASS") return [f.emit(type.withBits(1), opcode, f.float(type), f.random.below(1024))];
    return [f.emit(type.withBits(1), opcode, `floatpred(${f.random.pick(FLOAT_PREDICATES)})`, f.float(type), f.float(type))];
  }],
  ["FPEXT FPTRUNC", (f, opcode) => {
    const first = floatType(f);
    const [narrow, wide] = first.bits === 32 ? [first, first.withBits(64)] : [first, first.withBits(32)].sort((a, b) => a.bits - b.bits);
    return withoutNan(f, opcode === "G_FPEXT" ? f.emit(wide, opcode, f.float(narrow)) : f.emit(narrow, opcode, f.float(wide)));
  }],
  ["SITOFP UITOFP FPTOSI FPTOUI FPTOSI_SAT FPTOUI_SAT", (f, opcode) => {
    const real = floatType(f);
    const integer = real.withBits(f.random.pick([1, 8, 13, 32, 33, 64, ...(f.hasLibrary ? [65, 128] : [])]));
    return [opcode.includes("TOFP") ? f.emit(real, opcode, f.value(integer)) : f.emit(integer, opcode, f.float(real))];
  }],
];

export const OPERATIONS = new Map(
  FAMILIES.flatMap(([names, make]) =>
    names.split(" ").map((name) => [`G_${name}`, (f: RandomFunction) => make(f, `G_${name}`)] as const),
  ),
);
