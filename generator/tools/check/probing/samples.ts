/** The instructions with which a description is tried: each opcode at each of its types, with telling operands. */
import {
  imm,
  MemOperand,
  named,
  Op,
  ORDERINGS,
  Property,
  s8,
  scalar,
  shuffleMask,
  symbol,
} from "../../../../runtime/mir/index.js";
import type { InstrDesc, LLT, Operand, Subtarget, TargetTables } from "../../../../runtime/mir/index.js";
import { FLOAT_PREDICATES, INT_PREDICATES } from "../../../../runtime/text/plain-operands.js";
import { INTRINSIC_OPCODES, intrinsicName, type Description, type OperandInfo } from "../../../model/index.js";
import { product } from "../../../rules/source-tree.js";
import { expressionsIn, literalOf } from "../implication.js";
import { SOME_BLOCK, value, type Sample, type SampleRegister } from "./sample.js";
import { literalsBeside } from "./settings.js";
import { isFloat, typingsOf, type Typing } from "./typings.js";

const SYMBOLS: Readonly<Record<string, Operand>> = {
  G_FRAME_INDEX: symbol("frame", "%stack.0"),
  G_GLOBAL_VALUE: symbol("global", "@g"),
  G_BLOCK_ADDR: symbol("blockAddress", "blockaddress(@f, %ir-block.0)"),
  G_JUMP_TABLE: symbol("jumpTable", "%jump-table.0"),
  G_BRJT: symbol("jumpTable", "%jump-table.0"),
  G_CONSTANT_POOL: symbol("constantPool", "%const.0"),
};
/** Rules and steps look for a constant in the last register of these. */
export const READS_CONSTANT = /^G_(SHL|[LA]SHR|ROT[LR]|FSH[LR]|.*_VECTOR_ELT|MEM.*|BZERO)$/;
const NO_PATTERN_OF_BITS = 0x5a3c96e1b7d2f485n;

/** The constants on both sides of every bound that a pattern sets. */
export function boundaryValuesOf({ rules }: TargetTables): bigint[] {
  const patterns = Object.entries(rules)
    .filter(([name]) => name === "select" || name.startsWith("forms:"))
    .map(([, { checks }]) => checks);
  const widths = (["fitsSigned", "fitsUnsigned"] as const)
    .flatMap((name) => expressionsIn(patterns, name))
    .flatMap(({ args }) => literalOf(args[1]) ?? []);
  const powers = [...widths, 32n, 64n]
    .filter((bits) => bits > 0n && bits <= 64n)
    .flatMap((bits) => [1n << bits, 1n << (bits - 1n), -1n << (bits - 1n)]);
  const bounds = [0n, ...literalsBeside(patterns, ["valueOf"]), ...powers];
  return [...new Set([...bounds.flatMap((bound) => [bound, bound + 1n, bound - 1n]), NO_PATTERN_OF_BITS])];
}

function accessesOf(opcode: string, types: readonly LLT[]): MemOperand[][] {
  const addressSpace = types.findLast(({ isPointer }) => isPointer)?.addressSpace ?? 0;
  const access = (
    words: string,
    type: LLT,
    align = 2 ** Math.ceil(Math.log2(Math.ceil(type.size / 8))),
  ): MemOperand[] => [new MemOperand({ words, type, align, addressSpace })];
  const [type] = types;
  if (/^G_(MEM|BZERO|VASTART)/.test(opcode))
    return [[...access("store", s8), ...(/^G_MEM(CPY|MOVE)/.test(opcode) ? access("load", s8) : [])]];
  if (opcode.startsWith("G_ATOMIC")) {
    const onFailure = opcode.includes("CMPXCHG") ? " monotonic" : "";
    return ORDERINGS.slice(2).map((ordering) => access(`load store ${ordering}${onFailure}`, type));
  }
  if (!/^G_(\w*LOAD|STORE)$/.test(opcode)) return [[]];
  const verb = opcode === "G_STORE" ? "store" : "load";
  const parts = opcode.includes("EXT") ? [8, 16, 32].filter((bits) => bits < type.size).map(scalar) : [type];
  const canBeAtomic = !opcode.includes("EXT") && !type.isVector && [8, 16, 32, 64].includes(type.size);
  const orderings = canBeAtomic ? ["unordered", "monotonic", verb === "load" ? "acquire" : "release", "seq_cst"] : [];
  return parts.flatMap((part) => [
    access(verb, part),
    ...(part.size > 8 ? [access(verb, part, 1)] : []),
    access(`volatile ${verb}`, part),
    ...orderings.map((ordering) => access(`${verb} ${ordering}`, part)),
  ]);
}

/** `kind` names an overloaded type of an intrinsic, such as `llvm_anyint_ty`. */
function isInstanceOf(type: LLT, kind: string): boolean {
  if (/anyint|anyfloat/.test(kind)) return kind.includes("anyint") ? type.addressSpace < 0 : isFloat(type);
  return kind.includes("anyptr") ? type.isPointer : !kind.includes("anyvector") || type.isVector;
}

export class SampleMaker {
  constructor(
    private readonly description: Description,
    private readonly subtarget: Subtarget,
    private readonly types: readonly LLT[],
    private readonly constants: readonly bigint[],
  ) {}

  /** Each with the type under which the matrix lists it; null if it has none. */
  *all(): Generator<[Sample, LLT | null]> {
    const { target } = this.subtarget;
    for (const { name, properties } of target.tables.machine.instructions) {
      if (!properties?.includes("Generic") || INTRINSIC_OPCODES.includes(name)) continue;
      const desc = target.desc(name);
      for (const [principal, types] of this.typingsOf(desc))
        for (const sample of this.samplesOf(desc, types)) yield [sample, principal];
    }
    yield* this.intrinsics();
  }

  private typingsOf(desc: InstrDesc): readonly (Typing | readonly [null, []])[] {
    if (desc.opcode < Op.FirstTargetOpcode)
      return desc.typeOperands.length > 0 ? typingsOf(desc.name, this.types) : [[null, []]];
    // Of a target's own opcode, only its registers' types can be guessed.
    if ((desc.properties & Property.Variadic) !== 0 || desc.typeIndices.includes(-1)) return [];
    return this.types.map((type) => [type, desc.typeOperands.map(() => type)]);
  }

  private samplesOf(desc: InstrDesc, types: readonly LLT[]): Sample[] {
    const { name, typeIndices, row } = desc;
    const [first, second] = types;
    if (name === "G_PHI") return [{ desc, results: [first], operands: [value(first), SOME_BLOCK], memory: [] }];
    if (name === "G_UNMERGE_VALUES")
      return [
        { desc, results: new Array<LLT>(second.size / first.size).fill(first), operands: [value(second)], memory: [] },
      ];
    if ((desc.properties & Property.Variadic) !== 0 && second) {
      const count = name === "G_BUILD_VECTOR_TRUNC" ? first.lanes : first.size / second.size;
      const constants = name === "G_BUILD_VECTOR" ? [undefined, -1n] : [undefined];
      return constants.map((constant) => ({
        desc,
        results: [first],
        operands: new Array<SampleRegister>(count).fill(value(second, constant)),
        memory: [],
      }));
    }
    const lastRegister = READS_CONSTANT.test(name) ? typeIndices.findLastIndex((index) => index >= 0) : -1;
    const choices = typeIndices.slice(row.defs).map((index, i): (SampleRegister | Operand)[] => {
      if (index < 0) return this.immediatesOf(name, i, types);
      return [undefined, ...(row.defs + i === lastRegister ? this.amountsOf(name, types) : [])].map((amount) =>
        value(types[index], amount),
      );
    });
    const results = typeIndices.slice(0, row.defs).map((index) => types[index]);
    return accessesOf(name, types).flatMap((memory) =>
      (choices.length === 1 ? choices[0].map((only) => [only]) : product(choices)).map((operands) => ({
        desc,
        results,
        operands,
        memory,
      })),
    );
  }

  private amountsOf(opcode: string, [first, second]: readonly LLT[]): bigint[] {
    const last = opcode.endsWith("_ELT")
      ? Math.max(first.lanes, second.lanes) - 1
      : first.isPointer
        ? 13
        : first.bits - 1;
    return [...new Set([Math.min(1, last), Math.min(32, last), last])].map(BigInt);
  }

  private immediatesOf(opcode: string, position: number, [type, second]: readonly LLT[]): Operand[] {
    if (opcode in SYMBOLS) return [SYMBOLS[opcode]];
    const lanes = (pick: (lane: number) => number): Operand =>
      shuffleMask(Array.from({ length: type.lanes }, (_, lane) => pick(lane)));
    switch (opcode) {
      case "G_CONSTANT":
      case "G_FCONSTANT":
        return [...new Set(this.constants.map((bits) => BigInt.asIntN(type.bits, bits)))].map((bits) => imm(bits));
      case "G_ICMP":
        return INT_PREDICATES.map((name) => named("intpred", name));
      case "G_FCMP":
        return FLOAT_PREDICATES.map((name) => named("floatpred", name));
      case "G_SEXT_INREG":
      case "G_ASSERT_SEXT":
      case "G_ASSERT_ZEXT":
        return [...new Set([1, 8, 16, 32, type.bits - 1])]
          .filter((bits) => bits > 0 && bits < type.bits)
          .map((bits) => imm(bits));
      case "G_SHUFFLE_VECTOR":
        return [
          lanes(() => 0),
          lanes((lane) => (3 * lane + 1) % second.lanes),
          lanes((lane) => (5 * lane + 3) % (2 * second.lanes)),
        ];
      case "G_BR":
      case "G_BRCOND":
        return [SOME_BLOCK];
      case "G_FENCE":
        return (position === 0 ? [4, 5, 6, 7] : [0, 1]).map((number) => imm(number));
      default:
        return [imm(/IS_FPCLASS|VAARG|ALIGN|ALLOC/.test(opcode) ? 4 : 0)];
    }
  }

  /** Those that a legality rule or a mapping names, if they take only registers. Overloaded types are all the same. */
  private *intrinsics(): Generator<[Sample, LLT | null]> {
    const { description, subtarget } = this;
    const { legalizer, banks } = subtarget.target.tables;
    const [ruled, mapped] = [legalizer.ruleSets, banks.mappings].map(
      (rows) => new Set(rows.flatMap(({ opcodes }) => opcodes)),
    );
    for (const record of description.records.derivedFrom("Intrinsic")) {
      const name = intrinsicName(record);
      if (!ruled.has(name) && !mapped.has(name)) continue;
      const { opcode, defs, uses, hasMoreUses } = description.signature(record);
      const written = [...record.defs("RetTypes"), ...record.defs("ParamTypes")];
      const overloads = written.filter((type) => type.bit("isAny")).map((type) => type.name);
      const fixed = ({ type }: OperandInfo): LLT | undefined => {
        if (type?.name === "iPTR" && overloads.includes("llvm_anyptr_ty")) return undefined;
        const found =
          type &&
          (type.name === "iPTR" ? subtarget.pointerType() : subtarget.findType(description.valueType(type).text));
        return found?.size ? found : undefined;
      };
      const isOverloaded = ![...defs, ...uses].every(fixed);
      if (hasMoreUses || uses.some(({ role }) => role !== "register") || (isOverloaded && !ruled.has(name))) continue;
      for (const type of isOverloaded ? this.types : this.types.slice(0, 1)) {
        if (!overloads.every((kind) => isInstanceOf(type, kind))) continue;
        const results = defs.map((def) => fixed(def) ?? type);
        const operands = uses.map((use) => value(fixed(use) ?? type));
        const sample = {
          desc: subtarget.target.desc(opcode),
          results,
          operands: [named("intrinsic", name), ...operands],
          memory: [],
        };
        yield [sample, isOverloaded ? type : null];
      }
    }
  }
}
