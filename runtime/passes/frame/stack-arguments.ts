/** A tail call's arguments on the stack, which take the place of the function's own. */
import { conventionOf } from "../legalize/frame.js";
import { Builder, instructionsOf, MemOperand, Op, symbol, type Instr, type MachineFunction } from "../../mir/index.js";

interface Slot {
  readonly name: string;
  readonly offset: number;
  readonly size: number;
}

function slotsOf({ header }: MachineFunction): Slot[] {
  return header.rows("fixedStack").map(({ id = "0", offset = "0", size = "0" }) => ({
    name: `%fixed-stack.${header.integer(id, "an id of 'fixedStack'")}`,
    offset: header.integer(offset, "an offset of 'fixedStack'", -Infinity),
    size: header.integer(size, "a size of 'fixedStack'"),
  }));
}

/** How much of the stack the caller has set aside for this function's arguments. */
export function incomingBytes(fn: MachineFunction): number {
  const word = (conventionOf(fn.subtarget)?.wordBits ?? 8) / 8;
  return slotsOf(fn).reduce((end, { offset, size }) => Math.max(end, Math.ceil((offset + size) / word) * word), 0);
}

/** The stores among what passes a call's arguments. Undefined if anything else there touches memory. */
export function stackArgumentsOf(passing: readonly Instr[]): Instr[] | undefined {
  const accesses = passing.filter(({ memory }) => memory.length > 0);
  const isPlain = ({ opcode, memory }: Instr): boolean => opcode === Op.G_STORE && memory[0].place === "into stack";
  return accesses.every(isPlain) ? accesses : undefined;
}

/** Otherwise llc would feel free to load an argument again, after it has been overwritten. */
function makeSlotsMutable(fn: MachineFunction): true {
  const rows = fn.header.rows("fixedStack");
  fn.header.set(
    "fixedStack",
    rows.map((row) => ({ ...row, isImmutable: "false" })),
  );
  for (const instr of instructionsOf(fn.blocks)) {
    const [access] = instr.memory;
    if (access?.place.startsWith("from %fixed-stack.")) instr.memory = [new MemOperand({ ...access, words: "load" })];
  }
  return true;
}

export function passInIncomingSlots(fn: MachineFunction, stores: readonly Instr[]): void {
  for (const store of stores) {
    const [access] = store.memory;
    const [value, size] = [store.reg(0), Math.ceil(access.bits / 8)];
    const slot = slotsOf(fn).find((each) => each.offset === access.offset && each.size === size)?.name;
    const source = value.def?.opcode === Op.G_LOAD ? value.def.memory.at(0) : undefined;
    if (slot && source?.place === `from ${slot}` && source.offset === 0 && source.bits === access.bits) {
      fn.erase(store);
      continue;
    }
    fn.state(makeSlotsMutable);
    const row = { offset: String(access.offset), size: String(size), alignment: "1", isImmutable: "false" };
    const name = slot ?? `%fixed-stack.${fn.header.addRow("fixedStack", row)}`;
    const builder = new Builder(fn).before(store);
    fn.setOperand(store, 1, builder.op(Op.G_FRAME_INDEX, store.reg(1).type, symbol("frame", name)));
    store.memory = [new MemOperand({ ...access, place: `into ${name}`, offset: 0 })];
  }
}
