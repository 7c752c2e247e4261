// For a machine that runs many lanes in step: which values may differ between lanes, and convergence tokens.

// Tests of a value. Divergence spreads from its sources to their users, to phis where parted lanes meet, and to the
// users outside a loop that lanes leave at different times. With no sources, everything is uniform.
def isUniform : ExprOperator;
def isDivergent : ExprOperator;

// Of an instruction's first operand, which is its result if it has one.
def IsUniform : Where<(isUniform (operandAt 0))>;
def IsDivergent : Where<(isDivergent (operandAt 0))>;

// Settles the results of some instructions, or the direction of some branches, whatever their operands are.
// The first rule that applies decides.
class UniformityRule<bit divergent, list<Instruction> opcodes, list<Intrinsic> intrinsics, list<Predicate> when> {
  bit Divergent = divergent;
  list<Instruction> Opcodes = opcodes;
  list<Intrinsic> Intrinsics = intrinsics;
  list<Predicate> Predicates = when;
}

class SourceOfDivergence<list<Instruction> opcodes = [], list<Intrinsic> intrinsics = [], list<Predicate> when = []>
    : UniformityRule<true, opcodes, intrinsics, when>;
class AlwaysUniform<list<Instruction> opcodes = [], list<Intrinsic> intrinsics = [], list<Predicate> when = []>
    : UniformityRule<false, opcodes, intrinsics, when>;

// A physical register, or a virtual one that already has its bank, is uniform in `shared` and divergent in `perLane`.
class BankUniformity<list<RegisterBank> shared, list<RegisterBank> perLane> {
  list<RegisterBank> Shared = shared;
  list<RegisterBank> PerLane = perLane;
}

// Convergence tokens and their uses are erased at the end of selection, unless a target keeps them in a class.
class KeepConvergenceTokens<RegisterClass registers> { RegisterClass Class = registers; }
