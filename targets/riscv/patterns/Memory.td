// Loads, stores, fences and atomic operations. An atomic load or store is a plain one: its fences arrive with it.

class Sized<int size> : Provided<(isEq (accessBits), size)>;

class LoadPat<Instruction op, int size, Instruction inst> : Pat<(AnyInteger (op Address:$a)), (inst $a)>, Sized<size>;
class StorePat<int size, Instruction inst> : Pat<(G_STORE (AnyInteger GPR:$v), Address:$a), (inst $v, $a)>, Sized<size>;

def : LoadPat<G_LOAD, 8, LBU>;
def : LoadPat<G_LOAD, 16, LHU>;
def : LoadPat<G_LOAD, 32, LW>;
def : LoadPat<G_LOAD, 64, LD>;
def : LoadPat<G_ZEXTLOAD, 8, LBU>;
def : LoadPat<G_ZEXTLOAD, 16, LHU>;
def : LoadPat<G_ZEXTLOAD, 32, LWU>;
def : LoadPat<G_SEXTLOAD, 8, LB>;
def : LoadPat<G_SEXTLOAD, 16, LH>;
def : LoadPat<G_SEXTLOAD, 32, LW>;
def : Pat<(f32 (G_LOAD Address:$a)), (FLW $a)>, Sized<32>;
def : Pat<(f64 (G_LOAD Address:$a)), (FLD $a)>, Sized<64>;

def : StorePat<8, SB>;
def : StorePat<16, SH>;
def : StorePat<32, SW>;
def : StorePat<64, SD>;
def : Pat<(G_STORE FPR32:$v, Address:$a), (FSW $v, $a)>, Sized<32>;
def : Pat<(G_STORE FPR64:$v, Address:$a), (FSD $v, $a)>, Sized<64>;

// G_FENCE numbers orderings from 4 for acquire to 7 for seq_cst. Its scope 0 is one thread.
defvar Reads = 2;
defvar Writes = 1;
defvar Both = 3;

let AddedComplexity = 1 in def : Pat<(G_FENCE timm, 0), (MEMBARRIER)>;
def : Pat<(G_FENCE 4, timm), (FENCE Reads, Both)>;
def : Pat<(G_FENCE 5, timm), (FENCE Both, Writes)>;
def : Pat<(G_FENCE 6, timm), (FENCE_TSO)>;
def : Pat<(G_FENCE 7, timm), (FENCE Both, Both)>;

// A

// By `orderingOf`: the suffix that gives at least that ordering.
defvar OrderingSuffixes = ["", "", "", "_AQ", "_RL", "_AQRL", "_AQRL"];

multiclass AtomicPats<Instruction op, string name, dag value = (node $v)> {
  foreach ordering = 2...6 in let Predicates = [HasAtomicOperations, Where<(isEq (orderingOf), ordering)>] in {
    def : Pat<(i32 (op i64:$a, GPR:$v)), (!cast<Instruction>(!strconcat(name, "_W", OrderingSuffixes[ordering])) value, $a)>;
    def : Pat<(i64 (op i64:$a, GPR:$v)), (!cast<Instruction>(!strconcat(name, "_D", OrderingSuffixes[ordering])) value, $a)>;
  }
}

defm : AtomicPats<G_ATOMICRMW_XCHG, "AMOSWAP">;
defm : AtomicPats<G_ATOMICRMW_ADD, "AMOADD">;
defm : AtomicPats<G_ATOMICRMW_SUB, "AMOADD", (SUB X0, $v)>;
defm : AtomicPats<G_ATOMICRMW_AND, "AMOAND">;
defm : AtomicPats<G_ATOMICRMW_OR, "AMOOR">;
defm : AtomicPats<G_ATOMICRMW_XOR, "AMOXOR">;
defm : AtomicPats<G_ATOMICRMW_MIN, "AMOMIN">;
defm : AtomicPats<G_ATOMICRMW_MAX, "AMOMAX">;
defm : AtomicPats<G_ATOMICRMW_UMIN, "AMOMINU">;
defm : AtomicPats<G_ATOMICRMW_UMAX, "AMOMAXU">;

// The loops number orderings as G_FENCE does.
def loopOrdering : Formula<(ops), (ifElse (isLe (orderingOf), 2), 2, (add (orderingOf), 1))>;

class Masked<Intrinsic op, Instruction loop>
    : Pat<(op i64:$a, GPR:$v, GPR:$mask, timm:$ordering), (loop $a, $v, $mask, $ordering)>;
class MaskedWithThird<Intrinsic op, Instruction loop>
    : Pat<(op i64:$a, GPR:$v, GPR:$second, GPR:$third, timm:$ordering), (loop $a, $v, $second, $third, $ordering)>;

let Predicates = [HasReservations] in {
  def : Pat<(i32 (G_ATOMICRMW_NAND i64:$a, GPR:$v)), (PseudoAtomicLoadNand32 $a, $v, (loopOrdering))>;
  def : Pat<(i64 (G_ATOMICRMW_NAND i64:$a, GPR:$v)), (PseudoAtomicLoadNand64 $a, $v, (loopOrdering))>;
  // The loop compares whole registers with the sign-extended word that it loads.
  def : Pat<(i32 (G_ATOMIC_CMPXCHG i64:$a, GPR:$old, GPR:$v)), (PseudoCmpXchg32 $a, (ADDIW $old, 0), $v, (loopOrdering))>;
  def : Pat<(i64 (G_ATOMIC_CMPXCHG i64:$a, GPR:$old, GPR:$v)), (PseudoCmpXchg64 $a, $old, $v, (loopOrdering))>;

  def : Masked<int_riscv_masked_atomicrmw_xchg, PseudoMaskedAtomicSwap32>;
  def : Masked<int_riscv_masked_atomicrmw_add, PseudoMaskedAtomicLoadAdd32>;
  def : Masked<int_riscv_masked_atomicrmw_sub, PseudoMaskedAtomicLoadSub32>;
  def : Masked<int_riscv_masked_atomicrmw_nand, PseudoMaskedAtomicLoadNand32>;
  def : Masked<int_riscv_masked_atomicrmw_umin, PseudoMaskedAtomicLoadUMin32>;
  def : Masked<int_riscv_masked_atomicrmw_umax, PseudoMaskedAtomicLoadUMax32>;
  def : MaskedWithThird<int_riscv_masked_atomicrmw_min, PseudoMaskedAtomicLoadMin32>;
  def : MaskedWithThird<int_riscv_masked_atomicrmw_max, PseudoMaskedAtomicLoadMax32>;
  def : MaskedWithThird<int_riscv_masked_cmpxchg, PseudoMaskedCmpXchg32>;
}
