/** The values that a wave or a function finds in registers when it starts, as the function's header lists them. */
import { Builder, GIntrinsic, imm, Op, PassError, phys, s32 } from "tdsel/runtime";
import type { Instr, LLT, MachineFunction, VReg } from "tdsel/runtime";
import { lookupPreloaded } from "../generated/lookups.js";
import { metadataOf } from "./lds.js";
import { functionCount, functionInfo, runsUnderGraphicsDriver, runsUnderHsa } from "./wave.js";

const MAX_GROUP_SIZE = 1024;
/** With no operating system, nine words about the grid precede a kernel's arguments. */
const GRID_BYTES = 36;

export function readPreloaded(instr: Instr, builder: Builder): boolean {
  const row = lookupPreloaded(GIntrinsic.of(instr)?.getIntrinsicID() ?? "");
  if (row) builder.copy(instr.reg(0), valueOf(row.Argument, instr, builder));
  return row !== undefined;
}

function valueOf(argument: string, instr: Instr, builder: Builder): VReg {
  const { fn } = builder;
  const { type } = instr.reg(0);
  const isKernel = functionInfo(fn, "isEntryFunction") === "true";
  if (isKernel && argument === "implicitArgPtr") {
    const align = runsUnderHsa({ fn }) ? 8 : 4;
    const explicit = functionCount(fn, "explicitKernArgSize", 0);
    const start = runsUnderHsa({ fn }) || runsUnderGraphicsDriver({ fn }) ? 0 : GRID_BYTES;
    return builder.offset(valueOf("kernargSegmentPtr", instr, builder), start + Math.ceil(explicit / align) * align);
  }
  if (isKernel && argument === "LDSKernelId") {
    return builder.constant(type, metadataOf(fn, `@${JSON.stringify(fn.name)}`, "llvm.amdgcn.lds.kernel.id") ?? 0);
  }
  const [register, mask, offset] = ["reg", "mask", "offset"].map((key) =>
    functionInfo(fn, "argumentInfo", argument, key),
  );
  if (offset !== undefined) throw new PassError(instr, "unsupported-input", `${argument} is passed on the stack`);
  // The header leaves out what is always zero, and what the function's attributes promise not to read.
  if (register === undefined) return builder.constant(type, 0);
  let value = liveIn(fn, register.slice(1), type);
  if (mask !== undefined) {
    const bits = fn.header.integer(mask, `the mask of '${argument}'`, 1);
    const shift = 31 - Math.clz32(bits & -bits);
    value = builder.op(Op.G_LSHR, s32, value, builder.constant(s32, shift));
    value = builder.op(Op.G_AND, s32, value, builder.constant(s32, bits >>> shift));
  }
  return argument.startsWith("workItemID") ? builder.op(Op.G_ASSERT_ZEXT, s32, value, imm(itemIdBits(fn))) : value;
}

function itemIdBits(fn: MachineFunction): number {
  const sizes = fn.module.functionAttribute(fn.name, "amdgpu-flat-work-group-size");
  return Math.max(1, Math.ceil(Math.log2(Number(sizes?.split(",")[1]) || MAX_GROUP_SIZE)));
}

function liveIn(fn: MachineFunction, name: string, type: LLT): VReg {
  const [entry] = fn.blocks;
  if (!entry.liveIns.includes(`$${name}`)) entry.liveIns.push(`$${name}`);
  const known = fn.liveIns.find((other) => other.name === name);
  if (known?.reg?.def && known.reg.type === type) return known.reg;
  if (!known) fn.liveIns.push({ name, reg: null });
  return new Builder(fn).at(entry, entry.first).copy(type, phys(name));
}
