// Registers, their parts, classes and banks. MIR names each by its record, in lower case.

class SubRegIndex<int size, int offset = 0> {
  string Namespace = "";
  int Size = size;
  int Offset = offset;
}

class Register<string name = ""> {
  string Namespace = "";
  string AsmName = name;
  list<Register> Aliases = [];
  list<Register> SubRegs = [];
  list<SubRegIndex> SubRegIndices = [];
  bit CoveredBySubRegs = false;
  bit isConstant = false;
}

class RegisterWithSubRegs<string name, list<Register> parts> : Register<name> { let SubRegs = parts; }

// The registers A_B_..., one for each position in the lists.
class RegisterTuples<list<SubRegIndex> indices, list<dag> lists> {
  list<SubRegIndex> SubRegIndices = indices;
  list<dag> SubRegs = lists;
}

// Anything that can stand in an instruction's operand list.
class DAGOperand;

// `members` is a set: (add A, B), (sub SET, A), (and SET, SET), (sequence "R%u", 0, 7), (shl SET, n), (trunc SET, n),
// (rotl SET, n), (rotr SET, n), (decimate SET, n) or (interleave SET, SET).
class RegisterClass<string namespace, list<ValueType> types, int alignment, dag members> : DAGOperand {
  string Namespace = namespace;
  list<ValueType> RegTypes = types;
  int Alignment = alignment;
  dag MemberList = members;
  int Size = 0;  // by default that of the first type
  bit isAllocatable = true;
}

def sequence;
def decimate;
def interleave;

// MIR calls a bank by `name`, in lower case.
class RegisterBank<string name, list<RegisterClass> classes> {
  string Name = name;
  list<RegisterClass> RegisterClasses = classes;
}
