/** Follows physical registers down a block: none is read after a dead result has overwritten its value. */
import { physicalReads, physicalWrites, touches } from "../../analysis/physical-registers.js";
import { Property, RegFlag, type Block, type Instr, type Registers } from "../../mir/index.js";

interface LostValue {
  readonly name: string;
  readonly overwriter: Instr;
  readonly reader: Instr;
}

export function findLostValue(block: Block, registers: Registers): LostValue | undefined {
  // For each unit that has had a value: what has overwritten it, if anything. A mode or a status has never had one.
  const units = new Map<string, Instr | null>();
  for (const name of block.liveIns) for (const unit of registers.unitsOf(name.slice(1))) units.set(unit, null);
  for (let instr = block.first; instr !== null; instr = instr.next) {
    if (instr.has(Property.Debug)) continue;
    const [reads, writes] = [physicalReads(instr), physicalWrites(instr)];
    for (const { value: name } of reads) {
      const overwriter = registers
        .unitsOf(name)
        .map((unit) => units.get(unit))
        .find(Boolean);
      if (overwriter) return { name, overwriter, reader: instr };
    }
    // llc calls a stack pointer dead where it is adjusted.
    const kept = [...reads, ...writes.filter(({ flags }) => !(flags & RegFlag.Dead))];
    for (const { value, flags } of writes) {
      for (const unit of registers.unitsOf(value)) {
        if (!(flags & RegFlag.Dead)) units.set(unit, null);
        else if (units.has(unit) && !touches(registers, kept, value)) units.set(unit, instr);
      }
    }
  }
  return undefined;
}
