// A made-up load-store machine with register tuples, scalable vectors, predicated instructions and two widths.
include "llvm/Target/Target.td"
include "llvm/TableGen/SearchableTable.td"

def FeatureWide : SubtargetFeature<"wide", "IsWide", "true", "64-bit registers">;
def FeatureOld : SubtargetFeature<"old", "HasModern", "false", "An old core">;
def IsWide : Predicate<"Subtarget->isWide()">;
def IsLittle : Predicate<"MF->getDataLayout().isLittleEndian()">;
def Wide : HwMode<[IsWide]>;
def WordVT : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def PairVT : ValueTypeByHwMode<[DefaultMode], [f64]>;
def WordInfo : RegInfoByHwMode<[DefaultMode, Wide], [RegInfo<32, 32, 32>, RegInfo<64, 64, 64>]>;

let Namespace = "Risc" in {
  def even : SubRegIndex<32> { let SubRegRanges = SubRegRangeByHwMode<[DefaultMode, Wide], [SubRegRange<32>, SubRegRange<64>]>; }
  def odd : SubRegIndex<32, 32>;
  def hpart : SubRegIndex<16>;
  def spart : SubRegIndex<32>;
  def dpart : SubRegIndex<64>;
  def qpart : SubRegIndex<128>;
  foreach n = 0...3 in { def dlist#n : SubRegIndex<64, -1>; def zlist#n : SubRegIndex<-1, -1>; }
  def second_spart : ComposedSubRegIndex<dlist1, spart>;
  def Plain : RegAltNameIndex;
  foreach n = 0...7 in {
    let isConstant = !eq(n, 0) in def R#n : Register<"r"#n>, DwarfRegNum<[n]>;
    def H#n : Register<"h"#n>;
    let SubRegIndices = [hpart] in def S#n : RegisterWithSubRegs<"s"#n, [!cast<Register>("H"#n)]>;
    let SubRegIndices = [spart] in def D#n : RegisterWithSubRegs<"d"#n, [!cast<Register>("S"#n)]>;
    let SubRegIndices = [dpart] in def Q#n : RegisterWithSubRegs<"q"#n, [!cast<Register>("D"#n)]>;
    let SubRegIndices = [qpart] in def Z#n : RegisterWithSubRegs<"z"#n, [!cast<Register>("Q"#n)]>;
    def P#n : Register<"p"#n>;
  }
  def SP : Register<"sp">;
  def CC : Register<"cc">;
}
class Regs<list<ValueType> types, int align, dag members> : RegisterClass<"Risc", types, align, members>;
let RegInfos = WordInfo in {
  def GPR : Regs<[WordVT], 32, (sequence "R%u", 0, 7)>;
  def GPRsp : Regs<[WordVT], 32, (add GPR, SP)>;
}
def Pairs : RegisterTuples<[even, odd], [(decimate GPR, 2), (decimate (rotl GPR, 1), 2)]>;
def Pair : Regs<[PairVT, untyped], 64, (add Pairs)> { let Size = 64; }
def FH : Regs<[f16, bf16, i16], 16, (sequence "H%u", 0, 7)>;
def FS : Regs<[f32, i32], 32, (sequence "S%u", 0, 7)>;
def FD : Regs<[f64, i64, v2f32, v1f64, v8i8, v4i16, v2i32, v1i64], 64, (sequence "D%u", 0, 7)>;
def FQ : Regs<[v16i8, v8i16, v4i32, v2i64, v4f32, v2f64, f128, v3i32], 128, (sequence "Q%u", 0, 7)>;
def ZR : Regs<[nxv16i8, nxv8i16, nxv4i32, nxv2i64, nxv2f32, nxv4f32], 128, (sequence "Z%u", 0, 7)> { let Size = 128; }
def PR : Regs<[nxv16i1, nxv4i1, nxv2i1, nxv1i1, aarch64svcount], 16, (sequence "P%u", 0, 7)> { let Size = 16; }
def DLists : RegisterTuples<[dlist0, dlist1, dlist2], [(rotl FD, 0), (rotl FD, 1), (rotl FD, 2)]>;
def ZLists : RegisterTuples<[zlist0, zlist1], [(add Z0, Z1), (add Z4, Z5)], ["z0_z4", "z1_z5"]>;
def DDD : Regs<[untyped], 64, (add DLists)> { let Size = 192; }
def ZZ : Regs<[untyped, riscv_nxv8i8x2], 128, (add ZLists)> { let Size = 256; }
let isAllocatable = 0 in def Status : Regs<[i32], 32, (add CC)>;
def VD : RegisterOperand<FD>;
def VQ : RegisterOperand<FQ>;
def ZAny : RegisterOperand<ZR>;
def GPRz : RegisterOperand<GPR> { let GIZeroRegister = R0; }
def Pointers : RegClassByHwMode<[DefaultMode, Wide], [GPRsp, GPRsp]>;
def PointerOperand : RegisterOperand<Pointers>;

def RiscInstrs : InstrInfo;
def Risc : Target { let InstructionSet = RiscInstrs; }
defm : RemapAllTargetPseudoPointerOperands<Pointers>;

class SystemRegister<string name, bits<12> number> { string Name = name; bits<12> Number = number; code Needs = [{ {} }]; }
def : SystemRegister<"status", 3>;
def SystemRegisters : GenericTable { let FilterClass = "SystemRegister"; let Fields = ["Name", "Number", "Needs"]; string TypeOf_Needs = "code"; }
def CC_Risc : CallingConv<[CCIfType<[i8, i16], CCPromoteToType<i32>>, CCAssignToReg<[R1, R2]>]>;
def Saved : CalleeSavedRegs<(add (sequence "R%u", 4, 7))>;

let TargetPrefix = "risc" in {
  def int_risc_mix : DefaultAttrsIntrinsic<[llvm_anyvector_ty], [LLVMMatchType<0>, LLVMMatchType<0>], [IntrNoMem, Commutative]>;
  def int_risc_widen : DefaultAttrsIntrinsic<[llvm_anyvector_ty], [LLVMTruncatedType<0>], [IntrNoMem]>;
  def int_risc_sum : DefaultAttrsIntrinsic<[llvm_anyint_ty], [llvm_anyvector_ty], [IntrNoMem]>;
  def int_risc_hint : Intrinsic<[], [llvm_i32_ty]>;
  def int_risc_wait : Intrinsic<[], [llvm_i32_ty], [ImmArg<ArgIndex<0>>]>;
  def int_risc_reserve : Intrinsic<[llvm_anyint_ty], [llvm_anyptr_ty]>;
  def int_risc_halves : Intrinsic<[llvm_anyint_ty, LLVMMatchType<0>], [llvm_double_ty], [IntrNoMem]>;
  def int_risc_count : Intrinsic<[llvm_anyint_ty], [LLVMScalarOrSameVectorWidth<0, llvm_i1_ty>, llvm_metadata_ty], [IntrNoMem]>;
}

def simm12 : Operand<WordVT>, ImmLeaf<WordVT, [{ return isInt<12>(Imm); }]>;
def uimm5 : Operand<i32>, TImmLeaf<i32, [{ return isUInt<5>(Imm); }]>;
def scale : SDNodeXForm<imm, [{ return CurDAG->getTargetConstant(N->getSExtValue() / 4, SDLoc(N), MVT::i64); }]>;
def scaled : Operand<WordVT>, ImmLeaf<WordVT, [{ return Imm % 4 == 0; }], scale>;
def encodeMask : SDNodeXForm<imm, [{ return encode(N); }]>;
def bitMask : Operand<WordVT>, IntImmLeaf<WordVT, [{ return isMask(Imm); }], encodeMask>;
def encodeFloat : SDNodeXForm<fpimm, [{ return encodeFloat(N); }]>;
def smallFloat : Operand<f32>, FPImmLeaf<f32, [{ return isSmall(Imm); }], encodeFloat>;
def toFrame : SDNodeXForm<frameindex, [{ return targetFrame(N); }]>;
def toCode : SDNodeXForm<cond, [{ return machineCode(N); }]>;
def lane : Operand<i64>, ImmLeaf<i64, [{ return ((uint64_t)Imm) < 4; }]>;
def label : Operand<OtherVT>;
def shifted : Operand<WordVT>, ComplexPattern<WordVT, 2, "SelectShifted<true, 4>", [shl, srl]> { let MIOperandInfo = (ops GPR, i32imm); }
def extend : Operand<i32> { let MIOperandInfo = (ops i32imm:$signed, i32imm:$shift); }
def selectExtend : ComplexPattern<iPTR, 4, "SelectExtend<32>">;
def indexed : ComplexPattern<iPTR, 2, "SelectIndexed">;
def splatImm : ComplexPattern<vAny, 1, "SelectSplat", [splat_vector], [], 3>;
def allActive : ComplexPattern<untyped, 0, "SelectAllActive">;
def memory : Operand<iPTR> { let MIOperandInfo = (ops GPR:$base, simm12:$offset); }
def when : PredicateOperand<OtherVT, (ops i32imm, Status), (ops (i32 14), (i32 zero_reg))>;
def setsFlags : OptionalDefOperand<OtherVT, (ops Status), (ops (i32 zero_reg))>;
def rounding : OperandWithDefaultOps<i32, (ops (i32 7))>;
def inactive : OperandWithDefaultOps<OtherVT, (ops (i32 0), (v4i32 undef_tied_input))> { let MIOperandInfo = (ops i32imm, FQ); }

def duplicate : SDNode<"RiscISD::DUP", SDTypeProfile<1, 1, [SDTCisVec<0>]>>;
def G_DUP : GenericInstruction { let Namespace = "Risc"; let OutOperandList = (outs type0:$d); let InOperandList = (ins type1:$a); let hasSideEffects = 0; }
def : GINodeEquiv<G_DUP, duplicate>;
def shiftLanes : SDNode<"RiscISD::VSHL", SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisInt<2>]>>;
def G_VSHL : GenericInstruction { let Namespace = "Risc"; let OutOperandList = (outs type0:$d); let InOperandList = (ins type0:$a, untyped_imm_0:$n); let hasSideEffects = 0; }
def : GINodeEquiv<G_VSHL, shiftLanes>;
def nativeCast : SDNode<"RiscISD::CAST", SDTUnaryOp>;
def addIf : SDNode<"RiscISD::ADD_IF", SDTypeProfile<1, 3, [SDTCisVec<0>, SDTCVecEltisVT<1, i1>, SDTCisSameNumEltsAs<0, 1>, SDTCisSameAs<0, 2>, SDTCisSameAs<2, 3>]>>;
def selectCC : SDNode<"RiscISD::SELECT_CC", SDTypeProfile<1, 5, [SDTCisSameAs<1, 2>, SDTCisVT<3, OtherVT>, SDTCisSameAs<0, 4>, SDTCisSameAs<4, 5>]>>;
def extendFrom : SDNode<"RiscISD::EXTEND", SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisVT<2, OtherVT>]>>;
def split : SDNode<"RiscISD::SPLIT", SDTypeProfile<2, 1, [SDTCisVT<0, i32>, SDTCisVT<1, i32>, SDTCisVT<2, f64>]>>;
def addLike : PatFrags<(ops node:$a, node:$b), [(add node:$a, node:$b), (or node:$a, node:$b)], [{ return isAddLike(N); }]>;
def anyMix : PatFrags<(ops node:$a, node:$b), [(int_risc_mix node:$a, node:$b), (smin node:$a, node:$b)]>;
def anyZero : PatFrags<(ops), [(v4i32 immAllZerosV), (duplicate (i32 0)), (bitconvert (v2i64 immAllZerosV))]>;
def anyExtend : PatFrags<(ops node:$a), [(any_fpextend node:$a), (fpextend node:$a)]>;
def oneUseMul : PatFrag<(ops node:$a, node:$b), (mul node:$a, node:$b)> { let HasOneUse = 1; }
def byOperands : PatFrag<(ops node:$a, node:$b), (xor node:$a, node:$b), [{ return f(Operands); }]> { let PredicateCodeUsesOperands = 1; let GISelPredicateCode = [{ return g(Operands); }]; }
class Binary<dag body> : PatFrag<(ops node:$LHS, node:$RHS), body>;

class I<dag o, dag i, list<dag> p = []> : Instruction {
  let Namespace = "Risc";
  let OutOperandList = o;
  let InOperandList = i;
  let Pattern = p;
  field bits<32> Inst;
  bits<5> d;
  let Inst{4-0} = d;
}
def ADDI : I<(outs GPR:$d), (ins GPRsp:$a, simm12:$i), [(set GPR:$d, (addLike GPRsp:$a, simm12:$i))]>;
def ADD : I<(outs GPR:$d), (ins GPR:$a, GPR:$b, when:$p, setsFlags:$s), [(set GPR:$d, (add GPR:$a, GPR:$b))]>;
def ADDS : I<(outs GPR:$d), (ins GPR:$a, (shifted $b, $n):$op), [(set GPR:$d, (add GPR:$a, shifted:$op))]>;
def BIC : I<(outs GPR:$d), (ins GPR:$a, shifted:$b), [(set GPR:$d, (Binary<(and node:$LHS, (not node:$RHS))> GPR:$a, shifted:$b))]>;
def ANDI : I<(outs GPR:$d), (ins GPR:$a, bitMask:$i), [(set GPR:$d, (and GPR:$a, bitMask:$i))]>;
def MADD : I<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c), [(set WordVT:$d, (add (oneUseMul WordVT:$a, WordVT:$b), WordVT:$c))]>;
def LOAD : I<(outs GPR:$d), (ins GPRsp:$p, scaled:$i), [(set GPR:$d, (load (indexed GPRsp:$p, scaled:$i)))]>;
def LOADX : I<(outs FS:$d), (ins GPRsp:$p, GPR:$x, extend:$e), [(set (f32 FS:$d), (load (selectExtend GPRsp:$p, GPR:$x, extend:$e)))]>;
def LOADM : I<(outs GPR:$d), (ins memory:$p), [(set GPR:$d, (sextloadi8 indexed:$p))]>;
def LOADN : I<(outs GPR:$d), (ins (memory $base, $offset):$p), [(set GPR:$d, (zextloadi8 indexed:$p))]>;
def STORE : I<(outs), (ins GPRz:$a, PointerOperand:$p, simm12:$i)>;
def STOREPRE : I<(outs GPRsp:$back), (ins GPR:$a, GPRsp:$p, simm12:$i)> { let mayStore = 1; }
def BEQ : I<(outs), (ins GPR:$a, GPR:$b, label:$to)> { let isTerminator = 1; let isBranch = 1; }
def SELECT : I<(outs GPR:$d), (ins GPR:$a, GPR:$b, i32imm:$cc, GPR:$t, GPR:$f)>;
def FMOVI : I<(outs FS:$d), (ins smallFloat:$i), [(set FS:$d, smallFloat:$i)]>;
def FADD : I<(outs FS:$d), (ins FS:$a, FS:$b, rounding:$r), [(set (f32 FS:$d), (any_fadd (f32 FS:$a), (f32 FS:$b)))]>;
def FEXT : I<(outs FD:$d), (ins FS:$a), [(set (f64 FD:$d), (anyExtend (f32 FS:$a)))]>;
def HINT : I<(outs), (ins uimm5:$i), [(int_risc_wait uimm5:$i)]>;
def HALVES : I<(outs GPR:$lo, GPR:$hi), (ins Pair:$a), [(set GPR:$lo, GPR:$hi, (split Pair:$a))]>;
def MULWIDE : I<(outs GPR:$lo, GPR:$hi), (ins GPR:$a, GPR:$b), [(set GPR:$lo, GPR:$hi, (umullohi GPR:$a, GPR:$b))]>;
def RESERVE : I<(outs GPR:$d), (ins GPRsp:$p)> { let mayLoad = 1; let hasSideEffects = 1; }
def MIX : I<(outs VQ:$d), (ins VQ:$a, VQ:$b), [(set (v4i32 VQ:$d), (anyMix (v4i32 VQ:$a), (v4i32 VQ:$b)))]>;
def MIXM : I<(outs VQ:$d), (ins VQ:$a, inactive:$m)>;
def WIDEN : I<(outs VQ:$d), (ins VD:$a), [(set (v4i32 VQ:$d), (int_risc_widen (v4i16 VD:$a)))]>;
def SUM : I<(outs FS:$d), (ins VQ:$a)>;
def DUP : I<(outs VQ:$d), (ins GPR:$a), [(set (v4i32 VQ:$d), (duplicate GPR:$a))]>;
def VSHL : I<(outs VQ:$d), (ins VQ:$a, uimm5:$n), [(set (v4i32 VQ:$d), (shiftLanes (v4i32 VQ:$a), (i32 uimm5:$n)))]>;
def LANE : I<(outs FS:$d), (ins VQ:$a, lane:$i), [(set (i32 FS:$d), (vector_extract (v4i32 VQ:$a), lane:$i))]>;
def TABLE : I<(outs VD:$d), (ins DDD:$t, VD:$i)>;
def LIST : I<(outs DDD:$d), (ins VD:$i)>;
def ZADD : I<(outs ZAny:$d), (ins PR:$p, ZAny:$a, ZAny:$b)>;
def ZADDI : I<(outs ZAny:$d), (ins ZAny:$a, i32imm:$i)>;
def ZSPLIT : I<(outs ZZ:$d), (ins ZAny:$a)>;
def PTRUE : I<(outs PR:$d), (ins i32imm:$pattern)>;
def ANY : I<(outs unknown:$d), (ins unknown:$a, variable_ops)>;

def both : OutPatFrag<(ops node:$a), (ADD $a, $a)>;
def twelve : OutPatFrag<(ops), (WordVT 12)>;
def : InstAlias<"nop", (ADDI R0, SP, 0)>;
def : Pat<(WordVT 0), (COPY (WordVT R0))>;
def : Pat<(simm12:$i), (ADDI (WordVT R0), simm12:$i)>;
def : Pat<(WordVT (frameindex:$f)), (ADDI (iPTR (toFrame $f)), 0)>;
def : Pat<(WordVT (shl GPR:$a, (WordVT 2))), (both (both $a))>;
def : Pat<(WordVT (mul GPR:$a, 12)), (ADDI $a, (twelve))>;
def : Pat<(WordVT (ineg GPR:$a)), (MADD GPR:$a, GPR:$a, R0)>;
def : Pat<(WordVT (sub GPR:$a, GPR:$b)), (ADD $a, $b)>;
def : Pat<(WordVT (byOperands GPR:$a, GPR:$b)), (ADD $a, $b)>;
def : Pat<(i64 (sext_inreg (add GPR:$a, GPR:$b), i32)), (ADD $a, $b)>;
def : Pat<(i64 (assertzext GPR:$a)), (COPY $a)>;
def : Pat<(WordVT (extendFrom GPR:$a, i8)), (ANDI $a, 255)>;
def : Pat<(WordVT (or GPR:$a, (shifted GPR:$b, i32imm:$n))), (ADDS $a, (shifted $b, $n))>;
def : Pat<(WordVT (srl GPR:$a, shifted:$b)), (ADDS $a, shifted:$b)>;
def : Pat<(store (WordVT GPRz:$a), (indexed PointerOperand:$p, simm12:$i)), (STORE GPRz:$a, PointerOperand:$p, simm12:$i)>;
def : Pat<(truncstorei8 (WordVT GPR:$a), GPRsp:$p), (STORE $a, $p, 0)>;
def : Pat<(pre_store (WordVT GPR:$a), GPRsp:$p, simm12:$i), (STOREPRE $a, $p, simm12:$i)>;
def : Pat<(brcond (WordVT (seteq (WordVT GPR:$a), GPR:$b)), bb:$to), (BEQ $a, $b, label:$to)>;
def : Pat<(brcond (WordVT GPR:$a), bb:$to), (BEQ $a, (WordVT R0), bb:$to)>;
def : Pat<(brcc SETNE, (WordVT GPR:$a), GPR:$b, bb:$to), (BEQ $a, $b, bb:$to)>;
def : Pat<(WordVT (selectCC (WordVT GPR:$a), GPR:$b, SETLT, GPR:$t, GPR:$f)), (SELECT $a, $b, 2, $t, $f)>;
def : Pat<(WordVT (selectCC (WordVT GPR:$a), 0, cond:$cc, GPR:$t, GPR:$f)), (SELECT $a, R0, (toCode $cc), $t, $f)>;
def : Pat<(WordVT (select (WordVT (setult (WordVT GPR:$a), GPR:$b)), GPR:$t, GPR:$f)), (SELECT $a, $b, 3, $t, $f)>;
def : Pat<(WordVT (setlt (f32 FS:$a), FS:$b)), (COPY_TO_REGCLASS (f32 (FADD $a, $b, 1)), GPR)>;
def : Pat<(WordVT (setcc (f32 FS:$a), FS:$b, SETUO)), (COPY_TO_REGCLASS (f32 (FADD $a, $b)), GPR)>;
def : Pat<(WordVT (strict_fsetccs (f32 FS:$a), FS:$b, SETOLT)), (COPY_TO_REGCLASS (f32 (FADD $a, $b)), GPR)>;
def : Pat<(int_risc_hint (i32 imm:$i)), (HINT imm:$i)>;
def : Pat<(int_risc_wait 3), (HINT 0)>;
def : Pat<(WordVT (int_risc_reserve GPRsp:$p)), (RESERVE $p)>;
def : Pat<(int_risc_halves Pair:$a), (HALVES $a)>;
def : Pat<(WordVT (int_risc_count (WordVT GPR:$a), srcvalue)), (ADD $a, $a)>;
def : Pat<(WordVT (atomic_cmp_swap_i32 GPRsp:$p, 0, 1)), (RESERVE $p)>;
def : Pat<(atomic_fence (WordVT 4), (timm)), (HINT 1)>;
def : Pat<(f64 (fabs Pair:$a)), (REG_SEQUENCE Pair, (i32 (EXTRACT_SUBREG $a, even)), even, (i32 R0), odd)>;
def : Pat<(i32 (int_risc_sum (v4i32 VQ:$a))), (EXTRACT_SUBREG (INSERT_SUBREG (v4i32 (IMPLICIT_DEF)), (i32 (SUM VQ:$a)), spart), spart)>;
def : Pat<(i32 (vecreduce_add (v4i32 VQ:$a))), (SUM VQ:$a)>;
def : Pat<(v4i32 (sub anyZero, VQ:$a)), (MIXM $a)>;
def : Pat<(v4i32 (nativeCast (v2i64 FQ:$a))), (v4i32 FQ:$a)>, Requires<[IsLittle]>;
def : Pat<(v1i64 (bitconvert (f64 FD:$a))), (v1i64 FD:$a)>;
def : Pat<(v1f64 (fneg (v1f64 FD:$a))), (FEXT (f32 (EXTRACT_SUBREG $a, spart)))>;
def : Pat<(bf16 (bitconvert (f16 FH:$a))), (COPY_TO_REGCLASS $a, FH)>;
def : Pat<(v3i32 (add FQ:$a, FQ:$b)), (MIX $a, $b)>;
def : Pat<(v4i32 (concat_vectors (v2i32 VD:$a), undef)), (INSERT_SUBREG (IMPLICIT_DEF), VD:$a, dpart)>;
def : Pat<(v2i32 (extract_subvector (v4i32 FQ:$a), (i64 0))), (EXTRACT_SUBREG $a, dpart)>;
def : Pat<(v4i32 (vector_insert (v4i32 undef), (i32 FS:$a), (i64 0))), (SUBREG_TO_REG (i32 0), $a, spart)>;
def : Pat<(v2f32 (build_vector f32:$a, f32:$a)), (INSERT_SUBREG (v2f32 (IMPLICIT_DEF)), $a, spart)>;
def : Pat<(v8i8 (and v8i8:$a, v8i8:$b)), (TABLE (REG_SEQUENCE DDD, $a, dlist0, $b, dlist1, (v8i8 (IMPLICIT_DEF)), dlist2), $b)>;
def : Pat<(f32 (fsqrt f32:$a)), (EXTRACT_SUBREG (LIST (v8i8 (COPY_TO_REGCLASS $a, FD))), second_spart)>;
def : Pat<(v4i32 (abs v4i32:$a)), (ANY $a)>;
foreach vt = [nxv4i32, nxv2i64] in {
  defvar mask = !if(!eq(vt, nxv4i32), nxv4i1, nxv2i1);
  def : Pat<(vt (addIf mask:$p, vt:$a, vt:$b)), (ZADD $p, $a, $b)>;
  def : Pat<(vt (addIf (mask (allActive)), vt:$a, (splatImm i32:$i))), (ZADDI $a, $i)>;
  def : Pat<(vt (add vt:$a, vt:$b)), (ZADD (mask (PTRUE 31)), $a, $b)>;
  def : Pat<(vt (mul vt:$a, (vt (splat_vector (i32 (uimm5:$i)))))), (ZADDI $a, $i)>;
  def : Pat<(vt (ctlz vt:$a)), (EXTRACT_SUBREG (ZSPLIT $a), zlist1)>;
  def : Pat<(mask immAllOnesV), (PTRUE 31)>;
}
def : Pat<(v4i32 (vector_extract_subvec nxv4i32:$a, (i64 0))), (EXTRACT_SUBREG $a, qpart)>;
def : Pat<(nxv4i32 (step_vector (i32 1))), (ZADDI (nxv4i32 (IMPLICIT_DEF)), 1)>;
def : Pat<(WordVT (vscale (WordVT 16))), (ADDI R0, 1)>;
def : Pat<(aarch64svcount (bitconvert nxv16i1:$a)), (COPY_TO_REGCLASS $a, PR)>;

// Looser habits: type indices that the patterns do not keep, an optional result, parts of no one size.
def sameLanes : SDNode<"RiscISD::FCMEQ", SDTypeProfile<1, 2, [SDTCisSameAs<1, 2>]>>;
def G_FCMEQ : GenericInstruction { let Namespace = "Risc"; let OutOperandList = (outs type0:$d); let InOperandList = (ins type0:$a, type0:$b); let hasSideEffects = 0; }
def : GINodeEquiv<G_FCMEQ, sameLanes>;
def : Pat<(v2i32 (sameLanes (v4f32 VQ:$a), VQ:$b)), (EXTRACT_SUBREG (v4i32 (MIX $a, $b)), dpart)>;
def writesFlags : OptionalDefOperand<OtherVT, (ops Status), (ops (i32 CC))>;
def REV : I<(outs GPR:$d, writesFlags:$s), (ins GPR:$a, when:$p), [(set GPR:$d, (bswap GPR:$a))]>;
def ZJOIN : I<(outs ZAny:$d), (ins ZZ:$a)>;
def : Pat<(nxv4i32 (cttz nxv4i32:$a)), (ZJOIN (REG_SEQUENCE ZZ, $a, zlist0, (nxv4i32 (IMPLICIT_DEF)), zlist1))>;
def Word : PatLeaf<(WordVT GPR:$r)>;
def high : SDNodeXForm<imm, [{ return upperBits(N); }]>;
def upper : SDNode<"RiscISD::HI", SDTIntUnaryOp>;
def frame : ComplexPattern<iPTR, 1, "SelectFrame", [frameindex]>;
def modified : ComplexPattern<untyped, 2, "SelectModifiers">;
def FMUL : I<(outs FS:$d), (ins i32imm:$m, FS:$a), [(set f32:$d, (fcanonicalize (f32 (modified f32:$a, i32:$m))))]>;
def SEL : I<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set Word:$d, (smax Word:$a, Word:$b))]>;
def : Pat<(umax Word:$a, Word:$b), (ADD Word:$a, (both Word:$b))>;
def : Pat<(WordVT imm:$i), (ADDI (ADDI R0, (high imm:$i)), (scale imm:$i))>;
def : Pat<(WordVT (upper tglobaladdr:$g)), (ADDI R0, (high tglobaladdr:$g))>;
def : Pat<(WordVT (upper tblockaddress:$g)), (ADDI R0, tblockaddress:$g)>;
def : Pat<(WordVT (load frame:$f)), (LOAD frame:$f, 0)>;
def : Pat<(WordVT frame:$f), (ADDI frame:$f, 0)>;
def : Pat<(f32 (fabs (f32 (modified f32:$a, i32:$m)))), (FMUL (high $m), $a)>;
def : Pat<(f32 undef), (IMPLICIT_DEF)>;
def : Pat<(f32 (fneg f32:$a)), (FMUL 0b10, (f32 (COPY $a)))>;
def : Pat<(WordVT (zextloadi16 (add GPRsp:$p, simm12:$i))), (LOAD $p, (WordVT simm12:$i))>;
def : Pat<(WordVT (trunc (i64 (bitconvert (f64 FD:$a))))), (COPY_TO_REGCLASS (i32 (EXTRACT_SUBREG $a, spart)), GPR)>;
def : Pat<(store (f32 (extractelt (v4f32 VQ:$a), 0)), GPRsp:$p), (STORE (COPY_TO_REGCLASS (f32 (EXTRACT_SUBREG $a, spart)), GPR), $p, 0)>;
def : Pat<(v4i32 (fp_to_sint_sat_gi v4f32:$a)), (MIXM $a)>;
def : Pat<(v4i32 (sext_inreg v4i32:$a, v4i8)), (MIXM $a)>;
def : Pat<(v4i32 (vselect v4i32:$m, v4i32:$a, immAllZerosV)), (MIX $m, $a)>;
def : Pat<(WordVT (is_fpclass f32:$a, (i32 timm:$m))), (COPY_TO_REGCLASS (f32 (FMUL $m, $a)), GPR)>;
let Namespace = "Risc" in {
  def second_hpart : ComposedSubRegIndex<second_spart, hpart>;
}
def : Pat<(f16 (fsqrt f16:$a)), (EXTRACT_SUBREG (LIST (v8i8 (COPY_TO_REGCLASS $a, FD))), second_hpart)>;
