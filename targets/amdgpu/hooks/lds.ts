/**
 * The addresses of LDS variables. llc has given most an `!absolute_symbol`. The others follow those, and all that have
 * no size, which the launch sizes, share one address at the end.
 *
 * Outside a kernel a variable lacks an address only if no kernel reaches the function, as with clang's callable copy of
 * a kernel that has been inlined. Such a function traps, as it does with llc.
 */
import { instructionsOf, Op, PassError, type Builder, type Instr, type MachineFunction } from "tdsel/runtime";
import { layoutOf } from "./type-layout.js";
import { functionCount, functionInfo } from "./wave.js";

export function placeInLds(instr: Instr, builder: Builder): boolean {
  const { base, offset } = instr.operand(1, "symbol").value;
  const address = builder.fn.state(allocate).get(base);
  if (address === undefined) builder.instr(Op.G_TRAP, [], []);
  builder.constant(instr.reg(0), BigInt(address ?? 0) + offset);
  return true;
}

/** The first integer of the metadata of this kind that a variable or a function has. */
export function metadataOf({ module }: MachineFunction, symbol: string, kind: string): number | undefined {
  const id = module.global(symbol)?.text.split(` !${kind} `)[1]?.match(/^!\d+/)?.[0];
  const value = id && /^i\d+ (\d+)/.exec(module.definition(id) ?? "")?.[1];
  return value ? Number(value) : undefined;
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
  const declared = /\b(?:global|constant) (.*)/.exec(fn.module.global(name)?.text.split(" = ")[1] ?? "")?.[1];
  const layout = declared && layoutOf(declared, fn);
  if (!layout) throw new PassError(user, "unknown-variable", `the module's IR does not give the type of ${name}`);
  const align = Number(/, align (\d+)/.exec(declared)?.[1] ?? layout.align);
  if (!Number.isInteger(Math.log2(align)))
    throw new PassError(user, "malformed-mir", `the alignment of ${name} must be a power of two`);
  return { size: layout.size, align };
}
