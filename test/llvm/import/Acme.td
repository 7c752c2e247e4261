// A made-up back end in the styles of real ones, written against LLVM's own headers.
include "llvm/Target/Target.td"

def FeatureWide : SubtargetFeature<"wide", "IsWide", "true", "64-bit registers">;
def FeatureMul : SubtargetFeature<"mul", "HasMul", "true", "Multiplier">;
def FeatureFloat : SubtargetFeature<"float", "HasFloat", "true", "Floats">;
def IsWide : Predicate<"Subtarget->isWide()">;
def HasMul : Predicate<"Subtarget->hasMul()">;
def HasFloatAndMul : Predicate<"Subtarget->hasFloat() && Subtarget->hasMul()">;
def WantsSize : Predicate<"shouldOptForSize(MF)">;
def : ProcessorModel<"generic", NoSchedModel, []>;

def Wide : HwMode<[IsWide]>;
def XT : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;

let Namespace = "Acme" in {
  def even : SubRegIndex<32>;
  def odd : SubRegIndex<32, 32>;
  foreach n = 0...15 in {
    def R#n : Register<"r"#n>;
    def S#n : Register<"s"#n>;
    def V#n : Register<"v"#n>;
  }
  def SR : Register<"sr">;
  def ACC : Register<"acc">;
}

def GPR : RegisterClass<"Acme", [XT], 32, (add (sequence "R%u", 0, 15), ACC)> {
  let RegInfos = RegInfoByHwMode<[DefaultMode, Wide], [RegInfo<32, 32, 32>, RegInfo<64, 64, 64>]>;
}
def SPR : RegisterClass<"Acme", [f32], 32, (sequence "S%u", 0, 15)>;
def SPRLow : RegisterClass<"Acme", [f32], 32, (trunc (rotl SPR, 1), 4)>;
def SPairs : RegisterTuples<[even, odd], [(decimate SPR, 2), (decimate (shl SPR, 1), 2)]>;
def DPR : RegisterClass<"Acme", [f64, v2f32], 64, (add SPairs)>;
def VPR : RegisterClass<"Acme", [v4i32, v8i16, v4f32], 128, (interleave (sequence "V%u", 0, 7), (sequence "V%u", 8, 15))>;
def Status : RegisterClass<"Acme", [i32], 32, (add SR)> { let isAllocatable = 0; }
def GPROperand : RegisterOperand<GPR>;

def GPRBank : RegisterBank<"GPRB", [GPR]>;
def FPRBank : RegisterBank<"FPRB", [SPR, DPR]>;
def VPRBank : RegisterBank<"VPRB", [VPR]>;

def simm12 : Operand<XT>, ImmLeaf<XT, [{ return isInt<12>(Imm); }]>;
def scaled8 : Operand<XT>, ImmLeaf<XT, [{ return isShiftedInt<8, 2>(Imm) && Imm != 0; }]>;
def shamt : Operand<XT>, ImmLeaf<XT, [{ return Imm >= 0 && Imm < 32; }]>;
def lane : Operand<i32>, TImmLeaf<i32, [{ return (uint32_t)Imm < 4; }]>;
def HI16 : SDNodeXForm<imm, [{ return CurDAG->getTargetConstant(N->getZExtValue() >> 16, SDLoc(N), MVT::i32); }]>;
def upper : PatLeaf<(imm), [{ uint64_t value = N->getZExtValue(); return isUInt<32>(value) && !(value & 0xffff); }], HI16>;
def rotatable : PatLeaf<(imm), [{ return Acme::encodeRotated(N->getZExtValue()) != -1; }]>;
def fpzero : FPImmLeaf<f32, [{ return Imm.isPosZero(); }]>;
def always : PredicateOperand<OtherVT, (ops i32imm, Status), (ops (i32 14), (i32 zero_reg))>;
def saturate : OperandWithDefaultOps<i1, (ops (i1 0))>;
def mem : Operand<iPTR> { let MIOperandInfo = (ops GPR:$base, simm12:$offset); }
def target : Operand<OtherVT>;

def indexed : ComplexPattern<iPTR, 2, "SelectIndexed", [frameindex]>;
def : GIComplexOperandMatcher<s32, "selectIndexed">, GIComplexPatternEquiv<indexed>;
def shifted : ComplexPattern<XT, 2, "SelectShifted<3>", [shl]>;

def AcmeHi : SDNode<"AcmeISD::Hi", SDTIntUnaryOp>;
def AcmeCmp : SDNode<"AcmeISD::CMP", SDTypeProfile<1, 2, [SDTCisVT<0, i32>, SDTCisSameAs<1, 2>]>>;
def AcmeCall : SDNode<"AcmeISD::CALL", SDTypeProfile<0, -1, [SDTCisPtrTy<0>]>, [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;
def AcmeRet : SDNode<"AcmeISD::RET", SDTNone, [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;
def AcmeDup : SDNode<"AcmeISD::DUP", SDTypeProfile<1, 1, [SDTCisVec<0>]>>;
def callseq_start : SDNode<"ISD::CALLSEQ_START", SDCallSeqStart<[SDTCisVT<0, i32>, SDTCisVT<1, i32>]>, [SDNPHasChain]>;
def G_DUP : GenericInstruction {
  let Namespace = "Acme";
  let OutOperandList = (outs type0:$dst);
  let InOperandList = (ins type1:$lane);
  let hasSideEffects = 0;
}
def : GINodeEquiv<G_DUP, AcmeDup>;

let TargetPrefix = "acme" in {
  def int_acme_pick : Intrinsic<[llvm_float_ty], [llvm_v4f32_ty, llvm_i32_ty], [IntrNoMem, ImmArg<ArgIndex<1>>]>;
  def int_acme_halve : Intrinsic<[llvm_anyvector_ty], [LLVMMatchType<0>, LLVMMatchType<0>], [IntrNoMem, Commutative]>;
  def int_acme_sleep : Intrinsic<[], [llvm_anyint_ty]>;
}

class I<dag o, dag i, list<dag> p = []> : Instruction {
  let Namespace = "Acme";
  let OutOperandList = o;
  let InOperandList = i;
  let Pattern = p;
}

multiclass Alu<SDPatternOperator op, Operand immediate = simm12> {
  def rr : I<(outs GPR:$d), (ins GPR:$a, GPROperand:$b, always:$p), [(set GPR:$d, (op GPR:$a, GPROperand:$b))]>;
  def ri : I<(outs GPR:$d), (ins GPR:$a, immediate:$b, always:$p), [(set GPR:$d, (op GPR:$a, immediate:$b))]>;
}

def or_as_add : PatFrag<(ops node:$a, node:$b), (or node:$a, node:$b), [{ return N->getFlags().hasDisjoint(); }]>;
def add_like : PatFrags<(ops node:$a, node:$b), [(add node:$a, node:$b), (or_as_add node:$a, node:$b)]>;
def single_mul : PatFrag<(ops node:$a, node:$b), (mul node:$a, node:$b), [{ return N->hasOneUse(); }]>;

defm ADD : Alu<add_like>;
defm AND : Alu<and>;
defm XOR : Alu<xor>;
defm SHL : Alu<shl, shamt>;
defm NEVER : Alu<null_frag>;
let Predicates = [HasMul] in {
  defm MUL : Alu<mul>;
  def MAC : I<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c), [(set GPR:$d, (add (single_mul GPR:$a, GPR:$b), GPR:$c))]>;
  def DIVREM : I<(outs GPR:$q, GPR:$r), (ins GPR:$a, GPR:$b), [(set GPR:$q, GPR:$r, (udivrem GPR:$a, GPR:$b))]>;
  let Uses = [ACC], Defs = [ACC] in def DIVA : I<(outs), (ins GPR:$b), [(set ACC, (sdiv ACC, GPR:$b))]>;
}
let Defs = [SR] in {
  def SUBS : I<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, (sub GPR:$a, GPR:$b))]>;
  def CMP : I<(outs), (ins GPR:$a, GPR:$b), [(set SR, (AcmeCmp GPR:$a, GPR:$b))]>;
}
def MOVI : I<(outs GPR:$d), (ins simm12:$c), [(set GPR:$d, simm12:$c)]>;
def MOVHI : I<(outs GPR:$d), (ins i32imm:$c), [(set GPR:$d, upper:$c)]>;
def MOVROT : I<(outs GPR:$d), (ins i32imm:$c), [(set GPR:$d, rotatable:$c)]>;
def SLT : I<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, (setlt GPR:$a, GPR:$b))]>;
def SEXTB : I<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, (sext_inreg GPR:$a, i8))]>;
def SEL : I<(outs GPR:$d), (ins GPR:$c, GPR:$a, GPR:$b), [(set GPR:$d, (select GPR:$c, GPR:$a, GPR:$b))]>;
def ADDSH : I<(outs GPR:$d), (ins GPR:$a, GPR:$b, i32imm:$n)>;
def LEA : I<(outs GPR:$d), (ins mem:$p), [(set GPR:$d, indexed:$p)]>;
def STI : I<(outs), (ins i32imm:$v, GPR:$p)>;
def SLEEP : I<(outs), (ins GPR:$n), [(int_acme_sleep GPR:$n)]>;

def LW : I<(outs GPR:$d), (ins mem:$p), [(set GPR:$d, (load indexed:$p))]>;
def SW : I<(outs), (ins GPR:$v, mem:$p), [(store GPR:$v, indexed:$p)]>;
let mayLoad = 1 in foreach name = ["LB", "LBU", "LACQ"] in def "" # name : I<(outs GPR:$d), (ins GPR:$base, simm12:$offset)>;
def SB : I<(outs), (ins GPR:$v, GPR:$p), [(truncstorei8 GPR:$v, GPR:$p)]>;
def AMOADD : I<(outs GPR:$d), (ins GPR:$p, GPR:$v), [(set GPR:$d, (atomic_load_add_i32_acquire GPR:$p, GPR:$v))]>;

let isTerminator = 1, isBranch = 1 in {
  def BEQ : I<(outs), (ins GPR:$a, GPR:$b, target:$t), [(brcond (XT (seteq GPR:$a, GPR:$b)), bb:$t)]>;
  let isBarrier = 1 in {
    def J : I<(outs), (ins target:$t), [(br bb:$t)]>;
    def JR : I<(outs), (ins GPR:$t), [(brind GPR:$t)]>;
    def RET : I<(outs), (ins), [(AcmeRet)]> { let isReturn = 1; }
  }
}
def CALL : I<(outs), (ins i32imm:$f), [(AcmeCall tglobaladdr:$f)]> { let isCall = 1; }
def ADJDOWN : I<(outs), (ins i32imm:$a, i32imm:$b), [(callseq_start timm:$a, timm:$b)]>;

def FADD : I<(outs SPR:$d), (ins SPR:$a, SPRLow:$b, saturate:$s), [(set SPR:$d, (any_fadd SPR:$a, SPRLow:$b))]>;
def FNEG : I<(outs SPR:$d), (ins SPR:$a), [(set f32:$d, (fneg f32:$a))]>;
def FLT : I<(outs GPR:$d), (ins SPR:$a, SPR:$b), [(set GPR:$d, (setolt SPR:$a, SPR:$b))]>;
def FMADD : I<(outs SPR:$d), (ins SPR:$a, SPR:$b, SPR:$c), [(set SPR:$d, (fma SPR:$a, SPR:$b, SPR:$c))]>,
            Requires<[HasFloatAndMul]>;
def FZERO : I<(outs SPR:$d), (ins), [(set SPR:$d, fpzero)]>;
def VADD : I<(outs VPR:$d), (ins VPR:$a, VPR:$b), [(set VPR:$d, (v4i32 (add VPR:$a, VPR:$b)))]>;
def VHALVE : I<(outs VPR:$d), (ins VPR:$a, VPR:$b), [(set v8i16:$d, (int_acme_halve v8i16:$a, v8i16:$b))]>;
def VPICK : I<(outs SPR:$d), (ins VPR:$a, lane:$n), [(set SPR:$d, (int_acme_pick VPR:$a, lane:$n))]>;
def VDUP : I<(outs VPR:$d), (ins SPR:$a), [(set v4f32:$d, (AcmeDup SPR:$a))]>;
def VNOT : I<(outs VPR:$d), (ins VPR:$a), [(set v4i32:$d, (vnot v4i32:$a))]>;
def VZERO : I<(outs VPR:$d), (ins), [(set v4i32:$d, immAllZerosV)]>;

def twice : OutPatFrag<(ops node:$a), (ADDrr $a, $a)>;

def : Pat<(XT (mul GPR:$a, 2)), (twice $a)>, Requires<[WantsSize]>;
def : Pat<(store (i32 imm:$v), GPR:$p), (STI imm:$v, GPR:$p)>;
def : Pat<(XT (not GPR:$a)), (XORri GPR:$a, -1)>;
def : Pat<(XT (setgt GPR:$a, GPR:$b)), (SLT GPR:$b, GPR:$a)>;
def : Pat<(XT (setge GPR:$a, GPR:$b)), (XORri (SLT GPR:$a, GPR:$b), 1)>;
def : Pat<(XT (setlt SPR:$a, SPR:$b)), (FLT SPR:$a, SPR:$b)>;
def : Pat<(add GPR:$a, (shifted GPR:$b, i32:$n)), (ADDSH GPR:$a, GPR:$b, $n)>;
def : Pat<(XT (sextloadi8 (add GPR:$p, scaled8:$n))), (LB GPR:$p, scaled8:$n)>;
def : Pat<(XT (zextloadi8 GPR:$p)), (LBU GPR:$p, 0)>;
def : Pat<(XT (extloadi8 GPR:$p)), (LBU GPR:$p, 0)>;
def : Pat<(XT (atomic_load_nonext_32 GPR:$p)), (LACQ GPR:$p, 0)>;
def : Pat<(XT (AcmeHi tglobaladdr:$g)), (MOVHI tglobaladdr:$g)>;
def : Pat<(XT frameindex:$object), (ADDri $object, 0)>;
def : Pat<(brcond (XT (seteq GPR:$a, 0)), bb:$t), (BEQ GPR:$a, (XT R0), bb:$t)>;
def : Pat<(v4i32 (bitconvert (v8i16 VPR:$a))), (v4i32 VPR:$a)>;
def : Pat<(f32 (extractelt v2f32:$a, (XT 1))), (EXTRACT_SUBREG $a, odd)>;
def : Pat<(v2f32 (build_vector f32:$a, f32:$b)), (REG_SEQUENCE DPR, $a, even, $b, odd)>;
def : Pat<(v2f32 (scalar_to_vector f32:$a)), (INSERT_SUBREG (v2f32 (IMPLICIT_DEF)), $a, even)>;
def : Pat<(v2f32 (insertelt immAllZerosV, f32:$a, (XT 0))), (SUBREG_TO_REG (i32 0), $a, even)>;
def : Pat<(f64 (fneg DPR:$a)), (INSERT_SUBREG $a, (FNEG (EXTRACT_SUBREG $a, odd)), odd)>;
def : Pat<(f32 (bitconvert i32:$a)), (COPY_TO_REGCLASS $a, SPR)>;

def AcmeInstrInfo : InstrInfo;
defm : RemapAllTargetPseudoPointerOperands<GPR>;
def Acme : Target { let InstructionSet = AcmeInstrInfo; }
