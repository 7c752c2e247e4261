// What instructions compute, from the ISA's manual and apart from any pattern. `tdsel verify` proves rules with it.

// `effect` is written like a lowering's result, over the names of the instruction's operands: generic opcodes,
// intrinsics, compares, OutPatFrags, `results`, `resultAt`, `sequence`, `ofType` and expressions. `(OP:$t ...)` names a
// value. The first Meaning whose `when` holds is used. A target's own generic opcodes may have one too.
//
// Registers   An operand is as wide as its class; a narrower value in it has undefined upper bits. $noreg reads as 0.
//             A cast of an operand takes its low bits, or sees it as lanes: (i32 $rs1), (v4i32 $src). A cast of an
//             opcode gives its type; without one, a conversion or a load has the type of its neighbour or of the
//             result. A result narrower than its register leaves the upper bits undefined.
//               Meaning<ADDW, (G_SEXT (G_ADD (i32 $rs1), (i32 $rs2)))>
// Immediates  Like a literal, an immediate takes the width of its neighbour, or else of its operand's type. A rule is
//             refuted if it emits one that does not fit that type or fails the operand's ImmWhere. An operand that may
//             be a register or an immediate is as wide as the class either way. Expressions may read immediates.
//               Meaning<LUI, (G_SEXT (i32 (shl $imm, 12)))>
// Implicit    A register's record reads it, and `copyTo` writes it. All reads come before all writes; whatever is in
//             `Defs` and not written is undefined afterwards. `sequence` has the value of its last part.
//               Meaning<ADC, (sequence (G_UADDE:$sum $a, $b, (bitsAt FLAGS, 0)),
//                                      (copyTo FLAGS, (packBits (resultAt 1, $sum), (seteq $sum, 0))), $sum)>
// Totality    Where a generic opcode is poison (a long shift, a division by zero), the Meaning promises nothing. Say
//             what the machine does; G_SELECT hides the arm that it does not take. `undef` is any value.
//               Meaning<SLL, (G_SHL $a, (G_AND $b, 63))>     Meaning<DIVU, (G_SELECT (seteq $b, 0), -1, (G_UDIV $a, $b))>
// Compares    give an i1; as a wider result, 0 or 1; on vectors, a lane of all ones.
// Memory      An access has the size of its value. Addresses are integers. G_ATOMICRMW_* work likewise.
//               Meaning<LB, (G_SEXT (i8 (G_LOAD (G_ADD $rs1, $imm))))>     Meaning<SB, (G_STORE (i8 $rs2), $address)>
// Branches    Meaning<BLT, (G_BRCOND (setlt $rs1, $rs2), $target)>; also G_BR and G_BRINDIRECT.
// Fences      Meaning<MFENCE, (G_FENCE 7, 1)>: the strongest ordering and the widest scope that it gives.
// Floats      Use G_FADD, `setolt` and so on.
// Features    An instruction needs the features that its own `Predicates` ask for. One that they rule out is no need.
//
// `variable_ops` is the list of further operands. Operands that the effect does not name do not matter.
// COPY, REG_SEQUENCE and the sub-register opcodes are built in.
class Meaning<Instruction instruction, dag effect, list<Predicate> when = []> {
  Instruction Instr = instruction;
  dag Effect = effect;
  list<Predicate> Predicates = when;

  // The ordering of its accesses, as `orderingOf` numbers them, where that is not the AccessOrderings's. It may read operands.
  dag AccessOrdering = ?;
  // It faults unless its address is a multiple of this.
  int AccessAlignment = 1;
  // The address spaces that it reaches. An empty list stands for all.
  list<int> AccessSpaces = [];
  // "tonearest", "tonearestaway", "towardzero", "upward", "downward", or "dynamic" for the mode that the program has set.
  dag RoundingMode = (node "dynamic");
  // It zeroes the rest of the register that holds its result, as SUBREG_TO_REG asserts.
  bit ClearsRest = false;
}

// The orderings that every load, store and read-modify-write has: 2 is monotonic, 4 release and 6 seq_cst. With `fenced`,
// an acquire or a release reaches a load's or a store's pattern only if that asks for `orderingOf`: otherwise llc has
// put fences round the access. A description with no model has the default one.
class AccessOrderings<int load = 2, int store = 2, int update = 2, bit fenced = true> {
  int Load = load;
  int Store = store;
  int Update = update;
  bit IsFenced = fenced;
}

// An access in this address space is relative to a register, as in a segment.
class AddressSpaceBase<int space, Register register> {
  int Space = space;
  Register Reg = register;
}

// A rule has to leave these as its source does. A generic opcode that reads or sets one can have a Meaning that says so.
class ReservedRegisters<list<Register> registers> { list<Register> Registers = registers; }

// The registers of these classes exist only with the features of `when`.
class RegistersNeed<list<RegisterClass> classes, list<Predicate> when> {
  list<RegisterClass> Classes = classes;
  list<Predicate> Predicates = when;
}

// Every instruction with a result in one of these classes has `ClearsRest`.
class ClearingClasses<list<RegisterClass> classes> { list<RegisterClass> Classes = classes; }

// How `verify --execute` reaches a register that no copy can. `writer` sets it from registers, and each of `readers`,
// an instruction with its immediates, gives a part of it: StatusRegister<FLAGS, CMP, [(SETCC 0), (SETCC 1)]>.
class StatusRegister<Register register, Instruction writer, list<dag> readers> {
  Register Reg = register;
  Instruction Writer = writer;
  list<dag> Readers = readers;
}

// These classes keep floats of every width in one format, so that a copy into a wider one extends the value.
class OneFloatFormat<list<RegisterClass> classes> { list<RegisterClass> Classes = classes; }

// What an intrinsic computes, over names for its parameters; $dst gives the type of its result. An intrinsic that has
// none is an unknown function of its arguments.
//   IntrinsicMeaning<int_low_product, (ops $a, $b), (G_MUL (G_AND $a, 0xffff), (G_AND $b, 0xffff))>
class IntrinsicMeaning<Intrinsic subject, dag parameters, dag effect> {
  Intrinsic Subject = subject;
  dag Parameters = parameters;
  dag Effect = effect;
}

// Operators of effects, besides those of results. `(ifElse test, a, b)` chooses an effect by an expression.
def bitsAt;    // (bitsAt $x, low) is one bit; (bitsAt $x, low, count)
def packBits;  // (packBits a, b, ...): values of any widths side by side, the first lowest
def caseOf;    // (caseOf $cc, 4, a, 5, b, ...) chooses by an immediate; any other value of it has no meaning
def thisLane;  // (thisLane $mask): the i1 of the lane that is looked at; see LaneMasks
def laneMask;  // (laneMask i1): a mask with that bit for this lane; the other lanes' bits are unknown
def inFirstLane;  // (inFirstLane $x): what the first active lane has for it

// The value of an operand that has several parts, over the names in its MIOperandInfo:
//   OperandMeaning<[mem], (G_ADD (G_ADD $base, (G_MUL $index, $scale)), $displacement)>
// The parts may also be read as they are: $address_base is the part $base of the operand $address.
class OperandMeaning<list<DAGOperand> operands, dag value> {
  list<DAGOperand> Operands = operands;
  dag Value = value;
}

// Classes whose width depends on the subtarget: RegisterWidth<[GPR], (ifElse Feature64Bit, 64, 32)>.
class RegisterWidth<list<RegisterClass> classes, dag width> {
  list<RegisterClass> Classes = classes;
  dag Width = width;
}

// Classes whose registers have just the type of their value, lanes included: one Meaning then serves every type.
// A result's name gives its type: (ofType $dst, (G_SEXT $a)).
class TypedRegisters<list<RegisterClass> classes> { list<RegisterClass> Classes = classes; }

// A register that always reads as this value.
class RegisterValue<Register register, int value> {
  Register Reg = register;
  int Value = value;
}

// A register that counts as this value as a part of these operands, and nowhere else.
class PartValue<list<DAGOperand> operands, Register register, int value> {
  list<DAGOperand> Operands = operands;
  Register Reg = register;
  int Value = value;
}

// A symbol or a frame index stands for its address, which is unknown. With these target flags it stands for `value`,
// an expression over $address; `assuming` is what the linker guarantees.
//   SymbolMeaning<"lo", (signExtend $address, 12), (fitsSigned $address, 32)>
// The empty name states what holds for symbols that have no flags.
class SymbolMeaning<string flags, dag value, dag assuming = (all_of)> {
  string Flags = flags;
  dag Value = value;
  dag Assuming = assuming;
}

// On a SIMT machine a Meaning says what one active lane sees, and a proof holds for each lane. An i1 in `bank` is that
// lane's bit of a mask of `lanes` bits, and its bit of `active` is set. The active lanes agree on the operands of a
// branch, and of an instruction that is not convergent and has its result in a shared bank (see BankUniformity).
//   Meaning<V_CMP_LT, (laneMask (setlt $a, $b))>     Meaning<V_CNDMASK, (G_SELECT (thisLane $mask), $b, $a)>
class LaneMasks<RegisterBank bank, dag lanes, list<Register> active> {
  RegisterBank Bank = bank;
  dag Lanes = lanes;
  list<Register> Active = active;
}
