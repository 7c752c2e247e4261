// Pattern nodes: the customary names of generic opcodes, which also tell integers from floats.

// A node takes its operands, and which of them have the same type, from its opcode.
class NodeFor<Instruction opcode, list<SDTypeConstraint> constraints = []>
    : SDNode<"", SDTypeProfile<!size(opcode.OutOperandList), -1, constraints>>,
      GINodeEquiv<opcode, ?>;

class IntNode<Instruction opcode> : NodeFor<opcode, [SDTCisInt<0>]>;
class FPNode<Instruction opcode> : NodeFor<opcode, [SDTCisFP<0>]>;
class IntUnaryNode<Instruction opcode> : NodeFor<opcode, [SDTCisInt<0>, SDTCisSameAs<0, 1>]>;
class ToIntNode<Instruction opcode> : NodeFor<opcode, [SDTCisInt<0>, SDTCisFP<1>, SDTCisSameNumEltsAs<0, 1>]>;
class ToFPNode<Instruction opcode> : NodeFor<opcode, [SDTCisFP<0>, SDTCisInt<1>, SDTCisSameNumEltsAs<0, 1>]>;

class IntResizeNode<Instruction opcode, int small, int big>
    : NodeFor<opcode, [SDTCisInt<0>, SDTCisInt<1>, SDTCisOpSmallerThanOp<small, big>, SDTCisSameNumEltsAs<0, 1>]>;
class FPResizeNode<Instruction opcode, int small, int big>
    : NodeFor<opcode, [SDTCisFP<0>, SDTCisFP<1>, SDTCisOpSmallerThanOp<small, big>, SDTCisSameNumEltsAs<0, 1>]>;
class ShiftNode<Instruction opcode, int amount = 2> : NodeFor<opcode, [SDTCisInt<0>, SDTCisInt<amount>]>;

// Leaves. As `imm:$x` or `frameindex:$x`, they give a result the constant or the symbol itself.
class LeafNode<list<SDTypeConstraint> constraints = []> : SDNode<"", SDTypeProfile<1, 0, constraints>>;

def imm : LeafNode<[SDTCisInt<0>]>;
def fpimm : LeafNode<[SDTCisFP<0>]>;
def timm : LeafNode;  // an operand that is an immediate already
def bb : LeafNode;
foreach name = ["frameindex", "globaladdr", "jumptable", "constpool", "blockaddress"] in
  def "" # name : LeafNode<[SDTCisPtrTy<0>]>;
def undef : NodeFor<G_IMPLICIT_DEF>;

class ImmLeaf<ValueType type, code predicate> : PatLeaf<(type imm)> { let ImmediateCode = predicate; }

// Integers. `add` also matches G_PTR_ADD.
def add : IntNode<G_ADD>;
def sub : IntNode<G_SUB>;
def mul : IntNode<G_MUL>;
def mulhu : IntNode<G_UMULH>;
def mulhs : IntNode<G_SMULH>;
def sdiv : IntNode<G_SDIV>;
def udiv : IntNode<G_UDIV>;
def srem : IntNode<G_SREM>;
def urem : IntNode<G_UREM>;
def and : IntNode<G_AND>;
def or : IntNode<G_OR>;
def xor : IntNode<G_XOR>;
def smin : IntNode<G_SMIN>;
def smax : IntNode<G_SMAX>;
def umin : IntNode<G_UMIN>;
def umax : IntNode<G_UMAX>;
def abs : IntNode<G_ABS>;
def saddsat : IntNode<G_SADDSAT>;
def uaddsat : IntNode<G_UADDSAT>;
def ssubsat : IntNode<G_SSUBSAT>;
def usubsat : IntNode<G_USUBSAT>;
def bswap : IntNode<G_BSWAP>;
def bitreverse : IntNode<G_BITREVERSE>;
def sext_inreg : IntNode<G_SEXT_INREG>;
def shl : ShiftNode<G_SHL>;
def srl : ShiftNode<G_LSHR>;
def sra : ShiftNode<G_ASHR>;
def rotl : ShiftNode<G_ROTL>;
def rotr : ShiftNode<G_ROTR>;
def fshl : ShiftNode<G_FSHL, 3>;
def fshr : ShiftNode<G_FSHR, 3>;
def ctlz : IntUnaryNode<G_CTLZ>;
def cttz : IntUnaryNode<G_CTTZ>;
def ctlz_zero_undef : IntUnaryNode<G_CTLZ_ZERO_UNDEF>;
def cttz_zero_undef : IntUnaryNode<G_CTTZ_ZERO_UNDEF>;
def ctpop : IntUnaryNode<G_CTPOP>;
def anyext : IntResizeNode<G_ANYEXT, 1, 0>;
def sext : IntResizeNode<G_SEXT, 1, 0>;
def zext : IntResizeNode<G_ZEXT, 1, 0>;
def trunc : IntResizeNode<G_TRUNC, 0, 1>;

// Floats
def fadd : FPNode<G_FADD>;
def fsub : FPNode<G_FSUB>;
def fmul : FPNode<G_FMUL>;
def fdiv : FPNode<G_FDIV>;
def frem : FPNode<G_FREM>;
def fma : FPNode<G_FMA>;
def fmad : FPNode<G_FMAD>;
def fneg : FPNode<G_FNEG>;
def fabs : FPNode<G_FABS>;
def fsqrt : FPNode<G_FSQRT>;
def fcopysign : FPNode<G_FCOPYSIGN>;
def fcanonicalize : FPNode<G_FCANONICALIZE>;
def fminnum : FPNode<G_FMINNUM>;
def fmaxnum : FPNode<G_FMAXNUM>;
def fminnum_ieee : FPNode<G_FMINNUM_IEEE>;
def fmaxnum_ieee : FPNode<G_FMAXNUM_IEEE>;
def fminimum : FPNode<G_FMINIMUM>;
def fmaximum : FPNode<G_FMAXIMUM>;
def fceil : FPNode<G_FCEIL>;
def ffloor : FPNode<G_FFLOOR>;
def frint : FPNode<G_FRINT>;
def fnearbyint : FPNode<G_FNEARBYINT>;
def ftrunc : FPNode<G_INTRINSIC_TRUNC>;
def fround : FPNode<G_INTRINSIC_ROUND>;
def froundeven : FPNode<G_INTRINSIC_ROUNDEVEN>;
def fexp2 : FPNode<G_FEXP2>;
def flog2 : FPNode<G_FLOG2>;
def fsin : FPNode<G_FSIN>;
def fcos : FPNode<G_FCOS>;
def fldexp : FPNode<G_FLDEXP>;
def fpextend : FPResizeNode<G_FPEXT, 1, 0>;
def fpround : FPResizeNode<G_FPTRUNC, 0, 1>;
def fp_to_sint : ToIntNode<G_FPTOSI>;
def fp_to_uint : ToIntNode<G_FPTOUI>;
def sint_to_fp : ToFPNode<G_SITOFP>;
def uint_to_fp : ToFPNode<G_UITOFP>;

// Any type. `setcc` takes two values and then a condition code.
def bitconvert : NodeFor<G_BITCAST, [SDTCisSameSizeAs<0, 1>]>;
def select : NodeFor<G_SELECT, [SDTCisInt<1>]>;
def vselect : NodeFor<G_SELECT, [SDTCisVec<1>]>;
def setcc : IntNode<G_ICMP>;
def build_vector : NodeFor<G_BUILD_VECTOR, [SDTCisVec<0>]>;
def concat_vectors : NodeFor<G_CONCAT_VECTORS, [SDTCisVec<0>]>;
def vector_insert : NodeFor<G_INSERT_VECTOR_ELT, [SDTCisVec<0>]>;
def extractelt : NodeFor<G_EXTRACT_VECTOR_ELT, [SDTCisEltOfVec<0, 1>]>;

// Control flow
def br : NodeFor<G_BR>;
def brind : NodeFor<G_BRINDIRECT>;
def trap : NodeFor<G_TRAP>;
def debugtrap : NodeFor<G_DEBUGTRAP>;
def brcond : NodeFor<G_BRCOND, [SDTCisInt<0>]>;

// Memory. Patterns use the fragments built on `ld` and `st`.
let CheckMMOIsNonAtomic = true in {
  def ld : NodeFor<G_LOAD>;
  def st : NodeFor<G_STORE>;
}
let CheckMMOIsAtomic = true in {
  def atomic_load : NodeFor<G_LOAD>;
  def atomic_store : NodeFor<G_STORE>;
}
def atomic_fence : NodeFor<G_FENCE>;
def atomic_cmp_swap : NodeFor<G_ATOMIC_CMPXCHG>;
def atomic_swap : NodeFor<G_ATOMICRMW_XCHG>;
foreach name = ["add", "sub", "and", "nand", "or", "xor", "min", "max", "umin", "umax", "fadd", "fmin", "fmax"] in
  def atomic_load_#name : NodeFor<!cast<Instruction>("G_ATOMICRMW_" # !toupper(name))>;
