/**
 * The addresses of LDS variables. llc has given most an `!absolute_symbol`. The others follow those, and all that have
 * no size, which the launch sizes, share one address at the end.
 *
 * Outside a kernel a variable lacks an address only if no kernel reaches the function, as with clang's callable copy of
 * a kernel that has been inlined. Such a function traps, as it does with llc.
 */
import { instructionsOf, ir, MirError, Op, PassError } from "tdsel/runtime";
import type { Builder, Instr, MachineFunction } from "tdsel/runtime";
import { functionCount, functionInfo } from "./wave.js";

export function placeInLds(instr: Instr, builder: Builder): boolean {
  const { base, offset } = instr.operand(1, "symbol").value;
  const address = builder.fn.state(allocate).get(base);
  if (address === undefined) builder.instr(Op.G_TRAP, [], []);
  builder.constant(instr.reg(0), BigInt(address ?? 0) + offset);
  return true;
}

/** The first integer of the metadata of this kind that a variable or a function has. */
export function metadataOf(fn: MachineFunction, symbol: string, kind: string): number | undefined {
  return ir.integersIn(fn.state(readerOf).metadata.attachment(symbol, kind) ?? "")[0];
}

function readerOf({ module, subtarget }: MachineFunction): ir.Reader {
  return new ir.Reader(module, (space) => subtarget.pointerType(space).bits);
}

function allocate(fn: MachineFunction): Map<string, number> {
  const addresses = new Map<string, number>();
  const dynamic = new Set<string>();
  const isKernel = functionInfo(fn, "isEntryFunction") === "true";
  let end = functionCount(fn, "ldsSize", 0);
  let dynamicAlign = functionCount(fn, "dynLDSAlign", 1);
  for (const instr of instructionsOf(fn.blocks)) {
    if (instr.opcode !== Op.G_GLOBAL_VALUE || instr.reg(0).type.addressSpace !== 3) continue;
    const { base } = instr.operand(1, "symbol").value;
    if (addresses.has(base)) continue;
    const { size, align } = variableLayout(fn, base, instr);
    const fixed = metadataOf(fn, base, "absolute_symbol");
    if (size === 0) dynamicAlign = Math.max(dynamicAlign, align);
    if (fixed !== undefined) {
      addresses.set(base, fixed);
    } else if (size === 0) {
      dynamic.add(base);
    } else if (isKernel) {
      end = Math.ceil(end / align) * align + size;
      addresses.set(base, end - size);
    }
  }
  if (!isKernel) return addresses;
  end = Math.ceil(end / dynamicAlign) * dynamicAlign;
  for (const name of dynamic) addresses.set(name, end);
  fn.header.setField("machineFunctionInfo", "ldsSize", String(end));
  fn.header.setField("machineFunctionInfo", "dynLDSAlign", String(dynamicAlign));
  return addresses;
}

function variableLayout(fn: MachineFunction, name: string, user: Instr): { size: number; align: number } {
  const reader = fn.state(readerOf);
  try {
    const { type, align } = reader.variable(name);
    return { size: reader.layout.sizeOf(type), align };
  } catch (error) {
    throw error instanceof MirError ? new PassError(user, error.code, error.message) : error;
  }
}
