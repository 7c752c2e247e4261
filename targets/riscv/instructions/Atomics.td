// Fences and atomic operations.

class AtomicSize<ValueType type, string letter> {
  ValueType Type = type;
  string Letter = letter;
}

defvar AtomicSizes = [AtomicSize<i8, "B">, AtomicSize<i16, "H">, AtomicSize<i32, "W">, AtomicSize<i64, "D">];

// What a register holds of a value from memory.
class SignExtended<ValueType type, dag value> { dag Value = !if(!eq(type, i64), value, (G_SEXT (type value))); }

let hasSideEffects = true in {
  def FENCE : Inst<(outs), (ins i64imm:$earlier, i64imm:$later)>;
  def FENCE_TSO : Inst<(outs), (ins)>;
  def MEMBARRIER : Inst<(outs), (ins)>;  // orders only what the compiler does
}

// Zalasr
foreach size = AtomicSizes in {
  def L#size.Letter#_AQ : Inst<(outs GPR:$rd), (ins GPR:$address)> { let mayLoad = true; }
  def S#size.Letter#_RL : Inst<(outs), (ins GPR:$value, GPR:$address)> { let mayStore = true; }
  def : Meaning<Named<"L" # size.Letter # "_AQ">.I, SignExtended<size.Type, (G_LOAD $address)>.Value>;
  def : Meaning<Named<"S" # size.Letter # "_RL">.I, (G_STORE (size.Type $value), $address)>;
}

// A, Zabha and Zacas

class Atomic<dag results, dag operands> : Inst<results, operands> {
  let mayLoad = true;
  let mayStore = true;
}

defvar OrderingSuffixes = ["", "_AQ", "_RL", "_AQRL"];

multiclass AtomicOperation<Instruction op> {
  foreach size = AtomicSizes in foreach ordering = OrderingSuffixes in {
    defvar suffix = "_" # size.Letter # ordering;
    def "" # suffix : Atomic<(outs GPR:$rd), (ins GPR:$value, GPR:$address)>;
    def : Meaning<!cast<Instruction>(NAME # suffix), SignExtended<size.Type, (op $address, (size.Type $value))>.Value>;
  }
}

defm AMOSWAP : AtomicOperation<G_ATOMICRMW_XCHG>;
foreach name = ["ADD", "AND", "OR", "XOR", "MIN", "MAX"] in
  defm AMO#name : AtomicOperation<!cast<Instruction>("G_ATOMICRMW_" # name)>;
defm AMOMINU : AtomicOperation<G_ATOMICRMW_UMIN>;
defm AMOMAXU : AtomicOperation<G_ATOMICRMW_UMAX>;

// RV32 has a doubleword AMOCAS too, on pairs of registers.
class AtomicName<string stem, AtomicSize size, string ordering> {
  string Name = stem # "_" # size.Letter # !if(!eq(stem # size.Letter, "AMOCASD"), "_RV64", "") # ordering;
}

class Exchanged<ValueType type> : SignExtended<type, (G_ATOMIC_CMPXCHG $address, (type $expected), (type $value))>;

foreach size = AtomicSizes in foreach ordering = OrderingSuffixes in {
  defvar name = AtomicName<"AMOCAS", size, ordering>.Name;
  let Constraints = "$rd = $expected" in def "" # name : Atomic<(outs GPR:$rd), (ins GPR:$expected, GPR:$value, GPR:$address)>;
  def : Meaning<Named<name>.I, Exchanged<size.Type>.Value>;
}

// llc expands these into loops of LR and SC, after register allocation.
class ReservationLoop<dag operands, dag scratch = (outs GPR:$scratch)>
    : Atomic<!con((outs GPR:$rd), scratch), !con((ins GPR:$address), operands, (ins i64imm:$ordering))> {
  let Constraints = !foldl("@earlyclobber $rd", !range(!size(scratch)), all, i,
                           all # ", @earlyclobber $" # !getdagname(scratch, i));
}

// An operation, with the names of its loop and of its routine.
class AtomicKind<string name, string loop, string routine> {
  Instruction Op = !cast<Instruction>("G_ATOMICRMW_" # name);
  string Loop = "PseudoAtomic" # loop;
  string Routine = "__sync_" # routine;
  bit IsSigned = !or(!eq(name, "MIN"), !eq(name, "MAX"));
  bit Compares = !or(IsSigned, !eq(name, "UMIN"), !eq(name, "UMAX"));
}

defvar AtomicKinds = [AtomicKind<"XCHG", "Swap", "lock_test_and_set">] # !foreach(
  name, ["Add", "Sub", "And", "Or", "Xor", "Nand", "Min", "Max", "UMin", "UMax"],
  AtomicKind<!toupper(name), "Load" # name, "fetch_and_" # !tolower(name)>);

foreach type = [i32, i64] in {
  foreach kind = AtomicKinds in {
    def "" # kind.Loop # type.Size : ReservationLoop<(ins GPR:$value)>;
    def : Meaning<Named<kind.Loop # type.Size>.I, SignExtended<type, (kind.Op $address, (type $value))>.Value>;
  }
  def PseudoCmpXchg#type.Size : ReservationLoop<(ins GPR:$expected, GPR:$value)>;
  def : Meaning<Named<"PseudoCmpXchg" # type.Size>.I, Exchanged<type>.Value>;
}

// The same on the bytes of a word that a mask selects.
defvar TwoScratchRegisters = (outs GPR:$scratch, GPR:$scratch2);

foreach name = ["Swap", "LoadAdd", "LoadSub", "LoadNand"] in
  def PseudoMaskedAtomic#name#"32" : ReservationLoop<(ins GPR:$value, GPR:$mask)>;
foreach name = ["UMin", "UMax"] in
  def PseudoMaskedAtomicLoad#name#"32" : ReservationLoop<(ins GPR:$value, GPR:$mask), TwoScratchRegisters>;
foreach name = ["Min", "Max"] in
  def PseudoMaskedAtomicLoad#name#"32" : ReservationLoop<(ins GPR:$value, GPR:$mask, GPR:$signShift), TwoScratchRegisters>;
def PseudoMaskedCmpXchg32 : ReservationLoop<(ins GPR:$expected, GPR:$value, GPR:$mask)>;

// LLVM's IR passes turn byte and halfword atomics into these. The last argument is the ordering.
class MaskedIntrinsic<int values>
    : Intrinsic<[llvm_i64_ty], [llvm_ptr_ty] # !listsplat(llvm_i64_ty, !add(values, 1)), [ImmArg<ArgIndex<!add(values, 1)>>]>;

foreach name = ["xchg", "add", "sub", "nand", "umin", "umax"] in def int_riscv_masked_atomicrmw_#name : MaskedIntrinsic<2>;
foreach name = ["min", "max"] in def int_riscv_masked_atomicrmw_#name : MaskedIntrinsic<3>;
def int_riscv_masked_cmpxchg : MaskedIntrinsic<3>;
