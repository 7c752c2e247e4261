// What instructions compute, from the ISA's manual and apart from any pattern.

// `effect` is written like a lowering's result, over the names of the instruction's operands.
class Meaning<Instruction instruction, dag effect> {
  Instruction Instr = instruction;
  dag Effect = effect;
}
