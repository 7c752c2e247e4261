// Loads, stores, fences and atomic operations.

multiclass Load<dag effect, RegisterClass result = GPR> {
  def "" : Inst<(outs result:$rd), (ins GPR:$base, simm12:$offset)> { let mayLoad = true; }
  def : Meaning<!cast<Instruction>(NAME), effect>;
}

multiclass ExtendingLoad<Instruction extend, ValueType type> : Load<(extend (type (G_LOAD (G_ADD $base, $offset))))>;
multiclass WholeLoad<RegisterClass result> : Load<(G_LOAD (G_ADD $base, $offset)), result>;

multiclass Store<ValueType type, RegisterClass source = GPR> {
  def "" : Inst<(outs), (ins source:$value, GPR:$base, simm12:$offset)> { let mayStore = true; }
  def : Meaning<!cast<Instruction>(NAME), (G_STORE (type $value), (G_ADD $base, $offset))>;
}

defm LB : ExtendingLoad<G_SEXT, i8>;
defm LH : ExtendingLoad<G_SEXT, i16>;
defm LW : ExtendingLoad<G_SEXT, i32>;
defm LBU : ExtendingLoad<G_ZEXT, i8>;
defm LHU : ExtendingLoad<G_ZEXT, i16>;
defm LWU : ExtendingLoad<G_ZEXT, i32>;
defm LD : WholeLoad<GPR>;
defm FLW : WholeLoad<FPR32>;
defm FLD : WholeLoad<FPR64>;

defm SB : Store<i8>;
defm SH : Store<i16>;
defm SW : Store<i32>;
defm SD : Store<i64>;
defm FSW : Store<f32, FPR32>;
defm FSD : Store<f64, FPR64>;

let hasSideEffects = true in {
  def FENCE : Inst<(outs), (ins i64imm:$earlier, i64imm:$later)>;
  def FENCE_TSO : Inst<(outs), (ins)>;
  def MEMBARRIER : Inst<(outs), (ins)>;  // orders only what the compiler does
}

// A

class Atomic<dag results, dag operands> : Inst<results, operands> {
  let mayLoad = true;
  let mayStore = true;
}

multiclass AtomicOperation<Instruction op> {
  foreach ordering = ["", "_AQ", "_RL", "_AQRL"] in {
    def _W#ordering : Atomic<(outs GPR:$rd), (ins GPR:$value, GPR:$address)>;
    def _D#ordering : Atomic<(outs GPR:$rd), (ins GPR:$value, GPR:$address)>;
    def : Meaning<!cast<Instruction>(NAME # "_W" # ordering), (G_SEXT (i32 (op $address, (i32 $value))))>;
    def : Meaning<!cast<Instruction>(NAME # "_D" # ordering), (op $address, $value)>;
  }
}

defm AMOSWAP : AtomicOperation<G_ATOMICRMW_XCHG>;
foreach name = ["ADD", "AND", "OR", "XOR", "MIN", "MAX"] in
  defm AMO#name : AtomicOperation<!cast<Instruction>("G_ATOMICRMW_" # name)>;
defm AMOMINU : AtomicOperation<G_ATOMICRMW_UMIN>;
defm AMOMAXU : AtomicOperation<G_ATOMICRMW_UMAX>;

// llc expands these into loops of LR and SC, after register allocation.
class ReservationLoop<dag operands, dag scratch = (outs GPR:$scratch)>
    : Atomic<!con((outs GPR:$rd), scratch), !con((ins GPR:$address), operands, (ins i64imm:$ordering))> {
  let Constraints = !foldl("@earlyclobber $rd", !range(!size(scratch)), all, i,
                           all # ", @earlyclobber $" # !getdagname(scratch, i));
}

foreach width = [32, 64] in {
  def PseudoAtomicLoadNand#width : ReservationLoop<(ins GPR:$value)>;
  def PseudoCmpXchg#width : ReservationLoop<(ins GPR:$expected, GPR:$value)>;
}
def : Meaning<PseudoAtomicLoadNand32, (G_SEXT (i32 (G_ATOMICRMW_NAND $address, (i32 $value))))>;
def : Meaning<PseudoAtomicLoadNand64, (G_ATOMICRMW_NAND $address, $value)>;
def : Meaning<PseudoCmpXchg32, (G_SEXT (i32 (G_ATOMIC_CMPXCHG $address, (i32 $expected), (i32 $value))))>;
def : Meaning<PseudoCmpXchg64, (G_ATOMIC_CMPXCHG $address, $expected, $value)>;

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
