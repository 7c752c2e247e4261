/** An opcode that the description lacks is passed through. In MIR that is written by hand, it may be a slip. */
import { didYouMean } from "../../../dsl/diagnostics/index.js";
import { instructionsOf, MirError, Property, type MachineFunction } from "../../../runtime/mir/index.js";

/** Those that are near a declared one. A compiler spells its opcodes right, so a function that has IR has none. */
export function misspeltOpcodes(fn: MachineFunction): MirError[] {
  if (fn.module.isDefined(fn.name) || fn.header.is("selected")) return [];
  const undeclared = instructionsOf(fn.blocks).filter((it) => it.has(Property.Undeclared) && !it.has(Property.Generic));
  const firsts = new Map(undeclared.toReversed().map((instr) => [instr.desc.name, instr.line]));
  return [...firsts].toReversed().flatMap(([name, line]) => {
    const near = didYouMean(
      name,
      fn.target.tables.machine.instructions.map((row) => row.name),
    );
    const message = `the description does not declare '${name}', so it is passed through; did you mean '${near}'?`;
    return near ? new MirError("undeclared-opcode", message, line, 0) : [];
  });
}
