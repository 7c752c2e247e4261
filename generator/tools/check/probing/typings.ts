/**
 * The types with which each generic opcode comes out of LLVM IR: a truth has one bit, a shift's amount has the type of
 * its value, and so on. Other combinations are checked where the legalizer makes them.
 */
import { s1, s32, s8, scalar, vector, type LLT } from "../../../../runtime/mir/index.js";

const FLOAT_WIDTHS = [16, 32, 64, 80, 128];
const LANE_WIDTHS = [1, 8, 16, 32, 64];

/** The type that stands for the instruction in the matrix, then the type of each index. */
export type Typing = readonly [principal: LLT, types: readonly LLT[]];

const isInteger = (type: LLT): boolean => type.addressSpace < 0;
export const isFloat = (type: LLT): boolean => isInteger(type) && FLOAT_WIDTHS.includes(type.bits);
const isAny = (): boolean => true;
const isPointer = (type: LLT): boolean => type.isPointer;
const isVector = (type: LLT): boolean => type.isVector && isInteger(type);
const isScalar = (type: LLT): boolean => type.isScalar;
const isAtom = (type: LLT): boolean => type.isScalar && [8, 16, 32, 64, 128].includes(type.bits);
const isCell = (type: LLT): boolean => isAtom(type) || type.isPointer;

interface Context {
  readonly all: readonly LLT[];
  readonly pointers: readonly LLT[];
  readonly pointer: LLT;
  readonly word: LLT;
}

type Form = readonly [
  opcodes: RegExp,
  admits: (type: LLT) => boolean,
  typings: (type: LLT, context: Context) => LLT[][],
];

/** The types of other widths with the same lanes. */
function resized(type: LLT, { all }: Context, admits: (other: LLT) => boolean): LLT[] {
  return (type.isVector ? LANE_WIDTHS.map((bits) => type.withBits(bits)) : all.filter(isScalar)).filter(admits);
}

function halfOf(type: LLT): LLT[] {
  if (type.isVector) return type.lanes % 2 === 0 && type.lanes > 2 ? [type.withLanes(type.lanes / 2)] : [];
  return type.bits % 16 === 0 ? [scalar(type.bits / 2)] : [];
}

const same = (type: LLT): LLT[][] => [[type, type, type]];
const withTruth = (type: LLT): LLT[][] => [[type, type.withBits(1)]];
const toTruth = (type: LLT): LLT[][] => [[type.withBits(1), type]];
const withAddress = (type: LLT, { pointers }: Context): LLT[][] => pointers.map((pointer) => [type, pointer]);

/** The first that names an opcode counts. */
// prettier-ignore
const FORMS: readonly Form[] = [
  [/^(ANY|[SZ])EXT$/, isInteger, (t, c) => resized(t, c, ({ bits }) => bits < t.bits).map((from) => [t, from])],
  [/^TRUNC/, isInteger, (t, c) => resized(t, c, ({ bits }) => bits > t.bits).map((from) => [t, from])],
  [/^FPEXT$/, isFloat, (t, c) => resized(t, c, (from) => isFloat(from) && from.bits < t.bits).map((from) => [t, from])],
  [/FPTRUNC/, isFloat, (t, c) => resized(t, c, (from) => isFloat(from) && from.bits > t.bits).map((from) => [t, from])],
  [/^FPTO[SU]I|L?L(ROUND|RINT)$/, isInteger, (t, c) => resized(t, c, isFloat).map((from) => [t, from])],
  [/^[SU]ITOFP$/, isFloat, (t, c) => resized(t, c, isAny).map((from) => [t, from])],
  [/^BITCAST$/, isInteger, (t, c) => c.all.filter((from) => isInteger(from) && from !== t && from.size === t.size).map((from) => [t, from])],
  [/^PTRTOINT$/, isScalar, withAddress],
  [/^INTTOPTR$/, isPointer, (t, c) => c.all.filter(isScalar).map((from) => [t, from])],
  [/^ADDRSPACE_CAST$/, isPointer, (t, c) => c.pointers.filter((from) => from !== t).map((from) => [t, from])],
  [/^(PTR_ADD|PTRMASK|BRJT|DYN_STACKALLOC)$/, isPointer, (t) => [[t, t.shape]]],
  [/^(FRAME_INDEX|GLOBAL_VALUE|BLOCK_ADDR|JUMP_TABLE|CONSTANT_POOL|BRINDIRECT|STACK|PREFETCH|VASTART|ASSERT_ALIGN)/, isPointer, same],
  [/^(IMPLICIT_DEF|PHI|FREEZE)$/, isAny, same],
  [/^ASSERT_/, (t) => t.isScalar && [32, 64].includes(t.bits), (t, c) => (t.size <= c.word.size ? same(t) : [])],
  [/^CONSTANT$/, (t) => !t.isVector, same],
  [/^FCONSTANT$/, (t) => isFloat(t) && !t.isVector, same],
  [/^ICMP$/, isAny, toTruth],
  [/^(FCMP|IS_FPCLASS)$/, isFloat, toTruth],
  [/^[SU]CMP$/, isInteger, (t) => [[t.withBits(8), t]]],
  [/^SELECT$/, isAny, (t) => [[t, s1], ...(t.isVector ? withTruth(t) : [])]],
  [/^BRCOND$/, (t) => t === s1, same],
  [/^[SU](ADD|SUB|MUL)[OE]$/, isInteger, withTruth],
  // A division that no instruction or routine does becomes thousands of instructions.
  [/^[SU](DIV|REM|DIVREM)$/, (t) => isInteger(t) && t.bits !== 96, same],
  [/^BSWAP$/, (t) => isInteger(t) && t.bits % 16 === 0, same],
  [/^(LOAD|STORE)$/, isAny, withAddress],
  [/^[SZ]EXTLOAD$/, isScalar, withAddress],
  [/^ATOMIC_CMPXCHG_WITH/, isCell, (t, c) => c.pointers.map((pointer) => [t, s1, pointer])],
  [/^(ATOMIC_CMPXCHG|ATOMICRMW_XCHG)$/, isCell, withAddress],
  [/^ATOMICRMW_F/, (t) => isAtom(t) && isFloat(t), withAddress],
  [/^ATOMICRMW/, isAtom, withAddress],
  [/^MEMSET$/, isPointer, (t) => [[t, s8, t.shape]]],
  [/^BZERO$/, isPointer, (t) => [[t, t.shape]]],
  [/^MEM/, isPointer, (t) => [[t, t, t.shape]]],
  [/^VAARG$/, isCell, (t, c) => [[t, c.pointer]]],
  [/^(BUILD_VECTOR|SPLAT_VECTOR)$/, isVector, (t) => [[t, t.element]]],
  [/^BUILD_VECTOR_TRUNC$/, isVector, (t) => [[t, scalar(2 * t.bits)]]],
  [/^MERGE_VALUES$/, isScalar, (t) => halfOf(t).map((part) => [t, part])],
  [/^INSERT$/, isScalar, (t) => halfOf(t).map((part) => [t, part])],
  [/^EXTRACT$/, isScalar, (t) => halfOf(t).map((part) => [part, t])],
  [/^(CONCAT_VECTORS|INSERT_SUBVECTOR)$/, isVector, (t) => halfOf(t).map((part) => [t, part])],
  [/^EXTRACT_SUBVECTOR$/, isVector, (t) => halfOf(t).map((part) => [part, t])],
  [/^UNMERGE_VALUES$/, isInteger, (t) => [...halfOf(t), ...(t.isVector ? [t.element] : [])].map((part) => [part, t])],
  [/^INSERT_VECTOR_ELT$/, isVector, (t, c) => [[t, t.element, c.word]]],
  [/^EXTRACT_VECTOR_ELT$/, isVector, (t, c) => [[t.element, t, c.word]]],
  [/^SHUFFLE_VECTOR$/, isVector, (t) => [[t, t], [vector(2 * t.lanes, t.element), t]]],
  [/^VECTOR_COMPRESS$/, isVector, withTruth],
  [/^VECREDUCE_SEQ/, (t) => isVector(t) && isFloat(t), (t) => [[t.element, t.element, t]]],
  [/^VECREDUCE_F/, (t) => isVector(t) && isFloat(t), (t) => [[t.element, t]]],
  [/^VECREDUCE/, isVector, (t) => [[t.element, t]]],
  [/(FPOWI|FLDEXP|FFREXP)$/, isFloat, (t) => [[t, t.withBits(32)]]],
  [/^(GET|SET)_/, (t) => t === s32, same],
  [/^(READ|WRITE|VSCALE)/, isAtom, same],
  [/^FSH[LR]$/, isInteger, same],
  [/^(F|STRICT_|INTRINSIC_)/, isFloat, same],
  [/^/, isInteger, same],
];

/** For one of the opcodes that every target shares. */
export function typingsOf(opcode: string, all: readonly LLT[]): Typing[] {
  const pointers = all.filter(isPointer);
  const context = { all, pointers, pointer: pointers[0], word: pointers[0].shape };
  const [, admits, typings] = FORMS.find(([opcodes]) => opcodes.test(opcode.slice("G_".length))) as Form;
  return all.filter(admits).flatMap((type) => typings(type, context).map((types): Typing => [type, types]));
}
