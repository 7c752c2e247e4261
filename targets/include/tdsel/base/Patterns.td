// Selection patterns and the things that stand in them.

def node;
def set;
def srcvalue;

class SDPatternOperator;

class SDTypeConstraint<int operand> { int OperandNum = operand; }
class SDTCisInt<int operand> : SDTypeConstraint<operand>;
class SDTCisFP<int operand> : SDTypeConstraint<operand>;
class SDTCisVec<int operand> : SDTypeConstraint<operand>;
class SDTCisPtrTy<int operand> : SDTypeConstraint<operand>;
class SDTCisVT<int operand, ValueType type> : SDTypeConstraint<operand> { ValueType VT = type; }
class SDTCisSameAs<int operand, int other> : SDTypeConstraint<operand> { int OtherOperandNum = other; }
class SDTCisSameSizeAs<int operand, int other> : SDTypeConstraint<operand> { int OtherOperandNum = other; }
class SDTCisSameNumEltsAs<int operand, int other> : SDTypeConstraint<operand> { int OtherOperandNum = other; }
class SDTCisOpSmallerThanOp<int operand, int big> : SDTypeConstraint<operand> { int BigOperandNum = big; }
class SDTCisEltOfVec<int operand, int vector> : SDTypeConstraint<operand> { int OtherOpNum = vector; }

// The constraints count the results first. -1 operands means any number.
class SDTypeProfile<int results, int operands, list<SDTypeConstraint> constraints> {
  int NumResults = results;
  int NumOperands = operands;
  list<SDTypeConstraint> Constraints = constraints;
}

class SDNode<string opcode, SDTypeProfile profile> : SDPatternOperator {
  string Opcode = opcode;
  SDTypeProfile TypeProfile = profile;
}

// The generic opcode that a node matches.
class GINodeEquiv<Instruction opcode, SDNode equivalent> {
  Instruction I = opcode;
  SDNode Node = equivalent;
  bit CheckMMOIsNonAtomic = false;
  bit CheckMMOIsAtomic = false;
}

class CondCode<string float = "", string integer = ""> {
  string FCmpPredicate = float;
  string ICmpPredicate = integer;
}

// Makes a result's operand from a matched one, by the hook that has this record's name. `ImmFormula` does so as data.
class SDNodeXForm<SDNode from, code function = [{}]> {
  SDNode Opcode = from;
  code XFormFunction = function;
}

// Matches an operand by the hook `function`, which yields `count` operands. `OperandForms` does so as data.
class ComplexPattern<ValueType type, int count, string function> {
  ValueType Ty = type;
  int NumOperands = count;
  string SelectFunc = function;
  int Complexity = -1;  // by default 3 for each operand
}

// Named alternatives for a part of a pattern. Code is never run: it stands for a hook that has this record's name.
class PatFrags<dag operands, list<dag> alternatives, code predicate = [{}]> : SDPatternOperator {
  dag Operands = operands;
  list<dag> Fragments = alternatives;
  code PredicateCode = predicate;
  code ImmediateCode = [{}];
  SDNodeXForm OperandTransform = ?;

  bit HasOneUse = ?;
  bit HasNoUse = ?;
  bit IsNonExtLoad = ?;
  bit IsAnyExtLoad = ?;
  bit IsSignExtLoad = ?;
  bit IsZeroExtLoad = ?;
  bit IsTruncStore = ?;
  ValueType MemoryVT = ?;
  list<int> AddressSpaces = ?;
  int MinAlignment = ?;
}

class PatFrag<dag operands, dag fragment, code predicate = [{}]> : PatFrags<operands, [fragment], predicate>;
class PatLeaf<dag fragment, code predicate = [{}]> : PatFrag<(ops), fragment, predicate>;
class OutPatFrag<dag operands, dag fragment> : PatFrag<operands, fragment>;

// A pattern that holds this is left out.
def null_frag : SDPatternOperator;
def immAllZerosV : SDPatternOperator;
def immAllOnesV : SDPatternOperator;

// The results are built in order, and the last one gives the matched instruction's results.
class Pattern<dag source, list<dag> results> {
  dag PatternToMatch = source;
  list<dag> ResultInstrs = results;
  list<Predicate> Predicates = [];
  int AddedComplexity = 0;
}

class Pat<dag source, dag result> : Pattern<source, [result]>;
