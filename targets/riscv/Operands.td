// Immediates, addresses and shift amounts.

def simm12 : ImmWhere<untyped, (fitsSigned $imm, 12)>;
def uimm20 : ImmWhere<untyped, (fitsUnsigned $imm, 20)>;
def uimm6 : ImmWhere<untyped, (fitsUnsigned $imm, 6)>;
def uimm5 : ImmWhere<untyped, (fitsUnsigned $imm, 5)>;
def block : Operand<OtherVT>;
def address : Operand<i64>, Provided<(any_of)>;  // a symbol, and never a number

// The two halves of a 32-bit value, for LUI and an instruction that adds a signed 12-bit immediate.
def lo12 : Formula<(ops node:$value), (signExtend $value, 12)>;
def hi20 : Formula<(ops node:$value), (zeroExtend (sra (add $value, 0x800), 12), 20)>;

def AnyInteger : AnyTypeOf<[i32, i64]>;

def Address : OperandForms<[
  OperandForm<(G_PTR_ADD frameindex:$object, simm12:$offset), (ops $object, $offset)>,
  OperandForm<(G_PTR_ADD GPR:$base, simm12:$offset), (ops $base, $offset)>,
  OperandForm<(node frameindex:$object), (ops $object, 0)>,
  OperandForm<(node GPR:$base), (ops $base, 0)>,
]>;

// A shift or a rotate reads only the low bits of its amount, so a mask that keeps those is not needed.
class ShiftAmount<int mask> : OperandForms<[
  OperandForm<(and (AnyInteger GPR:$amount), imm:$kept), (ops $amount), [Where<(isEq (and $kept, mask), mask)>]>,
  OperandForm<(node GPR:$amount), (ops $amount)>,
]>;

def Amount64 : ShiftAmount<63>;
def Amount32 : ShiftAmount<31>;
