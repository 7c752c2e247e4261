/** The pieces that most printed instructions are made of, each encoded once. */
import type { PhysOperand } from "../mir/operands.js";
import type { InstrDesc } from "../mir/target/instr-desc.js";
import type { RegisterClass } from "../mir/target/registers.js";
import { Phrase } from "./text-buffer.js";

/** MIR may name any number of registers and classes that its target lacks. */
const MOST_NAMES = 4096;

export class Phrases {
  private readonly opcodes: (Phrase | undefined)[] = [];
  private readonly descs: (InstrDesc | undefined)[] = [];
  private readonly classes = new Map<string, Phrase>();
  private readonly physical = new Map<string, { flags: number; phrase: Phrase }[]>();

  opcode(desc: InstrDesc): Phrase {
    const { opcode } = desc;
    if (opcode < this.descs.length && this.descs[opcode] === desc) return this.opcodes[opcode] as Phrase;
    while (this.descs.length <= opcode) this.opcodes[this.descs.push(undefined) - 1] = undefined;
    this.descs[opcode] = desc;
    return (this.opcodes[opcode] = new Phrase(desc.name));
  }

  /** What stands between a sole result and the opcode. */
  afterResult({ name }: RegisterClass): Phrase {
    return this.classes.get(name) ?? kept(this.classes, name, new Phrase(`:${name} = `));
  }

  register(operand: PhysOperand, print: (operand: PhysOperand) => string): Phrase {
    const known = this.physical.get(operand.value) ?? kept(this.physical, operand.value, []);
    for (let i = 0; i < known.length; i++) if (known[i].flags === operand.flags) return known[i].phrase;
    const phrase = new Phrase(print(operand));
    known.push({ flags: operand.flags, phrase });
    return phrase;
  }
}

function kept<Value>(byName: Map<string, Value>, name: string, value: Value): Value {
  if (byName.size === MOST_NAMES) byName.clear();
  byName.set(name, value);
  return value;
}
