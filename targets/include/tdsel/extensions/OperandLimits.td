// Limits on the operands of one instruction taken together.

// An instruction's operand that is a register of `registers` or an immediate $imm. One that fails `isInline` is a
// literal. An operand for which a limit leaves no room is first put in a register of `spare`.
class SourceOperand<RegisterClass registers, RegisterClass spare, dag isInline> : RegisterOperand<registers> {
  RegisterClass Spare = spare;
  dag IsInline = isInline;
}

// What a limit counts: the distinct literals, explicit registers of `banks`, and implicit uses among `implicit`.
class OperandResource<list<RegisterBank> banks = [], list<Register> implicit = []> {
  list<RegisterBank> Banks = banks;
  list<Register> Implicit = implicit;
}

// Patterns need not mind a limit: it is applied to whatever they build, and -verify-machineinstrs checks it.
class AtMost<int count, OperandResource resource, list<Instruction> among, list<Predicate> when = []> {
  int Count = count;
  OperandResource Resource = resource;
  list<Instruction> Opcodes = among;
  list<Predicate> Predicates = when;
}
