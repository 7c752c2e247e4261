/** The intrinsics that allocate, load, store and exchange. */
import { imm, MemOperand, Op, PassError, s1, type Instr, type LLT, type VReg } from "tdsel/runtime";
import { accessFlags, enumerant, orderings, scopes } from "../tables.js";
import * as types from "../types/type.js";
import { translateComposite } from "./aggregates.js";
import { constantIn, type Recovery } from "./recovery.js";

/** The other bits of memory semantics say which memory is meant. */
const ORDERING_BITS = 0x1e;

/** llc passes an alignment in eight bits, so zero stands for one of 256 or more. */
function alignmentAt(instr: Instr, index: number): number {
  return Number(BigInt.asUintN(8, instr.imm(index))) || 256;
}

export function translateAlloca(recovery: Recovery, instr: Instr): void {
  const [result, align] = [instr.reg(0), alignmentAt(instr, 2)];
  const type = recovery.typeOf(result, instr);
  if (type.kind !== "pointer" || type.space !== 0)
    throw new PassError(instr, "unsupported-type", "an alloca must be in address space 0");
  recovery.replace(instr, "OpVariable", [imm(enumerant("StorageClass", "Function").Value)]);
  recovery.settle(instr, recovery.source.pointerToStorage(type.pointee, 0));
  const decoration = [result, imm(enumerant("Decoration", "Alignment").Value), imm(align)];
  recovery.builder.after(instr).instr("OpDecorate", [], decoration);
}

function accessOf(words: string, type: LLT | null, align: number, address: VReg): MemOperand[] {
  return [new MemOperand({ words, type, align, addressSpace: address.type.addressSpace })];
}

export function translateLoad(recovery: Recovery, instr: Instr, [address]: VReg[]): void {
  translateAccess(recovery, instr, "load", instr.reg(0), address);
}

export function translateStore(recovery: Recovery, instr: Instr, [value, address]: VReg[]): void {
  translateAccess(recovery, instr, "store", value, address);
}

function translateAccess(recovery: Recovery, instr: Instr, kind: string, value: VReg, address: VReg): void {
  const isLoad = kind === "load";
  const [flags, align] = [instr.imm(3), alignmentAt(instr, 4)];
  const words = [...accessFlags.flatMap(({ Word, Mask }) => (flags & BigInt(Mask) ? Word : [])), kind].join(" ");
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

export function translateCompareExchange(recovery: Recovery, instr: Instr, args: VReg[]): void {
  const [address, expected, value] = args;
  const [scope, success, failure] = args.slice(3).map((arg) => Number(constantIn(instr, arg)));
  const ordering = (bits: number): string | undefined =>
    orderings.find(({ Bits }) => Bits === (bits & ORDERING_BITS))?.Name;
  const name = scopes.find(({ Value }) => Value === scope)?.SyncScope;
  const words = ["load store", name && `syncscope("${name}")`, ordering(success), ordering(failure)];
  const builder = recovery.builder.before(instr);
  const old = builder.newReg(value.type);
  const exchange = builder.instr(Op.G_ATOMIC_CMPXCHG, [old], [address, expected, value]);
  exchange.memory = accessOf(words.filter(Boolean).join(" "), value.type, value.type.size / 8, address);
  translateComposite(recovery, instr, [old, builder.icmp("eq", old, expected, s1)]);
}
