// What instructions compute, from the ISA's manual and apart from any pattern. `tdsel verify` proves rules with it.

// What `instruction` computes. `effect` is written like a lowering's result, over the names of the instruction's operands:
// generic opcodes, intrinsics, compares, `OutPatFrag`s, `results`, `resultAt`, `sequence`, `ofType` and expressions.
// `(OP:$t ...)` names a value. The first Meaning whose `when` holds is used. A target's own generic opcodes may have one too.
//   def : Meaning<ADD, (G_ADD $a, $b)>;
//
// Registers: an operand is as wide as its class; a narrower value in it has undefined upper bits. `$noreg` reads as 0. A cast
// of an operand takes its low bits, or sees it as lanes: `(i32 $rs1)`, `(v4i32 $src)`. A cast of an opcode gives its type;
// without one, a conversion or a load has the type of its neighbour or of the result. A result narrower than its register
// leaves the upper bits undefined.
//   def : Meaning<ADDH, (G_SEXT (G_ADD (i16 $a), (i16 $b)))>;
//
// Immediates: like a literal, an immediate takes the width of its neighbour, or else of its operand's type. A rule is refuted
// if it emits one that does not fit that type or fails the operand's `ImmWhere`. An operand that may be a register or an
// immediate is as wide as the class either way. Expressions may read immediates.
//   def : Meaning<LUI, (i32 (shl $imm, 12))>;
//
// Implicit operands: a register's record reads it, and `copyTo` writes it. All reads come before all writes; whatever is in
// `Defs` and not written is undefined afterwards. `sequence` has the value of its last part.
//   def : Meaning<ADC, (sequence (G_UADDE:$sum $a, $b, (bitsAt FLAGS, 0)),
//                                (copyTo FLAGS, (packBits (resultAt 1, $sum), (seteq $sum, 0))), $sum)>;
//
// Totality: where a generic opcode is poison (a long shift, a division by zero), the Meaning promises nothing. Say what the
// machine does; `G_SELECT` hides the arm that it does not take. `undef` is any value.
//   def : Meaning<SLL, (G_SHL $a, (G_AND $b, 31))>;
//   def : Meaning<DIVU, (G_SELECT (seteq $b, 0), -1, (G_UDIV $a, $b))>;
//
// Compares give an `i1`; as a wider result, 0 or 1; on vectors, a lane of all ones. For floats use `G_FADD`, `setolt` and so on.
//   def : Meaning<SLTU, (setult $a, $b)>;
//
// Memory: an access has the size of its value, and addresses are integers. `G_ATOMICRMW_*` work likewise. A fence has the
// strongest ordering and the widest scope that it gives.
//   def : Meaning<LOAD, (i32 (G_LOAD (G_ADD $base, $offset)))>;
//   def : Meaning<STORE, (G_STORE $value, (G_ADD $base, $offset))>;
//   def : Meaning<FENCE, (G_FENCE 7, 1)>;
//
// Branches use `G_BRCOND`, `G_BR` and `G_BRINDIRECT`.
//   def : Meaning<BLT, (G_BRCOND (setlt $a, $b), $target)>;
//
// An instruction needs the features that its own `Predicates` ask for. One that they rule out is no need. `variable_ops` is
// the list of further operands. Operands that the effect does not name do not matter. `COPY`, `REG_SEQUENCE` and the
// sub-register opcodes are built in.
class Meaning<Instruction instruction, dag effect, list<Predicate> when = []> {
  Instruction Instr = instruction;
  dag Effect = effect;
  list<Predicate> Predicates = when;

  // The ordering of its accesses, as `orderingOf` numbers them, where that is not the AccessOrderings's. It may read operands.
  dag AccessOrdering = ?;
  // It faults unless its address is a multiple of this. Its patterns then need a condition such as `isAlignedAccess`.
  int AccessAlignment = 1;
  // The address spaces that it reaches. An empty list stands for all.
  list<int> AccessSpaces = [];
  // "tonearest", "tonearestaway", "towardzero", "upward", "downward", or "dynamic" for the mode that the program has set.
  dag RoundingMode = (node "dynamic");
  // It zeroes the rest of the register that holds its result, as SUBREG_TO_REG asserts.
  bit ClearsRest = false;
}

// A `Meaning` whose `effect` is also the pattern of its `instruction`, where `when` holds. Each operand is matched as the
// instruction declares it. An operand whose class holds vectors needs a cast. An opcode matches only itself, so `G_PTR_ADD`
// needs a pattern beside that of `G_ADD`.
//   def : MeaningAndPattern<ANDN, (G_AND $a, (G_XOR $b, -1))>;
class MeaningAndPattern<Instruction instruction, dag effect, list<Predicate> when = []> : Meaning<instruction, effect, when>;

// The orderings that every `load`, `store` and `update` (a read-modify-write) has: 2 is monotonic, 4 release and 6 seq_cst.
// With `fenced`, an acquire or a release reaches a load's or a store's pattern only if that asks for `orderingOf`: otherwise
// llc has put fences round the access. A description with no model has the default one.
//   def : AccessOrderings<load = 6, store = 4, update = 6, fenced = false>;
class AccessOrderings<int load = 2, int store = 2, int update = 2, bit fenced = true> {
  int Load = load;
  int Store = store;
  int Update = update;
  bit IsFenced = fenced;
}

// An access in the address `space` is relative to `register`, as in a segment.
//   def : AddressSpaceBase<256, R7>;
class AddressSpaceBase<int space, Register register> {
  int Space = space;
  Register Reg = register;
}

// A rule has to leave these `registers` as its source does. A generic opcode that reads or sets one can have a Meaning that
// says so.
//   def : ReservedRegisters<[SP]>;
class ReservedRegisters<list<Register> registers> { list<Register> Registers = registers; }

// The registers of these `classes` exist only with the features of `when`.
//   def : RegistersNeed<[FPR], [HasMul]>;
class RegistersNeed<list<RegisterClass> classes, list<Predicate> when> {
  list<RegisterClass> Classes = classes;
  list<Predicate> Predicates = when;
}

// Every instruction with a result in one of these `classes` has `ClearsRest`.
//   def : ClearingClasses<[GPR]>;
class ClearingClasses<list<RegisterClass> classes> { list<RegisterClass> Classes = classes; }

// How `verify --execute` reaches a `register` that no copy can. `writer` sets it from registers, and each of `readers`, an
// instruction with its immediates, gives a part of it.
//   def : StatusRegister<FLAGS, CMP, [(SETCC 0), (SETCC 1)]>;
class StatusRegister<Register register, Instruction writer, list<dag> readers> {
  Register Reg = register;
  Instruction Writer = writer;
  list<dag> Readers = readers;
}

// The registers of these `classes` are lists that no copy or load fills whole, so `verify --execute` moves their members.
//   def : RegisterLists<[FPR]>;
class RegisterLists<list<RegisterClass> classes> { list<RegisterClass> Classes = classes; }

// These `classes` keep floats of every width in one format, so that a copy into a wider one extends the value.
//   def : OneFloatFormat<[FPR]>;
class OneFloatFormat<list<RegisterClass> classes> { list<RegisterClass> Classes = classes; }

// The `effect` that the intrinsic `subject` computes, over names for its `parameters`; `$dst` gives the type of its result. An
// intrinsic that has none is an unknown function of its arguments.
//   def : IntrinsicMeaning<int_low_product, (ops $a, $b), (G_MUL (G_AND $a, 0xff), (G_AND $b, 0xff))>;
class IntrinsicMeaning<Intrinsic subject, dag parameters, dag effect> {
  Intrinsic Subject = subject;
  dag Parameters = parameters;
  dag Effect = effect;
}

// Operators of effects, besides those of results. `(ifElse test, a, b)` chooses an effect by an expression.

// (bitsAt value, low, count) is `count` bits of the value, from bit `low` on. Without `count` it is one bit.
//   def : Meaning<HIGH, (G_ZEXT (bitsAt $a, 16, 16))>;
def bitsAt;
// (packBits a, b, ...) sets values of any widths side by side, the first lowest.
//   def : Meaning<CMP, (copyTo FLAGS, (packBits (seteq $a, $b), (setlt $a, $b)))>;
def packBits;
// (caseOf immediate, key, effect, ...) is the effect whose key the immediate equals. Any other value of it has no meaning.
//   def : Meaning<SETCC, (caseOf $cc, 0, (G_ZEXT (bitsAt FLAGS, 0)), 1, (G_ZEXT (bitsAt FLAGS, 1)))>;
def caseOf;
// (thisLane mask) is the `i1` that a mask has for the lane that is looked at; see `LaneMasks`.
//   def : Meaning<BLEND, (G_SELECT (thisLane $mask), $b, $a)>;
def thisLane;
// (laneMask bit) is a mask with that `i1` for this lane. The other lanes' bits are unknown.
//   def : Meaning<MASKLT, (laneMask (setlt $a, $b))>;
def laneMask;
// (inFirstLane value) is what the first active lane has for it.
//   def : Meaning<FIRST, (inFirstLane $a)>;
def inFirstLane;

// The `value` of `operands` that have several parts, over the names in their `MIOperandInfo`. The parts may also be read as
// they are: `$address_base` is the part `$base` of the operand `$address`.
//   def : OperandMeaning<[mem], (G_ADD $base, $offset)>;
class OperandMeaning<list<DAGOperand> operands, dag value> {
  list<DAGOperand> Operands = operands;
  dag Value = value;
}

// The `width` of `classes` for which it depends on the subtarget.
//   def : RegisterWidth<[GPR], (ifElse Feature64Bit, 64, 32)>;
class RegisterWidth<list<RegisterClass> classes, dag width> {
  list<RegisterClass> Classes = classes;
  dag Width = width;
}

// The registers of these `classes` have just the type of their value, lanes included, so that one Meaning serves every type.
// A result's name gives its type: `(ofType $dst, (G_SEXT $a))`.
//   def : TypedRegisters<[CCR]>;
class TypedRegisters<list<RegisterClass> classes> { list<RegisterClass> Classes = classes; }

// The `register` always reads as `value`.
//   def : RegisterValue<R0, 0>;
class RegisterValue<Register register, int value> {
  Register Reg = register;
  int Value = value;
}

// The `register` counts as `value` where it is a part of these `operands`, and nowhere else.
//   def : PartValue<[mem], R6, 0>;
class PartValue<list<DAGOperand> operands, Register register, int value> {
  list<DAGOperand> Operands = operands;
  Register Reg = register;
  int Value = value;
}

// A symbol or a frame index stands for its address, which is unknown. With these target `flags` it stands for `value`, an
// expression over `$address`; `assuming` is what the linker guarantees. Empty `flags` state what holds for symbols that have none.
//   def : SymbolMeaning<"lo", (signExtend $address, 12), (fitsSigned $address, 32)>;
class SymbolMeaning<string flags, dag value, dag assuming = (all_of)> {
  string Flags = flags;
  dag Value = value;
  dag Assuming = assuming;
}

// With these target `flags`, a symbol stands for the address of a slot that holds its own, as in a global offset table.
// `tdsel validate` and `tdsel fuzz` lay such slots out; a `SymbolMeaning` for the same flags then applies to the slot.
//   def : SymbolSlots<["machine-got"]>;
class SymbolSlots<list<string> flags> { list<string> Flags = flags; }

// `tdsel validate` and `tdsel fuzz` lay jump tables out as this `kind` says, whichever kind the function's header has.
//   def : JumpTableLayout<"label-difference32">;
class JumpTableLayout<string kind> { string Kind = kind; }

// Marks an immediate operand that counts in units of `scale` bytes. The linker divides a symbol that stands there by that.
//   def words : ImmWhere<i32, (fitsUnsigned $imm, 10)>, ScalesSymbols<4>;
class ScalesSymbols<int scale> { int SymbolScale = scale; }

// On a SIMT machine a Meaning says what one active lane sees, and a proof holds for each lane. An `i1` in `bank` is that
// lane's bit of a mask of `lanes` bits, and its bit of `active` is set. The active lanes agree on the operands of a
// branch, and of an instruction that is not convergent and has its result in a shared bank (see `BankUniformity`).
//   def : LaneMasks<GPRB, (ifElse Feature64Bit, 64, 32), [R5]>;
class LaneMasks<RegisterBank bank, dag lanes, list<Register> active> {
  RegisterBank Bank = bank;
  dag Lanes = lanes;
  list<Register> Active = active;
}
