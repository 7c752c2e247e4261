/**
 * llc hides operations in `llvm.spv.*` intrinsics to keep their types. Each becomes the generic instruction that it
 * stands for, so that the shared legalizer and combiner apply, or one of GenericOpcodes.td if it handles an aggregate.
 */
import { blockOperand, constantOf, imm, MemOperand, Op, PassError, s1, s32, s64 } from "tdsel/runtime";
import type { Block, Instr, LLT, Operand, VReg } from "tdsel/runtime";
import { enumerant, scopes } from "../tables.js";
import { typeOperand } from "../types/assignment.js";
import * as types from "../types/type.js";
import type { Type } from "../types/type.js";
import { translateElementAddress } from "./addresses.js";
import type { Recovery } from "./recovery.js";

type Translation = (recovery: Recovery, instr: Instr, args: VReg[]) => void;

/** The bits of the flags that `llvm.spv.load` and `llvm.spv.store` carry. */
const ACCESS_FLAGS = { volatile: 4n, "non-temporal": 8n };
/** By the bits of SPIR-V's memory semantics. */
const ORDERINGS: Record<number, string> = { 0: "monotonic", 2: "acquire", 4: "release", 8: "acq_rel", 16: "seq_cst" };

const becomes =
  (opcode: Op | string): Translation =>
  (recovery, instr, args) =>
    recovery.replace(instr, opcode, args);

const copiesFirst: Translation = (recovery, instr, [value]) => recovery.replace(instr, Op.COPY, [value]);

const TRANSLATIONS: ReadonlyMap<string, Translation> = new Map(
  Object.entries<Translation>({
    alloca: translateAlloca,
    "assign.decoration": dropDecorations,
    bitcast: (recovery, instr, [value]) =>
      recovery.replace(instr, value.type === instr.reg(0).type ? Op.COPY : Op.G_BITCAST, [value]),
    cmpxchg: translateCompareExchange,
    "const.composite": translateComposite,
    expect: copiesFirst,
    extractelt: (recovery, instr, args) =>
      (args[0].type.isVector ? becomes(Op.G_EXTRACT_VECTOR_ELT) : copiesFirst)(recovery, instr, args),
    extractv: translateExtract,
    gep: translateElementAddress,
    insertelt: (recovery, instr, args) =>
      args[0].type.isVector
        ? recovery.replace(instr, Op.G_INSERT_VECTOR_ELT, args)
        : copiesFirst(recovery, instr, [args[1]]),
    insertv: translateInsert,
    load: (recovery, instr, [address]) => translateAccess(recovery, instr, "load", instr.reg(0), address),
    ptrcast: copiesFirst,
    store: (recovery, instr, [value, address]) => translateAccess(recovery, instr, "store", value, address),
    switch: translateSwitch,
    "track.constant": translateTrackedConstant,
    undef: becomes(Op.G_IMPLICIT_DEF),
    unreachable: becomes("OpUnreachable"),
  }).map(([name, translation]) => [`llvm.spv.${name}`, translation]),
);

/** Any other intrinsic is left to the patterns. */
export function translateIntrinsic(recovery: Recovery, instr: Instr): void {
  const args = instr.ops.slice(instr.numDefs).filter((op) => op.kind === "vreg");
  const name = instr.intrinsic ?? "";
  if (args.length === 0 && TRANSLATIONS.has(name) && !/alloca|composite|undef|unreachable/.test(name))
    throw new PassError(instr, "bad-operand", `${name} needs operands`);
  TRANSLATIONS.get(name)?.(recovery, instr, args);
}

/** llc decorates the saturating conversions, whose opcodes say as much. A rule could not keep any other decoration. */
function dropDecorations({ fn, source }: Recovery, instr: Instr, [{ def }]: VReg[]): void {
  const saturates = def?.opcode === Op.G_FPTOSI_SAT || def?.opcode === Op.G_FPTOUI_SAT;
  const decorations = source.children(source.node(instr.operand(2, "text").value));
  if (!saturates || decorations.join() !== `i32 ${enumerant("Decoration", "SaturatedConversion").Value}`)
    throw new PassError(instr, "unsupported-instruction", "!spirv.Decorations on an instruction is not supported");
  fn.erase(instr);
}

/** llc passes an alignment in eight bits, so zero stands for one of 256 or more. */
function alignmentAt(instr: Instr, index: number): number {
  return Number(BigInt.asUintN(8, instr.imm(index))) || 256;
}

function translateAlloca(recovery: Recovery, instr: Instr): void {
  const [result, align] = [instr.reg(0), alignmentAt(instr, 2)];
  const type = recovery.typeOf(result, instr);
  if (type.kind !== "pointer" || type.space !== 0)
    throw new PassError(instr, "unsupported-type", "an alloca must be in address space 0");
  recovery.replace(instr, "OpVariable", [imm(enumerant("StorageClass", "Function").Value)]);
  recovery.settle(instr, recovery.source.layout.pointerToStorage(type.pointee, 0));
  const decoration = [result, imm(enumerant("Decoration", "Alignment").Value), imm(align)];
  recovery.builder.after(instr).instr("OpDecorate", [], decoration);
}

/** With no parts it is zero. */
function translateComposite(recovery: Recovery, instr: Instr, parts: VReg[]): void {
  const result = instr.reg(0);
  const type = recovery.typeOf(result, instr);
  if (types.isOpaque(type)) {
    const pinned = parts.map((part, index) => recovery.pin(part, memberAt(instr, type, [index]), instr));
    recovery.replace(instr, "G_SPV_COMPOSITE", [typeOperand(type), ...pinned]);
    return recovery.settle(instr, type);
  }
  const builder = recovery.builder.before(instr);
  const { element, lanes } = result.type;
  const isFloat = types.laneOf(type).kind === "float";
  const zero = (): VReg => (isFloat ? builder.floatConstant(element, 0n) : builder.constant(element, 0));
  const all = parts.length > 0 ? parts : Array<VReg>(lanes).fill(zero());
  recovery.replace(instr, lanes > 1 ? Op.G_BUILD_VECTOR : Op.COPY, all);
}

/** A null event or the like arrives as an undefined value. */
function translateTrackedConstant(recovery: Recovery, instr: Instr, args: VReg[]): void {
  if (recovery.typeOf(instr.reg(0), instr).kind === "handle") translateComposite(recovery, instr, []);
  else copiesFirst(recovery, instr, args);
}

function pathOf(instr: Instr, indices: readonly VReg[]): number[] {
  return indices.map((index) => Number(constantIn(instr, index)));
}

function constantIn(instr: Instr, operand: VReg): bigint {
  const value = constantOf(operand);
  if (value === undefined) throw new PassError(instr, "bad-operand", `%${operand.name} must be a constant`);
  return value;
}

function memberAt(instr: Instr, type: Type, path: readonly number[]): Type {
  return path.reduce((outer, index) => {
    const inner = types.memberOf(outer, index);
    if (!inner) throw new PassError(instr, "type-clash", `${outer.text} has no part ${index}`);
    return inner;
  }, type);
}

function translateExtract(recovery: Recovery, instr: Instr, [whole, ...indices]: VReg[]): void {
  const [type, path] = [recovery.typeOf(whole, instr), pathOf(instr, indices)];
  recovery.replace(instr, "G_SPV_EXTRACT", [recovery.pin(whole, type, instr), ...path.map((index) => imm(index))]);
  recovery.settle(instr, memberAt(instr, type, path));
}

function translateInsert(recovery: Recovery, instr: Instr, [whole, part, ...indices]: VReg[]): void {
  const [type, path] = [recovery.typeOf(instr.reg(0), instr), pathOf(instr, indices)];
  const values = [recovery.pin(whole, type, instr), recovery.pin(part, memberAt(instr, type, path), instr)];
  recovery.replace(instr, "G_SPV_INSERT", [...values, ...path.map((index) => imm(index))]);
  recovery.settle(instr, type);
}

function accessOf(words: string, type: LLT | null, align: number, address: VReg): MemOperand[] {
  return [new MemOperand({ words, type, align, addressSpace: address.type.addressSpace })];
}

function translateAccess(recovery: Recovery, instr: Instr, kind: string, value: VReg, address: VReg): void {
  const isLoad = kind === "load";
  const [flags, align] = [instr.imm(3), alignmentAt(instr, 4)];
  const words = [...Object.entries(ACCESS_FLAGS).flatMap(([word, bit]) => (flags & bit ? word : [])), kind].join(" ");
  const type = recovery.known.get(value);
  const isAggregate = type !== undefined && types.isOpaque(type);
  if (!isAggregate) {
    recovery.replace(instr, isLoad ? Op.G_LOAD : Op.G_STORE, isLoad ? [address] : [value, address]);
  } else if (!types.existsInMemory(type)) {
    throw new PassError(instr, "unsupported-type", `SPIR-V cannot ${kind} ${type.text} as a whole`);
  } else if (isLoad) {
    recovery.replace(instr, "G_SPV_LOAD", [address]);
    recovery.settle(instr, type);
  } else {
    recovery.replace(instr, "G_SPV_STORE", [recovery.pin(value, type, instr), address]);
  }
  instr.memory = accessOf(words, isAggregate ? null : value.type, align, address);
}

function translateCompareExchange(recovery: Recovery, instr: Instr, args: VReg[]): void {
  const [address, expected, value] = args;
  const [scope, success, failure] = pathOf(instr, args.slice(3));
  const name = scopes.find(({ Value }) => Value === scope)?.SyncScope;
  const words = ["load store", name && `syncscope("${name}")`, ORDERINGS[success & 0x1e], ORDERINGS[failure & 0x1e]];
  const builder = recovery.builder.before(instr);
  const old = builder.newReg(value.type);
  const exchange = builder.instr(Op.G_ATOMIC_CMPXCHG, [old], [address, expected, value]);
  exchange.memory = accessOf(words.filter(Boolean).join(" "), value.type, value.type.size / 8, address);
  translateComposite(recovery, instr, [old, builder.icmp("eq", old, expected, s1)]);
}

/** llc follows the intrinsic with an indirect branch, only to state the block's successors. */
function translateSwitch(recovery: Recovery, instr: Instr, [selector, ...rest]: VReg[]): void {
  const { bits } = selector.type;
  if (bits > s64.bits) throw new PassError(instr, "unsupported-type", "SPIR-V cannot switch on more than 64 bits");
  const targets = rest.map((operand, index): Operand =>
    index % 2 === 0 ? blockOperand(blockAt(instr, operand)) : imm(BigInt.asUintN(bits, constantIn(instr, operand))),
  );
  const exists = types.existsInMemory(types.intType(bits));
  const key = exists ? selector : recovery.builder.before(instr).op(Op.G_ZEXT, bits < 32 ? s32 : s64, selector);
  const branch = instr.block?.last;
  if (branch?.opcode !== Op.G_BRINDIRECT) throw new PassError(instr, "bad-operand", "a G_BRINDIRECT must follow");
  recovery.replace(branch, "G_SPV_SWITCH", [key, ...targets]);
  recovery.fn.erase(instr);
}

function blockAt(instr: Instr, address: VReg): Block {
  const symbol = address.def?.opcode === Op.G_BLOCK_ADDR ? address.def.operand(1, "symbol").value.base : "";
  const taken = `ir-block-address-taken ${symbol.slice(symbol.lastIndexOf("%ir-block."), -1)}`;
  const edge = instr.block?.successors.find(
    ({ block: { label } }) => label.includes(`${taken})`) || label.includes(`${taken},`),
  );
  if (!edge) throw new PassError(instr, "bad-operand", `%${address.name} is not the address of a successor`);
  return edge.block;
}
