// A made-up two-address machine with flags, nested registers, memory operands and masked vectors.
include "llvm/Target/Target.td"
include "llvm/Target/GlobalISel/Combine.td"

def FeatureLong : SubtargetFeature<"long", "IsLong", "true", "64-bit mode">;
def FeatureVec1 : SubtargetFeature<"vec1", "VecLevel", "Vec1", "Vectors">;
def FeatureVec2 : SubtargetFeature<"vec2", "VecLevel", "Vec2", "Masks", [FeatureVec1]>;
def IsLong : Predicate<"Subtarget->isLong()">, AssemblerPredicate<(all_of FeatureLong)>;
def HasVec2 : Predicate<"Subtarget->hasVec2()">;
let RecomputePerFunction = 1 in def ForSize : Predicate<"shouldOptForSize(MF)">;
def Long : HwMode<[IsLong]>;
def : ProcessorModel<"plain", NoSchedModel, [], [FeatureVec1]>;

let Namespace = "Cisc" in {
  def low8 : SubRegIndex<8>;
  def high8 : SubRegIndex<8, 8>;
  def low16 : SubRegIndex<16>;
  def high16 : SubRegIndex<16, 16>;
  def low32 : SubRegIndex<32>;
  def low128 : SubRegIndex<128>;
  def mask0 : SubRegIndex<-1>;
  def mask1 : SubRegIndex<-1, -1>;
}
class Reg<string name, list<Register> parts = [], list<SubRegIndex> indices = []> : Register<name> {
  let Namespace = "Cisc";
  let SubRegs = parts;
  let SubRegIndices = indices;
}
foreach n = 0...5 in {
  def L#n : Reg<"l"#n>;
  let isArtificial = !ge(n, 4) in def H#n : Reg<"h"#n>;
  let isArtificial = 1 in def U#n : Reg<"">;
  let CoveredBySubRegs = 1 in {
    def S#n : Reg<"s"#n, [!cast<Register>("L"#n), !cast<Register>("H"#n)], [low8, high8]>;
    def E#n : Reg<"e"#n, [!cast<Register>("S"#n), !cast<Register>("U"#n)], [low16, high16]>;
  }
  def Q#n : Reg<"q"#n, [!cast<Register>("E"#n)], [low32]>;
  def X#n : Reg<"x"#n>;
  def Y#n : Reg<"y"#n, [!cast<Register>("X"#n)], [low128]>;
  def K#n : Reg<"k"#n>;
}
def FLAGS : Reg<"flags">;
def FPCTL : Reg<"fpctl">;
def SEG : Reg<"seg">;
class Regs<list<ValueType> types, int align, dag members> : RegisterClass<"Cisc", types, align, members>;
def R8 : Regs<[i8], 8, (add (sequence "L%u", 0, 5), (sequence "H%u", 0, 3))> {
  let AltOrders = [(sub R8, H0, H1)];
  let AltOrderSelect = [{ return 1; }];
}
def R16 : Regs<[i16], 16, (sequence "S%u", 0, 5)>;
def R32 : Regs<[i32], 32, (sequence "E%u", 0, 5)>;
def R64 : Regs<[i64], 64, (sequence "Q%u", 0, 5)>;
def R16Low : Regs<[i16], 16, (trunc R16, 4)>;
def Addresses : Regs<[i32], 32, (add R32, Q5)>;
def F32 : Regs<[f32], 32, (sequence "X%u", 0, 5)>;
def F64 : Regs<[f64], 64, (add F32)>;
def V128 : Regs<[v4f32, v2f64, v16i8, v8i16, v4i32, v2i64, v8f16, v8bf16, f128], 128, (add F32)>;
def V256 : Regs<[v8f32, v8i32, v4i64, v32i8], 256, (sequence "Y%u", 0, 5)>;
let Size = 16 in foreach n = [1, 4, 8] in def M#n : Regs<[!cast<ValueType>("v"#n#"i1")], 16, (sequence "K%u", 0, 5)>;
def MaskPairs : RegisterTuples<[mask0, mask1], [(add K0, K2), (add K1, K3)]>;
def MPair : Regs<[untyped], 32, (add MaskPairs)> { let Size = 32; }
def Segments : Regs<[i16], 16, (add SEG)>;
let isAllocatable = 0, CopyCost = -1 in def Status : Regs<[i32], 32, (add FLAGS)>;
def IntBank : RegisterBank<"Int", [R64]>;
def VecBank : RegisterBank<"Vec", [V256]>;
def pointer : RegClassByHwMode<[DefaultMode, Long], [R32, R64]>;

def CiscInstrs : InstrInfo { let guessInstructionProperties = 1; }
def Cisc : Target { let InstructionSet = CiscInstrs; }
defm : RemapAllTargetPseudoPointerOperands<pointer>;

def drop_self : GICombineRule<(defs root:$root), (match (G_SUB $root, $a, $a)), (apply (G_CONSTANT $root, 0))>;
def CiscCombiner : GICombiner<"CiscCombinerImpl", [drop_self, all_combines]>;

def mem : Operand<iPTR> { let MIOperandInfo = (ops pointer, i8imm, pointer, i32imm, Segments); }
def leamem : Operand<i32> { let MIOperandInfo = (ops R32, i8imm, R32, i32imm, Segments); }
def target : Operand<OtherVT>;
def condition : Operand<i8>;
def byte32 : Operand<i32>;
let WantsParent = true in def address : ComplexPattern<iPTR, 5, "selectAddress">;
def leaAddress : ComplexPattern<i32, 5, "selectLea", [add, sub, mul, shl, frameindex]>;
def relocated : ComplexPattern<iAny, 1, "selectRelocated", [imm], [], 0>;
def : GIComplexOperandMatcher<s64, "selectAddress">, GIComplexPatternEquiv<address>;

def WithFlags : SDTypeProfile<2, 2, [SDTCisSameAs<0, 2>, SDTCisSameAs<0, 3>, SDTCisInt<0>, SDTCisVT<1, i32>]>;
def Compares : SDTypeProfile<1, 2, [SDTCisVT<0, i32>, SDTCisSameAs<1, 2>]>;
def add_flags : SDNode<"CiscISD::ADD", WithFlags, [SDNPCommutative]>;
def compare : SDNode<"CiscISD::CMP", Compares>;
def strict_compare : SDNode<"CiscISD::STRICT_CMP", Compares, [SDNPHasChain]>;
def any_compare : PatFrags<(ops node:$a, node:$b), [(strict_compare node:$a, node:$b), (compare node:$a, node:$b)]>;
def jump_if : SDNode<"CiscISD::JUMP_IF", SDTypeProfile<0, 3, [SDTCisVT<0, OtherVT>, SDTCisVT<1, i8>, SDTCisVT<2, i32>]>, [SDNPHasChain]>;
def move_if : SDNode<"CiscISD::MOVE_IF", SDTypeProfile<1, 4, [SDTCisSameAs<0, 1>, SDTCisSameAs<1, 2>, SDTCisVT<3, i8>, SDTCisVT<4, i32>]>>;
def wrapper : SDNode<"CiscISD::Wrapper", SDTypeProfile<1, 1, [SDTCisSameAs<0, 1>, SDTCisPtrTy<0>]>>;
def call : SDNode<"CiscISD::CALL", SDTypeProfile<0, -1, [SDTCisVT<0, iPTR>]>, [SDNPHasChain, SDNPOutGlue, SDNPOptInGlue, SDNPVariadic]>;
def return : SDNode<"CiscISD::RET", SDTypeProfile<0, -1, [SDTCisVT<0, i32>]>, [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;
def spread : SDNode<"CiscISD::SPREAD", SDTypeProfile<1, 1, [SDTCisVec<0>]>>;
def spread_load : SDNode<"CiscISD::SPREAD_LOAD", SDTLoad, [SDNPHasChain, SDNPMayLoad, SDNPMemOperand]>;
def compare_lanes : SDNode<"CiscISD::CMP_LANES", SDTypeProfile<1, 3, [SDTCVecEltisVT<0, i1>, SDTCisVec<1>, SDTCisSameAs<2, 1>, SDTCisSameNumEltsAs<0, 1>, SDTCisVT<3, i8>]>>;
def swap_in_memory : SDNode<"CiscISD::SWAP", SDTypeProfile<0, 3, [SDTCisPtrTy<0>, SDTCisInt<1>, SDTCisVT<2, i8>]>, [SDNPHasChain, SDNPMayStore, SDNPMayLoad]>;
def fused : SDNode<"ISD::FMA", SDTFPTernaryOp, [SDNPCommutative]>;
def callseq_start : SDNode<"ISD::CALLSEQ_START", SDCallSeqStart<[SDTCisVT<0, i32>, SDTCisVT<1, i32>]>, [SDNPHasChain, SDNPOutGlue]>;

def isByte : ImmLeaf<i32, [{ return isInt<8>(Imm); }]>;
def onlyImm : PatLeaf<(imm), [{ return !usedTwice(N); }]>;
def onlyByte : PatLeaf<(isByte), [{ return !usedTwice(N); }]>;
def EQUAL : PatLeaf<(i8 4)>;
def widened : PatLeaf<(i32 R32:$src), [{ return clearsTop(N); }]>;
def fpOne : FPImmLeaf<fAny, [{ return Imm.isExactlyValue(1.0); }]>;
def negated : SDNodeXForm<imm, [{ return getI32Imm(-N->getSExtValue(), SDLoc(N)); }]>;
def lowHalf : SDNodeXForm<imm, [{ return CurDAG->getTargetConstant(N->getZExtValue() & 65535, SDLoc(N), MVT::i32); }]>;
def swapped : SDNodeXForm<timm, [{ return swapCondition(N); }]>;
def laneOf : SDNodeXForm<extract_subvector, [{ return laneNumber(N); }]>;
def : GICustomOperandRenderer<"renderNegated">, GISDNodeXFormEquiv<negated>;
def upperPart : PatFrag<(ops node:$v, node:$i), (extract_subvector node:$v, node:$i), [{ return true; }], laneOf>;
def load32 : PatFrag<(ops node:$p), (i32 (unindexedload node:$p)), [{ return isPlain(N); }]>;
def alignedLoad : PatFrag<(ops node:$p), (load node:$p), [{ return isAligned(N); }]> { let GISelPredicateCode = [{ return isAligned(MI); }]; }
def extload8 : PatFrag<(ops node:$p), (i32 (extloadi8 node:$p))>;
def selectOnce : PatFrag<(ops node:$m, node:$a, node:$b), (vselect node:$m, node:$a, node:$b), [{ return isProfitable(N); }]>;

class I<dag o, dag i, list<dag> p = []> : Instruction {
  let Namespace = "Cisc";
  let OutOperandList = o;
  let InOperandList = i;
  let Pattern = p;
}
class Width<ValueType vt, RegisterClass rc, Operand operand, SDPatternOperator matcher> {
  ValueType VT = vt;
  RegisterClass RC = rc;
  Operand Imm = operand;
  SDPatternOperator Matcher = matcher;
}
def W8 : Width<i8, R8, i8imm, onlyImm>;
def W16 : Width<i16, R16, i16imm, imm>;
def anyImm : PatLeaf<(i32 relocated)>;
def W32 : Width<i32, R32, i32imm, anyImm>;
def W64 : Width<i64, R64, i64imm, null_frag>;

multiclass Arithmetic<Width w, SDPatternOperator plain, SDPatternOperator flagged> {
  let Defs = [FLAGS] in {
    let Constraints = "$a = $d" in {
      def rr : I<(outs w.RC:$d), (ins w.RC:$a, w.RC:$b), [(set w.RC:$d, FLAGS, (flagged w.RC:$a, w.RC:$b))]>;
      def ri : I<(outs w.RC:$d), (ins w.RC:$a, w.Imm:$b), [(set w.RC:$d, FLAGS, (flagged w.RC:$a, w.Matcher:$b))]>;
      def rm : I<(outs w.RC:$d), (ins w.RC:$a, mem:$b), [(set w.RC:$d, (plain w.RC:$a, (load address:$b)))]>;
    }
    def mi : I<(outs), (ins mem:$p, w.Imm:$b), [(store (plain (w.VT (load address:$p)), w.Matcher:$b), address:$p)]>;
  }
  def : Pat<(plain w.RC:$a, w.RC:$b), (!cast<Instruction>(NAME#rr) w.RC:$a, w.RC:$b)>;
  def : Pat<(plain w.RC:$a, imm:$b), (!cast<Instruction>(NAME#ri) w.RC:$a, imm:$b)>;
}
foreach w = [W8, W16, W32, W64] in {
  defm ADD#w.VT.Size : Arithmetic<w, add, add_flags>;
  defm XOR#w.VT.Size : Arithmetic<w, xor, null_frag>;
}
def MOVE32 : I<(outs R32:$d), (ins R32:$a)>;
def SET32 : I<(outs R32:$d), (ins i32imm:$i), [(set R32:$d, imm:$i)]>;
def SET64 : I<(outs R64:$d), (ins i64imm:$i), [(set R64:$d, imm:$i)]>;
let Defs = [FLAGS], AddedComplexity = 10 in def ZERO32 : I<(outs R32:$d), (ins), [(set R32:$d, 0)]>;
def LEA : I<(outs R32:$d), (ins leamem:$p), [(set R32:$d, leaAddress:$p)]>;
def LOAD32 : I<(outs R32:$d), (ins mem:$p), [(set R32:$d, (load32 address:$p))]>;
def LOADZ8 : I<(outs R32:$d), (ins mem:$p), [(set R32:$d, (zextloadi8 address:$p))]>;
def ZEXT8 : I<(outs R32:$d), (ins R8:$a), [(set R32:$d, (zext R8:$a))]>;
def STORE32i : I<(outs), (ins mem:$p, i32imm:$i), [(store (i32 onlyImm:$i), address:$p)]>;
def STORE8 : I<(outs), (ins mem:$p, R8:$a), [(store R8:$a, address:$p)]>;
let Defs = [FLAGS] in {
  def CMP32 : I<(outs), (ins R32:$a, R32:$b), [(set FLAGS, (compare R32:$a, R32:$b))]>;
  def TEST32 : I<(outs), (ins R32:$a, byte32:$b), [(set FLAGS, (compare (and R32:$a, onlyByte:$b), 0))]>;
  def FCMP : I<(outs), (ins F32:$a, F32:$b), [(set FLAGS, (any_compare (f32 F32:$a), F32:$b))]>;
  let Uses = [L1] in def SHL32 : I<(outs R32:$d), (ins R32:$a), [(set R32:$d, (shl R32:$a, L1))]>;
}
let Defs = [L0, FLAGS, S0], Uses = [L0] in def MUL8 : I<(outs), (ins R8:$b), [(set L0, FLAGS, (add_flags L0, R8:$b))]>;
let Defs = [L0, FLAGS], Uses = [L0] in def MULT8 : I<(outs), (ins R8:$b), [(set L0, (mul L0, R8:$b))]>;
let Defs = [E0, FLAGS], Uses = [E0] in def SWAP : I<(outs), (ins mem:$p, R32:$a), [(swap_in_memory address:$p, R32:$a, 4)]>;
let Uses = [FLAGS] in {
  def MOVEIF : I<(outs R32:$d), (ins R32:$a, R32:$b, condition:$c), [(set R32:$d, (move_if R32:$a, R32:$b, timm:$c, FLAGS))]>;
  let isTerminator = 1, isBranch = 1 in def JUMPIF : I<(outs), (ins target:$to, condition:$c), [(jump_if bb:$to, timm:$c, FLAGS)]>;
}
let isTerminator = 1, isBarrier = 1 in {
  def JUMP : I<(outs), (ins target:$to), [(br bb:$to)]>;
  def JUMPm : I<(outs), (ins mem:$p), [(brind (load32 address:$p))]>;
  def RETURN : I<(outs), (ins i32imm:$n, variable_ops), [(return timm:$n)]>;
}
let isCall = 1 in {
  def CALLi : I<(outs), (ins i32imm:$to)>;
  def CALLr : I<(outs), (ins pointer:$to), [(call pointer:$to)]>;
}
def ADJUST : I<(outs), (ins i32imm:$a, i32imm:$b, i32imm:$c)>;
def FENCE : I<(outs), (ins), [(atomic_fence (timm), (timm))]>;
def FETCH : I<(outs), (ins mem:$p), [(prefetch address:$p, timm, (i32 3), (i32 1))]>;
def TRAP : I<(outs), (ins), [(trap)]>;
def EXCHANGE : I<(outs R32:$d), (ins R32:$a, mem:$p), [(set R32:$d, (atomic_swap_i32 address:$p, R32:$a))]>;
def TICKS : I<(outs R64:$d), (ins), [(set R64:$d, (readcyclecounter))]>;

def : Pat<(callseq_start timm:$a, timm:$b), (ADJUST i32imm:$a, i32imm:$b, 0)>;
def : Pat<(i32 (wrapper tglobaladdr:$g)), (SET32 tglobaladdr:$g)>;
def : Pat<(i32 (wrapper mcsym:$g)), (SET32 mcsym:$g)>;
def : Pat<(add R32:$a, (wrapper tconstpool:$g)), (ADD32ri R32:$a, tconstpool:$g)>;
def : Pat<(call (i32 texternalsym:$to)), (CALLi texternalsym:$to)>;
def : Pat<(call (i32 imm:$to)), (CALLi imm:$to)>, Requires<[ForSize]>;
def : Pat<(i8 0), (EXTRACT_SUBREG (ZERO32), low8)>;
def : Pat<(i64 0), (SUBREG_TO_REG (i64 0), (ZERO32), low32)>;
def : Pat<(i64 (zext widened:$a)), (SUBREG_TO_REG (i64 0), R32:$a, low32)>;
def : Pat<(i64 (zext R32:$a)), (SUBREG_TO_REG (i64 0), (MOVE32 R32:$a), low32)>;
def : Pat<(i64 (anyext R32:$a)), (INSERT_SUBREG (i64 (IMPLICIT_DEF)), R32:$a, low32)>;
def : Pat<(i32 (anyext R16:$a)), (INSERT_SUBREG (IMPLICIT_DEF), R16:$a, low16)>;
def : Pat<(i8 (trunc R64:$a)), (EXTRACT_SUBREG R64:$a, low8)>;
def : Pat<(i8 (trunc (srl R16:$a, (i8 8)))), (EXTRACT_SUBREG (i16 (COPY_TO_REGCLASS R16:$a, R16Low)), high8)>;
def : Pat<(i16 (zext R8:$a)), (EXTRACT_SUBREG (ZEXT8 R8:$a), low16)>;
def : Pat<(and R64:$a, 0x00000000FFFFFFFF), (SUBREG_TO_REG (i64 0), (MOVE32 (EXTRACT_SUBREG R64:$a, low32)), low32)>;
def : Pat<(sext_inreg R32:$a, i8), (ZEXT8 (EXTRACT_SUBREG R32:$a, low8))>;
def : Pat<(extload8 address:$p), (LOADZ8 address:$p)>;
def : Pat<(i32 (zextloadi1 address:$p)), (LOADZ8 address:$p)>;
def : Pat<(i32 (atomic_load_nonext_32 address:$p)), (LOAD32 address:$p)>;
def : Pat<(atomic_store_8 R8:$a, address:$p), (STORE8 address:$p, R8:$a)>;
def : Pat<(sub R32:$a, imm:$b), (ADD32ri R32:$a, (negated imm:$b))>;
def : Pat<(or R32:$a, imm:$b), (ADD32ri R32:$a, (lowHalf (i32 (negated imm:$b))))>;
def : Pat<(udiv R32:$a, imm:$b), (ADD32ri R32:$a, (i32 (negated (i32 (lowHalf $b)))))>;
def : Pat<(move_if R32:$a, R32:$b, EQUAL, FLAGS), (MOVEIF R32:$b, R32:$a, EQUAL)>;
def : Pat<(move_if (load32 address:$p), R32:$b, timm:$c, FLAGS), (MOVEIF R32:$b, (LOAD32 address:$p), (swapped timm:$c))>;
def : Pat<(compare R32:$a, 0), (CMP32 R32:$a, R32:$a)>;
def : Pat<(add_flags R32:$a, 128), (ADD32ri R32:$a, -128)>;
def : Pat<(shl R32:$a, (and L1, 31)), (SHL32 R32:$a)>;
def : Pat<(rotl R32:$a, (i8 (trunc (and R32:$b, 31)))), (ADD32rr $a, $b)>;
def : Pat<(store (i32 (bitconvert (f32 fpimm))), address:$p), (STORE32i address:$p, (i32 0))>;
def : Pattern<(ctpop R32:$a), [(MOVE32 $a)]>;

class Lanes<int count, ValueType element, RegisterClass rc> {
  ValueType VT = !cast<ValueType>("v" # count # element);
  ValueType MaskVT = !cast<ValueType>("v" # count # "i1");
  RegisterClass RC = rc;
  RegisterClass Mask = !cast<RegisterClass>("M" # count);
  dag Zeros = (VT immAllZerosV);
}
def F4 : Lanes<4, f32, V128>;
def I8 : Lanes<8, i32, V256>;
multiclass Masked<Lanes _, dag inputs, dag operation, dag masked = operation> {
  def NAME : I<(outs _.RC:$d), inputs, [(set _.RC:$d, operation)]>;
  def k : I<(outs _.RC:$d), !con((ins _.RC:$old, _.Mask:$m), inputs), [(set _.RC:$d, (selectOnce _.Mask:$m, masked, _.RC:$old))]>;
  def kz : I<(outs _.RC:$d), !con((ins _.Mask:$m), inputs), [(set _.RC:$d, (vselect _.Mask:$m, masked, _.Zeros))]>;
}
let Predicates = [HasVec2], Uses = [FPCTL], mayRaiseFPException = 1 in {
  defm VADD : Masked<F4, (ins V128:$a, V128:$b), (v4f32 (any_fadd V128:$a, V128:$b)), (v4f32 (fadd V128:$a, V128:$b))>;
  defm VADDb : Masked<F4, (ins V128:$a, mem:$p), (any_fadd V128:$a, (v4f32 (spread_load address:$p)))>;
  defm VCEIL : Masked<F4, (ins V128:$a), (v4f32 (any_fceil V128:$a))>;
  defm VTOFP : Masked<F4, (ins V128:$a), (v4f32 (any_sint_to_fp (v4i32 V128:$a)))>;
  defm VAND : Masked<I8, (ins V256:$a, V256:$b), (v8i32 (and (vnot V256:$a), V256:$b))>;
  def NARROW : I<(outs F32:$d), (ins F64:$a), [(set F32:$d, (any_fpround F64:$a))]>;
  def TOINT : I<(outs R32:$d), (ins F32:$a), [(set R32:$d, (any_fp_to_sint F32:$a))]>;
  def FUSED : I<(outs F32:$d), (ins F32:$a, F32:$b, F32:$c), [(set F32:$d, (any_fma (fneg F32:$a), F32:$b, F32:$c))]>;
}
def VCMP : I<(outs M4:$d), (ins V128:$a, V128:$b, i8imm:$c), [(set M4:$d, (compare_lanes (v4f32 V128:$a), V128:$b, timm:$c))]>;
def VEQ : I<(outs M8:$d), (ins V256:$a, V256:$b), [(set M8:$d, (setcc (v8i32 V256:$a), V256:$b, SETEQ))]>;
def VZERO : I<(outs V128:$d), (ins), [(set V128:$d, (v4f32 immAllZerosV))]>;
def FONE : I<(outs F32:$d), (ins), [(set F32:$d, fpOne)]>;
def VLOAD : I<(outs V128:$d), (ins mem:$p), [(set V128:$d, (v4f32 (alignedLoad address:$p)))]>;
def VUPPER : I<(outs V128:$d), (ins V256:$a, i8imm:$i)>;
def KNOT : I<(outs M8:$d), (ins M8:$a), [(set M8:$d, (vnot M8:$a))]>;
def KBOTH : I<(outs MPair:$d), (ins V128:$a)>;
def : Pat<(v4i32 immAllZerosV), (VZERO)>;
def : Pat<(v2i64 (alignedLoad address:$p)), (VLOAD address:$p)>;
def : Pat<(v4i32 (bitconvert (v4f32 V128:$a))), (v4i32 V128:$a)>;
def : Pat<(i8 (bitconvert (v8i1 M8:$m))), (EXTRACT_SUBREG (i32 (COPY_TO_REGCLASS M8:$m, R32)), low8)>;
def : Pat<(f32 (extractelt (v4f32 V128:$a), (iPTR 0))), (COPY_TO_REGCLASS (v4f32 V128:$a), F32)>;
def : Pat<(v4f32 (scalar_to_vector F32:$a)), (COPY_TO_REGCLASS F32:$a, V128)>;
def : Pat<(v4i32 (extract_subvector (v8i32 V256:$a), (iPTR 0))), (v4i32 (EXTRACT_SUBREG V256:$a, low128))>;
def : Pat<(v8i32 (insert_subvector undef, (v4i32 V128:$a), (iPTR 0))), (INSERT_SUBREG (IMPLICIT_DEF), V128:$a, low128)>;
def : Pat<(v4i32 (upperPart:$part (v8i32 V256:$a), (iPTR imm))), (VUPPER V256:$a, (laneOf V128:$part))>;
def : Pat<(v4f32 (spread (f32 F32:$a))), (VCEIL (v4f32 (COPY_TO_REGCLASS F32:$a, V128)))>;
def : Pat<(v4f32 (masked_ld address:$p, undef, (v4i1 immAllOnesV), undef)), (VLOAD address:$p)>;
def : Pat<(v4i1 (vnot M4:$m)), (COPY_TO_REGCLASS (KNOT (COPY_TO_REGCLASS M4:$m, M8)), M4)>;
def : Pat<(v4i1 (setcc (v4i32 V128:$a), V128:$a, cond)), (EXTRACT_SUBREG (KBOTH V128:$a), mask1)>;
def : Pat<(v1i1 (and M1:$a, M1:$a)), (COPY_TO_REGCLASS (KNOT (COPY_TO_REGCLASS M1:$a, M8)), M1)>;
def : Pat<(fused F32:$a, F32:$b, F32:$c), (FUSED $a, $b, $c)>;
def : Pat<(i32 (ctlz (i32 7))), (SET32 (negated (i32 -3)))>;
def : Pat<(cttz (i32 (isByte:$i))), (SET32 (isByte:$i))>;
def : Pat<(f128 (fneg V128:$a)), (VCEIL V128:$a)>;
def : Pat<(f64 (extloadf32 address:$p)), (COPY_TO_REGCLASS (v4f32 (VLOAD address:$p)), F64)>;
def : Pat<(i32 (any_fsetcc F32:$a, F32:$a, SETOEQ)), (TOINT $a)>;
