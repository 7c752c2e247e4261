// The flags as a value. A rule that reads them also builds what writes them; the selector then drops the writers that
// would only give them the value that they hold. `tdsel verify` proves each of these statements.

// Names the `register` of flags. Within a block, an instruction that repeats the last one to write it is dropped.
//   def : FlagsRegister<FLAGS>;
class FlagsRegister<Register register> { Register Reg = register; }

// On the same operands, `whole` sets the flags and gives all that `part` does. So where a block has both, one `whole` serves.
//   def : Subsumes<SUBS, SUB>;
class Subsumes<Instruction whole, Instruction part> {
  Instruction Whole = whole;
  Instruction Part = part;
}

// `restore` puts back into the flags a truth that its nested instruction has taken from them. While they are unchanged,
// `readers` can do without it; an empty list stands for all that read the flags. Its other operands are immediates or physical
// registers.
//   def : FlagsShortcut<(TESTBIT (SETCC 2), 0), [ADDC]>;
class FlagsShortcut<dag restore, list<Instruction> readers = []> {
  dag Restore = restore;
  list<Instruction> Readers = readers;
  Operand Code = ?;
  int Asked = 0;
  dag Instead = (add 0, 0);
}

// A `FlagsShortcut` for the readers that have the operand `condition`. One that has the code `asked` there gets the code
// `instead`, which is an expression over the names in `restore`.
//   def : ConditionShortcut<(TESTBIT (SETCC $cc), 0), condcode, 2, (add $cc, 0)>;
class ConditionShortcut<dag restore, Operand condition, int asked, dag instead> : FlagsShortcut<restore> {
  let Code = condition;
  let Asked = asked;
  let Instead = instead;
}

// The value that the operand `forms` match is `effect`, over the immediates that they yield and the flags that they leave.
// `tdsel verify` proves each form against it, and a rule that uses the forms relies on it alone. That spares trying every
// form in every rule, and proves forms that name themselves to any depth.
//   def Tested : OperandForms<[OperandForm<(node GPR:$truth), (ops (sequence (TESTBIT $truth, 0), 2))>]>;
//   def TestedValue : FormsMeaning<[Tested], (ins condcode:$cc), (G_ZEXT (bitsAt FLAGS, 0))>;
class FormsMeaning<list<OperandForms> forms, dag immediates, dag effect>
    : GenericInstruction, Meaning<!cast<Instruction>(NAME), effect> {
  list<OperandForms> Subjects = forms;
  let OutOperandList = (outs type0:$value);
  let InOperandList = immediates;
  let hasSideEffects = false;
  let mayLoad = false;
  let mayStore = false;
}
