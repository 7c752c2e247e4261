/** What each generic opcode demands of its operands, beyond the type indices that its declaration gives. */
import { NO_TYPE, Op, type Instr, type Operand } from "../../mir/index.js";

/** Says what is wrong with a generic instruction, if anything. */
export function genericFault(instr: Instr): string | undefined {
  const fault = typeIndexFault(instr);
  if (fault || instr.opcode >= Op.FirstTargetOpcode) return fault;
  const demands = (byOpcode[instr.opcode] ??= DEMANDS.filter(({ names }) => names.test(instr.desc.name)));
  for (let i = 0; i < demands.length; i++) if (!demands[i].holds(instr)) return demands[i].needs;
  return undefined;
}

function typeIndexFault(instr: Instr): string | undefined {
  const { desc } = instr;
  if (desc.row.defs < 0) return undefined;
  for (let i = 0; i < desc.typeIndices.length; i++) {
    const typeIndex = desc.typeIndices[i];
    if (typeIndex < 0) continue;
    const { type } = instr.reg(i);
    if (type === NO_TYPE) return `operand ${i} has no type`;
    const first = desc.typeOperands[typeIndex];
    if (first !== i && type !== instr.reg(first).type) {
      return `operand ${i} is ${type.text}, but must have the type of operand ${first}, ${instr.reg(first).type.text}`;
    }
  }
  return undefined;
}

interface Demand {
  readonly names: RegExp;
  readonly holds: (instr: Instr) => boolean;
  readonly needs: string;
}

/** In order: each may rely on those before it. */
const DEMANDS: Demand[] = [];
const byOpcode = new Array<Demand[] | undefined>(Op.FirstTargetOpcode).fill(undefined);

/** `names` matches the opcodes, without their `G_`. */
function demand(names: RegExp, needs: string, holds: Demand["holds"]): void {
  DEMANDS.push({ names: new RegExp(`^G_(?:${names.source})$`), needs, holds });
}

const isPowerOfTwo = (value: bigint): boolean => (value & (value - 1n)) === 0n;
const holdsPointers = (instr: Instr, typeIndex: number): boolean => instr.typeAt(typeIndex).element.isPointer;

// Constants and symbols
demand(/F?CONSTANT/, "it needs a scalar result and a literal", (i) => i.ops[1].kind === "imm" && !i.typeAt(0).isVector);
for (const [names, what, ...kinds] of [
  [/GLOBAL_VALUE/, "a global", "global", "external"],
  [/FRAME_INDEX/, "a frame object", "frame"],
  [/CONSTANT_POOL/, "a constant", "constantPool"],
  [/JUMP_TABLE|BRJT/, "a jump table", "jumpTable"],
  [/BLOCK_ADDR/, "a block's address", "blockAddress"],
] as const) {
  const isRight = (op: Operand): boolean => op.kind === "symbol" && kinds.some((kind) => kind === op.value.kind);
  demand(names, `it needs a symbol for ${what}`, (i) => isRight(i.ops[1]));
}
demand(
  /GLOBAL_VALUE|FRAME_INDEX|CONSTANT_POOL|JUMP_TABLE|BLOCK_ADDR|BRJT|BRINDIRECT|DYN_STACKALLOC|STACK\w+|VASTART|PREFETCH|BZERO/,
  "operand 0 must be a pointer",
  (i) => i.typeAt(0).isPointer,
);
demand(
  /MEM(CPY|MOVE|SET)|BZERO|FENCE|UBSANTRAP|PREFETCH|VAARG|ASSERT_ALIGN|\w+FIX(SAT)?/,
  "the operands after its registers must be immediates",
  (i) => i.desc.typeIndices.every((typeIndex, at) => typeIndex >= 0 || i.ops[at].kind === "imm"),
);

// Casts and arithmetic
demand(
  /(ANY|Z|S|FP)EXT|(FP)?TRUNC|TRUNC_\w+|FPTO\w+|.ITOFP|PTRTOINT|INTTOPTR|CT(LZ|TZ|POP)\w*|.CMP|SHL|.SHR|ROT.|FSH.|PTR_ADD|.(ADD|SUB)[OE]|.MULO|IS_FPCLASS/,
  "both types must have the same number of lanes",
  (i) => i.typeAt(0).lanes === i.typeAt(1).lanes,
);
demand(/(ANY|Z|S|FP)EXT|(FP)?TRUNC/, "neither type can be empty", (i) => i.typeAt(0).bits > 0 && i.typeAt(1).bits > 0);
demand(/(ANY|Z|S|FP)EXT/, "the result must be wider", (i) => i.typeAt(0).bits > i.typeAt(1).bits);
demand(/(FP)?TRUNC/, "the result must be narrower", (i) => i.typeAt(0).bits < i.typeAt(1).bits);
demand(/BITCAST/, "both types must have the same size", (i) => i.typeAt(0).size === i.typeAt(1).size);
demand(
  /INTTOPTR|PTR_ADD|PTRMASK/,
  "it needs a pointer as its result, and an integer",
  (i) => holdsPointers(i, 0) && !holdsPointers(i, 1),
);
demand(/PTRTOINT/, "it makes an integer of a pointer", (i) => !holdsPointers(i, 0) && holdsPointers(i, 1));
demand(
  /SEXT_INREG|ASSERT_.EXT/,
  "the width must lie within the type",
  (i) => i.imm(2) > 0n && i.imm(2) <= i.typeAt(0).bits,
);
demand(/ICMP/, "it needs an intpred", (i) => i.ops[1].kind === "intpred");
demand(/FCMP/, "it needs a floatpred", (i) => i.ops[1].kind === "floatpred");
demand(/[SU]CMP/, "its result needs at least two bits", (i) => i.typeAt(0).bits > 1);
demand(/BSWAP/, "it needs an even number of bytes", (i) => i.typeAt(0).bits % 16 === 0);
demand(/IS_FPCLASS/, "its mask has ten bits", (i) => i.imm(2) >> 10n === 0n);
demand(
  /SELECT/,
  "its condition needs one lane, or as many as its result",
  (i) => !i.typeAt(1).isVector || i.typeAt(0).lanes === i.typeAt(1).lanes,
);

// Memory
demand(/([SZ]EXT)?LOAD|STORE|ATOMIC\w+/, "it needs a memory operand, and only one", (i) => i.memory.length === 1);
demand(
  /([SZ]EXT)?LOAD|STORE|ATOMICRMW\w+|ATOMIC_CMPXCHG|MEMCPY\w*|MEMMOVE/,
  "the address must be a pointer",
  (i) => i.typeAt(1).isPointer,
);
demand(/MEM\w+/, "the destination must be a pointer", (i) => i.typeAt(0).isPointer);
demand(/([SZ]EXT)?LOAD/, "its memory operand must be a load", (i) => i.memory[0].words.includes("load"));
demand(/STORE/, "its memory operand must be a store", (i) => i.memory[0].words.includes("store"));
demand(/([SZ]EXT)?LOAD|STORE/, "the access must have a size", (i) => i.memory[0].bits > 0);
demand(/LOAD|STORE/, "the access is wider than the value", (i) => i.memory[0].bits <= ((i.typeAt(0).size + 7) & ~7));
demand(/[SZ]EXTLOAD/, "the access must be narrower than the value", (i) => i.memory[0].bits < i.typeAt(0).size);
demand(
  /([SZ]EXT)?LOAD|STORE/,
  "the access must have the same number of bits for each lane",
  (i) => i.memory[0].bits % i.typeAt(0).lanes === 0,
);
demand(/DYN_STACKALLOC/, "the alignment must be a power of two", (i) => isPowerOfTwo(i.imm(2)));

// Parts and lanes
function areEqualParts(instr: Instr, from: number, to: number, whole: number): boolean {
  if (to - from < 2 || whole >= instr.ops.length) return false;
  const { type } = instr.reg(from);
  for (let i = from; i < to; i++) if (instr.reg(i).type !== type) return false;
  return type.size * (to - from) === instr.reg(whole).type.size;
}

const EQUAL_PARTS = "it needs at least two parts, of one type, that add up to the whole";

demand(/MERGE_VALUES|BUILD_VECTOR|CONCAT_VECTORS/, EQUAL_PARTS, (i) => areEqualParts(i, 1, i.numExplicit, 0));
demand(/UNMERGE_VALUES/, EQUAL_PARTS, (i) => areEqualParts(i, 0, i.numDefs, i.numDefs));
demand(
  /BUILD_VECTOR(_TRUNC)?/,
  "it needs a value for each lane of a vector",
  (i) => i.numExplicit - 1 === i.typeAt(0).lanes,
);
demand(/INSERT_VECTOR_ELT|CONCAT_VECTORS/, "the result must be a vector", (i) => i.typeAt(0).isVector);
demand(/EXTRACT_VECTOR_ELT/, "the source must be a vector", (i) => i.typeAt(1).isVector);
demand(/INSERT_VECTOR_ELT/, "the scalar is narrower than a lane", (i) => i.typeAt(1).bits >= i.typeAt(0).bits);
demand(/SHUFFLE_VECTOR/, "the lanes must have one width", (i) => i.typeAt(0).bits === i.typeAt(1).bits);
demand(
  /EXTRACT_VECTOR_ELT|VECREDUCE_\w+/,
  "the result must be a scalar at least as wide as a lane",
  (i) => !i.typeAt(0).isVector && i.typeAt(0).bits >= i.typeAt(1).bits,
);
demand(/SHUFFLE_VECTOR/, "the mask must name a source lane for each lane of the result", (i) => {
  const mask = i.operand(3, "mask").value;
  return mask.length === i.typeAt(0).lanes && mask.every((lane) => lane < 2 * i.typeAt(1).lanes);
});
demand(
  /EXTRACT/,
  "the part must lie within the whole",
  (i) => i.imm(2) >= 0n && i.imm(2) <= i.typeAt(1).size - i.typeAt(0).size,
);
demand(
  /INSERT/,
  "the part must lie within the whole",
  (i) => i.imm(3) >= 0n && i.imm(3) <= i.typeAt(0).size - i.typeAt(1).size,
);

// Control flow and calls
demand(/BR|BRCOND/, "it must name a block", (i) => i.ops[i.numExplicit - 1].kind === "block");
demand(/BRJT/, "its index must be an integer", (i) => i.typeAt(1).isScalar);
demand(/BRCOND/, "its condition cannot be a vector", (i) => !i.typeAt(0).isVector);
demand(
  /INTRINSIC(_CONVERGENT)?(_W_SIDE_EFFECTS)?/,
  "the first operand after the results must be an intrinsic",
  (i) => i.intrinsic !== null,
);
