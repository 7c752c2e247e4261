/**
 * The ABI keeps the words of an `i128`, and on i686 of an `fp128`, together: in registers, or on the stack at a multiple
 * of 16 bytes. llc's translator places each word by itself.
 */
import {
  Builder,
  imm,
  type Instr,
  ir,
  irCallsOf,
  type MachineFunction,
  MemOperand,
  MirError,
  NOT_HANDED_OVER,
  Op,
  type PassHook,
  scalar,
  type VReg,
} from "tdsel/runtime";
import { callSequence, stackStores } from "./call-sequence.js";

const WIDE_BYTES = 16;

/** What the translator has put on the stack, for one call or for the function itself. */
interface Layout {
  /** As the IR lists them. */
  readonly parameters: string;
  /** For each argument of 128 bits in words, their offsets; undefined for a word in a register. */
  readonly wide: readonly (readonly (number | undefined)[])[];
  readonly slots: readonly { readonly offset: number; readonly size: number }[];
}

function countWide(fn: MachineFunction, parameters: string): number {
  const pattern = fn.subtarget.pointerType().bits === 32 ? /(?:^|, )(?:i128|fp128)\b/g : /(?:^|, )i128\b/g;
  return parameters.replaceAll(/\{[^{}]*\}/g, "").match(pattern)?.length ?? 0;
}

/** Gives how far the slot at an offset has to move, or nothing if none has to. */
function paddingFor(fn: MachineFunction, { parameters, wide, slots }: Layout): ((at: number) => number) | undefined {
  const isPlaced = (words: readonly (number | undefined)[]): boolean =>
    words[0] === undefined ? words.at(-1) === undefined : words[0] % WIDE_BYTES === 0;
  const stated = countWide(fn, parameters);
  if (stated === 0 || wide.every(isPlaced)) return undefined;
  // Then arguments would change registers, or need an alignment that MIR does not tell.
  const isSplit = wide.some((words) => words[0] === undefined && !isPlaced(words));
  if (isSplit || stated !== wide.length || slots.some(({ size }) => size >= WIDE_BYTES))
    throw new MirError(NOT_HANDED_OVER, "llc's translator puts an argument of 128 bits in the wrong place");
  const steps: { from: number; padding: number }[] = [];
  for (const [from] of wide) {
    const before = steps.at(-1)?.padding ?? 0;
    if (from !== undefined) steps.push({ from, padding: before + (-(from + before) & (WIDE_BYTES - 1)) });
  }
  return (at) => steps.findLast(({ from }) => from <= at)?.padding ?? 0;
}

function alignIncoming(fn: MachineFunction, parameters: string): void {
  const rows = fn.header.rows("fixedStack");
  const slots = rows.map(({ offset = "0", size = "0" }) => ({ offset: Number(offset), size: Number(size) }));
  const offsetOf = ({ def }: VReg): number | undefined =>
    slots[rows.findIndex(({ id = "0" }) => def?.memory.at(0)?.place === `from %fixed-stack.${Number(id)}`)]?.offset;
  const wide: (number | undefined)[][] = [];
  for (let instr = fn.blocks[0].first; instr && !instr.desc.name.startsWith("ADJCALLSTACK"); instr = instr.next) {
    if (instr.opcode === Op.G_MERGE_VALUES && instr.typeAt(0).size === 128)
      wide.push((instr.ops.slice(1) as VReg[]).map(offsetOf));
  }
  const padding = paddingFor(fn, { parameters, wide, slots });
  if (!padding) return;
  const moved = slots.map(({ offset }, i) => ({ ...rows[i], offset: `${offset + padding(offset)}`, alignment: "4" }));
  fn.header.set("fixedStack", moved);
  for (let instr = fn.blocks[0].first; instr; instr = instr.next) {
    const access = instr.memory.at(0);
    if (access?.place.startsWith("from %fixed-stack.")) instr.memory = [new MemOperand({ ...access, align: 4 })];
  }
}

function alignOutgoing(fn: MachineFunction, call: Instr, parameters: string): void {
  const { setup, passing, destroy } = callSequence(call);
  const stores = stackStores(passing);
  const slots = stores.map(({ memory: [{ offset, bits }] }) => ({ offset, size: Math.ceil(bits / 8) }));
  const offsetOf = (word: VReg): number | undefined => slots[stores.findIndex(({ ops }) => ops[0] === word)]?.offset;
  const wide = passing
    .filter((instr) => instr.opcode === Op.G_UNMERGE_VALUES && instr.typeAt(instr.numDefs) === scalar(128))
    .map((instr) => (instr.ops.slice(0, instr.numDefs) as VReg[]).map(offsetOf));
  const padding = paddingFor(fn, { parameters, wide, slots });
  if (!padding) return;
  for (const store of stores) {
    const [access] = store.memory;
    const more = padding(access.offset);
    fn.setOperand(store, 1, new Builder(fn).before(store).offset(store.reg(1), more));
    store.memory = [new MemOperand({ ...access, offset: access.offset + more, align: 1 })];
  }
  for (const end of [setup, destroy]) if (end) fn.setOperand(end, 0, imm(Number(end.imm(0)) + padding(Infinity)));
}

export const alignWideArguments: PassHook = (fn) => {
  const [, parameters] = ir.splitAtArguments(fn.module.declarationOf(fn.name)?.text ?? "");
  if (parameters.includes("128")) alignIncoming(fn, parameters);
  if (!/(?:i|fp)128 /.test(fn.module.bodyText(fn.name))) return;
  for (const [call, stated] of irCallsOf(fn)) alignOutgoing(fn, call, stated.arguments);
};
