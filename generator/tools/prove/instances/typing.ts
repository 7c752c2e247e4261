/**
 * Gives types to a tree. Each type that a rule names is tried. Where it allows any, one of a stated set is taken as the
 * base, and the other types are the first of its relatives with which the rule applies.
 */
import { scalar, vector, type LLT } from "../../../../runtime/mir/index.js";
import { inapplicable } from "../semantics/obstacles.js";
import { bitsFor } from "../terms/counts.js";
import type { Draft, TypeCell } from "./drafts.js";
import type { Situation } from "../situation/situation.js";

const COMMON_TYPES = ["s8", "s7", "s32", "s64", "<2 x s8>"];
const RARE_TYPES = [
  "s1",
  "s16",
  "s24",
  "s128",
  "<2 x s16>",
  "<2 x s32>",
  "<3 x s32>",
  "<4 x s32>",
  "<2 x s64>",
  "<8 x s1>",
];
/** At this base the relatives are also tried from the other end. */
const TWICE = "s32";
const ADDRESS_SPACES = [0, 1, 2, 3, 4, 5, 6, 7];
/** Opcodes whose operands are pointers only where their declarations say so, or hardly ever. */
const COMPUTES = /^G_(PTR_ADD|ADD|SUB|MUL|AND|X?OR|SHL|[LA]SHR|(ANY|[SZ])EXT|TRUNC|MERGE_VALUES)$/;

function relativesOf(base: LLT, isTruth: boolean, parts: number): LLT[] {
  const { bits, lanes, element } = base;
  const widths = isTruth
    ? [1, bits, Math.ceil(bits / 2), bits * 2]
    : [bits, Math.ceil(bits / 2), bits * 2, 1, 8, 32, 64];
  const reshaped = [element, vector(lanes * parts, element), scalar(base.size * parts), scalar(base.size), scalar(1)];
  const split = lanes % parts === 0 ? vector(lanes / parts, element) : scalar(Math.ceil(base.size / parts));
  const alike = widths.map((width) => base.withBits(width));
  return [...new Set([...alike, ...(isTruth ? [scalar(1)] : [split, ...reshaped])])];
}

/** `bases` are types to try instead of the usual ones, each with all its relatives. */
export function assignTypes(situation: Situation, nodes: readonly Draft[], bases?: readonly string[]): void {
  const { choices, subtarget, surroundings } = situation;
  const registers = new Map(
    nodes.map((node) => [node, node.cells.filter(({ self }) => self.role === "register").map(({ type }) => type.self)]),
  );
  const registersOf = (node: Draft): TypeCell[] => registers.get(node) ?? [];
  const rank = (cell: TypeCell): number => (cell.shapes ? 0 : cell.isTruth ? 3 : cell.isPointer ? 2 : 1);
  const cells = [...new Set(nodes.toReversed().flatMap(registersOf))].sort((a, b) => rank(a) - rank(b));
  const parts = Math.max(
    2,
    ...nodes.map((node) => (/MERGE|BUILD_V|CONCAT/.test(node.opcode) ? node.cells.length - 1 : 0)),
  );
  const pointers = (): LLT[] => ADDRESS_SPACES.map((space) => situation.pointerType(space));
  const pointerOf = (shape: LLT): LLT[] =>
    pointers().flatMap((pointer) => (pointer.bits === shape.bits ? [vector(shape.lanes, pointer)] : []));
  const asksForPointers = situation.interests.pointers;

  let base: LLT | undefined;
  let isReversed = false;
  for (const cell of cells) {
    let shape: LLT;
    if (cell.shapes) {
      shape = choices.each(cell.shapes.flatMap((text) => subtarget.findType(text) ?? []));
    } else if (cell.isPointer) {
      shape = choices.each([...new Set(pointers().map((pointer) => pointer.shape))]);
    } else if (base) {
      const relatives = relativesOf(base, cell.isTruth, parts);
      shape = bases
        ? choices.each(relatives)
        : choices.some(isReversed ? [...relatives.slice(1), relatives[0]] : relatives);
    } else {
      const named = cells.flatMap(({ type }) => (type?.isVector ? [type.shape.text] : []));
      const usual = new Set([...(surroundings.strategy.triesRareTypes ? RARE_TYPES : COMMON_TYPES), ...named]);
      const texts = cell.isTruth ? ["s1", TWICE] : (bases ?? [...usual]);
      base = shape = subtarget.type(choices.each(texts));
      isReversed = !bases && shape.text === TWICE && choices.each([false, true]);
    }
    const mayPoint =
      asksForPointers &&
      (surroundings.strategy.triesRareTypes ||
        !nodes.some((node) => COMPUTES.test(node.opcode) && registersOf(node).includes(cell)));
    cell.type = choices.some(cell.isPointer ? pointerOf(shape) : [shape, ...(mayPoint ? pointerOf(shape) : [])]);
    for (const node of nodes) {
      const types = registersOf(node);
      if (
        types.includes(cell) &&
        types.every(({ type }) => type) &&
        !isSensible(
          node.opcode,
          types.map(({ type }) => type ?? shape),
        )
      ) {
        inapplicable();
      }
    }
  }
}

/** What MIR's verifier leaves unsaid or says too late. `types` are those of the registers, the results first. */
function isSensible(opcode: string, types: readonly LLT[]): boolean {
  const [result, first] = types;
  const last = types[types.length - 1];
  if (/^G_(ANY|[SZ]|FP)EXT$/.test(opcode)) return result.bits > first.bits && result.lanes === first.lanes;
  if (/^G_(FP)?TRUNC/.test(opcode)) return result.bits < first.bits && result.lanes === first.lanes;
  if (/^G_(SHL|[LA]SHR|ROT[LR]|FSH[LR]|[US]SHLSAT|[US]BFX)$/.test(opcode)) {
    return last.lanes === result.lanes && (last.bits >= bitsFor(result.bits) || last === result);
  }
  if (/^G_CT/.test(opcode)) return result.lanes === first.lanes && result.bits >= bitsFor(first.bits);
  if (/^G_[US]CMP$/.test(opcode)) return result.lanes === first.lanes && result.bits > 1;
  if (/^G_(PTR_ADD|PTRMASK)$/.test(opcode)) return last === result.shape;
  if (opcode === "G_BUILD_VECTOR") return result.isVector && first === result.element;
  if (opcode === "G_BUILD_VECTOR_TRUNC")
    return result.lanes === types.length - 1 && first.isScalar && first.bits > result.bits;
  if (opcode === "G_SPLAT_VECTOR") return result.isVector && first === result.element;
  if (opcode === "G_MERGE_VALUES") return !result.isVector && !first.isVector;
  if (opcode === "G_CONCAT_VECTORS") return first.isVector && first.element === result.element;
  if (opcode === "G_UNMERGE_VALUES") return last.isVector ? result.element === last.element : !result.isVector;
  if (opcode === "G_BITCAST") return result !== first;
  if (opcode.endsWith("SUBVECTOR") && (!result.isVector || result === last)) return false;
  if (opcode === "G_SHUFFLE_VECTOR" || opcode.endsWith("SUBVECTOR"))
    return last.isVector && result.element === last.element;
  if (opcode === "G_EXTRACT_VECTOR_ELT")
    return first.isVector && !result.isVector && result.bits >= first.bits && isIndex(last);
  if (opcode === "G_INSERT_VECTOR_ELT") return !types[2].isVector && types[2].bits >= result.bits && isIndex(last);
  if (opcode.startsWith("G_VECREDUCE")) return last.isVector && result === last.element;
  if (/^G_(EXTRACT|INSERT)$/.test(opcode))
    return opcode === "G_INSERT" ? last.size < result.size : result.size < first.size;
  if (opcode === "G_MEMSET" && first !== scalar(8)) return false;
  if (/^G_(BRCOND|ATOMIC|MEM|BZERO)/.test(opcode)) return types.every(({ isVector }) => !isVector);
  if (/^G_(LOAD|STORE|[SZ]EXTLOAD|INTRINSIC(_CONV|_W_|$)|SELECT)/.test(opcode)) return true;
  return types.every(({ lanes }) => lanes === result.lanes);
}

function isIndex(type: LLT): boolean {
  return type.isScalar && type.bits >= 8;
}
