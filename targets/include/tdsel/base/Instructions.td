// Instructions and their operands.

def outs;
def ins;
def ops;
def variable_ops;
def unknown;
def zero_reg;  // $noreg

class Operand<ValueType type> : DAGOperand {
  ValueType Type = type;
  string OperandType = "";
  dag MIOperandInfo = (ops);  // the parts of an operand that has several, such as an address
}

// A register of this class, or an immediate.
class RegisterOperand<RegisterClass registers> : DAGOperand { RegisterClass RegClass = registers; }

// An operand that a pattern's result may leave out.
class OperandWithDefaultOps<ValueType type, dag defaults> : Operand<type> { dag DefaultOps = defaults; }

foreach type = [i1, i8, i16, i32, i64, f32, f64] in def type#imm : Operand<type>;

// Operands of one generic instruction that have the same index have the same type.
class TypedOperand<string kind> : Operand<untyped> {
  let OperandType = kind;
  bit IsPointer = false;
}

foreach index = 0...5 in {
  def type#index : TypedOperand<"OPERAND_GENERIC_"#index>;
  let IsPointer = true in def ptype#index : TypedOperand<"OPERAND_GENERIC_"#index>;
}
def untyped_imm_0 : TypedOperand<"OPERAND_GENERIC_IMM_0">;

class Instruction {
  string Namespace = "";
  dag OutOperandList = (outs);
  dag InOperandList = (ins);
  list<dag> Pattern = [];
  list<Predicate> Predicates = [];
  int AddedComplexity = 0;
  int CodeSize = 0;  // of a pseudo-instruction: how many instructions it becomes, which `tdsel suggest` weighs
  list<Register> Uses = [];
  list<Register> Defs = [];
  string Constraints = "";  // such as "$dst = $src" or "@earlyclobber $dst"

  bit mayLoad = false;
  bit mayStore = false;
  bit hasSideEffects = false;
  bit mayRaiseFPException = false;
  bit isCommutable = false;
  bit isConvergent = false;
  bit isCall = false;
  bit isReturn = false;
  bit isBranch = false;
  bit isTerminator = false;
  bit isBarrier = false;
  bit isPreISelOpcode = false;
}

// An opcode that has to be selected. A target may declare its own.
class GenericInstruction : Instruction { let isPreISelOpcode = true; }
