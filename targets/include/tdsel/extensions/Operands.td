// Operands of patterns, as data.

// A constant $imm that meets a condition. `untyped` takes one of any type.
class ImmWhere<ValueType type, dag condition> : PatLeaf<(type imm)>, Provided<condition>, Operand<type>;
// One of these constants. `tdsel verify` tries each, so it also proves a hook that encodes them.
class ImmAmong<ValueType type, list<int> values>
    : ImmWhere<type, !con((isOneOf $imm), !dag(isOneOf, !foreach(value, values, !if(!and(!gt(type.Size, 0), !lt(type.Size, 64)),
        !sra(!shl(value, !sub(64, type.Size)), !sub(64, type.Size)), value)), ?))>;
class FPImmWhere<ValueType type, dag condition> : PatLeaf<(type fpimm)>, Provided<condition>, Operand<type>;

// An immediate computed from the constant $imm.
class ImmFormula<dag body> : SDNodeXForm<imm, [{}]>, Formula<(ops node:$imm), body>;

// A cast that admits any of these types. Without one, a pattern's types must each come out as one shape.
class AnyTypeOf<list<ValueType> types> { list<ValueType> Types = types; }

// An instruction's operand whose class is its bank's default for `type`, and so may depend on the subtarget.
class BankOperand<RegisterBank bank, ValueType type> : DAGOperand {
  RegisterBank Bank = bank;
  ValueType Type = type;
}

// One way to match an operand, and the operands that then stand for it: (ops $base, $offset).
// `(node GPR:$x)` matches a leaf alone. The operands may be made by instructions.
class OperandForm<dag source, dag operands, list<Predicate> when = []> {
  dag Source = source;
  dag Operands = operands;
  list<Predicate> Predicates = when;
}

// An operand that is matched by the first form that fits, such as an address mode. As `Addr:$a` it stands for all of
// its operands; `(Addr $base, $offset)` names each.
class OperandForms<list<OperandForm> forms, ValueType type = untyped> : DAGOperand {
  list<OperandForm> Forms = forms;
  ValueType Ty = type;
  int Complexity = 0;  // what it adds to a pattern's
}

// One operand that is the first of these to fit: immediates and register classes.
class OperandChoice<ValueType type, list<DAGOperand> choices>
    : OperandForms<!foreach(choice, choices, OperandForm<(node choice:$x), (ops $x)>), type>;
