// Bank selection.

// In a mapping: an operand is taken wherever it is, and a result goes to the bank of the first operand.
def AnyBank : RegisterBank<"", []>;

// In a mapping: the value is spread over several registers of a bank, and the instruction is split to match.
class InParts<RegisterBank bank, int parts = 2> : RegisterBank<"", []> {
  RegisterBank Bank = bank;
  int Parts = parts;
}

// One way to place the register operands of `opcodes`, when the first of them has one of
// `types` (any, if empty). `banks` lists the results first, and its last entry repeats. The first mapping that applies
// is the default; the others are alternatives that may be cheaper.
class Mapping<list<Instruction> opcodes, list<ValueType> types, list<RegisterBank> banks, list<Predicate> when = [],
              int cost = 1> {
  list<Instruction> Opcodes = opcodes;
  list<Intrinsic> Intrinsics = [];
  list<ValueType> Types = types;
  list<RegisterBank> Banks = banks;
  list<Predicate> Predicates = when;
  dag Cost = (add cost, 0);  // an expression, so it may depend on the operands
}

class IntrinsicMapping<list<Intrinsic> intrinsics, list<ValueType> types, list<RegisterBank> banks,
                       list<Predicate> when = [], int cost = 1> : Mapping<[], types, banks, when, cost> {
  let Intrinsics = intrinsics;
}

class SplitMapping<list<Instruction> opcodes, list<ValueType> types, RegisterBank bank, int parts = 2,
                   list<Predicate> when = [], int cost = parts>
    : Mapping<opcodes, types, [InParts<bank, parts>], when, cost>;

// For a generic instruction to which no other mapping applies.
class DefaultMapping<RegisterBank bank, list<ValueType> types = [], list<Predicate> when = []>
    : Mapping<[], types, [bank], when>;

// What it costs to copy, split or merge a value from one place to another. The default is 2.
class MoveCost<RegisterBank from, RegisterBank to, int cost> {
  RegisterBank From = from;
  RegisterBank To = to;
  int Cost = cost;
}

// The class of a register that no instruction constrains. Without one it is the bank's first class that is wide enough.
class DefaultClass<RegisterBank bank, list<ValueType> types, RegisterClass registers, list<Predicate> when = []> {
  RegisterBank Bank = bank;
  list<ValueType> Types = types;
  RegisterClass Class = registers;
  list<Predicate> Predicates = when;
}

// What -regbankselect is above -O0: "fast", "greedy" or, by default, "global".
class BankSelection<string mode> { string Mode = mode; }
