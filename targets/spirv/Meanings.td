// What the instructions compute, from the specifications of SPIR-V and OpenCL.std. Where those leave a result
// undefined, so does the generic opcode.

class UnaryMeaning<Instruction instruction, Instruction opcode> : Meaning<instruction, (ofType $dst, (opcode $a))>;
class BinaryMeaning<Instruction instruction, Instruction opcode> : Meaning<instruction, (opcode $a, $b)>;
class IntegerTest<Instruction instruction, CondCode predicate> : Meaning<instruction, (G_ICMP predicate, $a, $b)>;
class FloatTest<Instruction instruction, CondCode predicate> : Meaning<instruction, (G_FCMP predicate, $a, $b)>;

// Constants
def : Meaning<OpConstantI, (ofType $dst, (G_CONSTANT $bits))>;
def : Meaning<OpConstantF, (ofType $dst, (G_CONSTANT $bits))>;
def : Meaning<OpConstantTrue, (ofType $dst, (G_CONSTANT -1))>;
def : Meaning<OpConstantFalse, (ofType $dst, (G_CONSTANT 0))>;
def : Meaning<OpConstantNull, (ofType $dst, (G_CONSTANT 0))>;
def : Meaning<OpUndef, (ofType $dst, (G_IMPLICIT_DEF))>;
def : Meaning<GLOBAL_ADDRESS, (results $variable)>;
def : Meaning<OpCopyObject, (results $a)>;

// Integers
def : BinaryMeaning<OpIAdd, G_ADD>;
def : BinaryMeaning<OpISub, G_SUB>;
def : BinaryMeaning<OpIMul, G_MUL>;
def : BinaryMeaning<OpUDiv, G_UDIV>;
def : BinaryMeaning<OpSDiv, G_SDIV>;
def : BinaryMeaning<OpUMod, G_UREM>;
def : BinaryMeaning<OpSRem, G_SREM>;
def : BinaryMeaning<OpShiftLeftLogical, G_SHL>;
def : BinaryMeaning<OpShiftRightLogical, G_LSHR>;
def : BinaryMeaning<OpShiftRightArithmetic, G_ASHR>;
def : BinaryMeaning<OpBitwiseAnd, G_AND>;
def : BinaryMeaning<OpBitwiseOr, G_OR>;
def : BinaryMeaning<OpBitwiseXor, G_XOR>;
def : Meaning<OpSNegate, (G_SUB 0, $a)>;
def : Meaning<OpNot, (G_XOR $a, -1)>;
def : UnaryMeaning<OpBitCount, G_CTPOP>;
def : UnaryMeaning<OpBitReverse, G_BITREVERSE>;

// OpenCL defines these as if with unlimited precision.
def exactSigned : OutPatFrag<(ops node:$x), (ofType (withBits $x, (mul 2, (bitsOf $x))), (G_SEXT $x))>;
def exactUnsigned : OutPatFrag<(ops node:$x), (ofType (withBits $x, (mul 2, (bitsOf $x))), (G_ZEXT $x))>;

multiclass ExactMeanings<string sign, OutPatFrag exact, CondCode less, Instruction shiftDown, Instruction saturate> {
  defvar prefix = "CL_" # sign # "_";
  defvar isLess = (G_ICMP less, $a, $b);
  defvar sum = (G_ADD (exact $a), (exact $b));
  def : Meaning<!cast<Op>(prefix # "min"), (G_SELECT isLess, $a, $b)>;
  def : Meaning<!cast<Op>(prefix # "max"), (G_SELECT isLess, $b, $a)>;
  def : Meaning<!cast<Op>(prefix # "abs_diff"), (G_SELECT isLess, (G_SUB $b, $a), (G_SUB $a, $b))>;
  def : Meaning<!cast<Op>(prefix # "hadd"), (ofType $dst, (G_TRUNC (shiftDown sum, 1)))>;
  def : Meaning<!cast<Op>(prefix # "rhadd"), (ofType $dst, (G_TRUNC (shiftDown (G_ADD sum, 1), 1)))>;
  def : Meaning<!cast<Op>(prefix # "add_sat"), (ofType $dst, (saturate sum))>;
}
defm : ExactMeanings<"s", exactSigned, SETLT, G_ASHR, G_TRUNC_SSAT_S>;
defm : ExactMeanings<"u", exactUnsigned, SETULT, G_LSHR, G_TRUNC_USAT_U>;
def : Meaning<CL_s_sub_sat, (ofType $dst, (G_TRUNC_SSAT_S (G_SUB (exactSigned $a), (exactSigned $b))))>;
def : Meaning<CL_u_sub_sat, (ofType $dst, (G_TRUNC_SSAT_U (G_SUB (exactUnsigned $a), (exactUnsigned $b))))>;
def : BinaryMeaning<CL_s_mul_hi, G_SMULH>;
def : BinaryMeaning<CL_u_mul_hi, G_UMULH>;
def : Meaning<CL_s_mad_hi, (G_ADD (G_SMULH $a, $b), $c)>;
def : Meaning<CL_u_mad_hi, (G_ADD (G_UMULH $a, $b), $c)>;
def : Meaning<CL_s_mad_sat, (ofType $dst, (G_TRUNC_SSAT_S (G_ADD (G_MUL (exactSigned $a), (exactSigned $b)), (exactSigned $c))))>;
def : Meaning<CL_u_mad_sat,
              (ofType $dst, (G_TRUNC_USAT_U (G_ADD (G_MUL (exactUnsigned $a), (exactUnsigned $b)), (exactUnsigned $c))))>;
foreach join = [CL_s_upsample, CL_u_upsample] in
  def : Meaning<join, (G_OR (G_SHL (exactUnsigned $a), (bitsOf $a)), (exactUnsigned $b))>;
def : Meaning<CL_s_clamp, (G_SMIN (G_SMAX $a, $b), $c)>;
def : Meaning<CL_u_clamp, (G_UMIN (G_UMAX $a, $b), $c)>;
def : Meaning<CL_s_abs, (G_SELECT (setlt $a, 0), (G_SUB 0, $a), $a)>;
def : Meaning<CL_u_abs, (results $a)>;
def : Meaning<CL_rotate, (G_FSHL $a, $a, $b)>;
def : Meaning<CL_bitselect, (G_OR (G_AND $a, (G_XOR $c, -1)), (G_AND $b, $c))>;
def : UnaryMeaning<CL_popcount, G_CTPOP>;
def : UnaryMeaning<CL_clz, G_CTLZ>;
def : UnaryMeaning<CL_ctz, G_CTTZ>;

// Booleans and compares
def : BinaryMeaning<OpLogicalAnd, G_AND>;
def : BinaryMeaning<OpLogicalOr, G_OR>;
def : IntegerTest<OpLogicalEqual, SETEQ>;
def : IntegerTest<OpLogicalNotEqual, SETNE>;
def : Meaning<OpLogicalNot, (seteq $a, 0)>;
def : UnaryMeaning<OpAny, G_VECREDUCE_OR>;
def : UnaryMeaning<OpAll, G_VECREDUCE_AND>;
def : Meaning<OpSelect, (G_SELECT $condition, $a, $b)>;
def : IntegerTest<OpIEqual, SETEQ>;
def : IntegerTest<OpINotEqual, SETNE>;
def : FloatTest<OpFOrdEqual, SETOEQ>;
def : FloatTest<OpFOrdNotEqual, SETONE>;
def : FloatTest<OpLessOrGreater, SETONE>;
def : FloatTest<OpFUnordEqual, SETUEQ>;
def : FloatTest<OpFUnordNotEqual, SETUNE>;
def : FloatTest<OpOrdered, SETO>;
def : FloatTest<OpUnordered, SETUO>;
def : Meaning<OpIsNan, (setuo $a, $a)>;
def : Meaning<OpIsInf, (ofType $dst, (G_IS_FPCLASS $a, 0x204))>;
def : Meaning<OpIsFinite, (ofType $dst, (G_IS_FPCLASS $a, 0x1f8))>;
def : Meaning<OpIsNormal, (ofType $dst, (G_IS_FPCLASS $a, 0x108))>;
def : Meaning<OpSignBitSet, (setlt $a, 0)>;
foreach row = [["LessThan", "LT"], ["LessThanEqual", "LE"], ["GreaterThan", "GT"], ["GreaterThanEqual", "GE"]] in {
  def : IntegerTest<!cast<Op>("OpS" # row[0]), !cast<CondCode>("SET" # row[1])>;
  def : IntegerTest<!cast<Op>("OpU" # row[0]), !cast<CondCode>("SETU" # row[1])>;
  def : FloatTest<!cast<Op>("OpFOrd" # row[0]), !cast<CondCode>("SETO" # row[1])>;
  def : FloatTest<!cast<Op>("OpFUnord" # row[0]), !cast<CondCode>("SETU" # row[1])>;
}

// Floats
def : BinaryMeaning<OpFAdd, G_FADD>;
def : BinaryMeaning<OpFSub, G_FSUB>;
def : BinaryMeaning<OpFMul, G_FMUL>;
def : BinaryMeaning<OpFDiv, G_FDIV>;
def : BinaryMeaning<CL_fmod, G_FREM>;
def : BinaryMeaning<CL_fmin, G_FMINNUM>;
def : BinaryMeaning<CL_fmax, G_FMAXNUM>;
def : BinaryMeaning<CL_copysign, G_FCOPYSIGN>;
def : BinaryMeaning<CL_pow, G_FPOW>;
def : BinaryMeaning<CL_pown, G_FPOWI>;
def : BinaryMeaning<CL_ldexp, G_FLDEXP>;
def : BinaryMeaning<CL_atan2, G_FATAN2>;
def : BinaryMeaning<OpFRem, G_FREM>;
def : Meaning<CL_fma, (G_FMA $a, $b, $c)>;
def : UnaryMeaning<OpFNegate, G_FNEG>;
def : UnaryMeaning<CL_fabs, G_FABS>;
def : UnaryMeaning<CL_sqrt, G_FSQRT>;
def : UnaryMeaning<CL_ceil, G_FCEIL>;
def : UnaryMeaning<CL_floor, G_FFLOOR>;
def : UnaryMeaning<CL_rint, G_INTRINSIC_ROUNDEVEN>;
def : UnaryMeaning<CL_trunc, G_INTRINSIC_TRUNC>;
def : UnaryMeaning<CL_round, G_INTRINSIC_ROUND>;
foreach name = LibraryFunctions in
  def : UnaryMeaning<!cast<Op>("CL_" # name), !cast<Instruction>("G_F" # !toupper(name))>;

// Conversions
def Widens : Where<(isGt (bitsOf $dst), (bitsOf $a))>;
foreach row = [[OpUConvert, G_ZEXT, G_TRUNC], [OpSConvert, G_SEXT, G_TRUNC], [OpFConvert, G_FPEXT, G_FPTRUNC]] in {
  let Predicates = [Widens] in def : UnaryMeaning<row[0], row[1]>;
  def : UnaryMeaning<row[0], row[2]>;
}
def : UnaryMeaning<OpConvertFToS, G_FPTOSI>;
def : UnaryMeaning<OpConvertFToU, G_FPTOUI>;
def : UnaryMeaning<OpConvertSToF, G_SITOFP>;
def : UnaryMeaning<OpConvertUToF, G_UITOFP>;
def : UnaryMeaning<OpBitcast, G_BITCAST>;
def : UnaryMeaning<OpConvertPtrToU, G_PTRTOINT>;
def : UnaryMeaning<OpConvertUToPtr, G_INTTOPTR>;
// A pointer is the same address in every storage class.
foreach cast = [G_ADDRSPACE_CAST, OpPtrCastToGeneric, OpGenericCastToPtr] in def : Meaning<cast, (node $a)>;
foreach exponent = [G_SPV_ILOGB, CL_ilogb] in
  def : Meaning<exponent, (G_SELECT (setogt (G_FABS $a), 0), (G_SUB (resultAt 1, (G_FFREXP $a)), 1), undef)>;

// Vectors. The composite instructions also serve aggregates, of which a Meaning cannot speak.
def OfVector : Where<(isVectorType $whole)>;
foreach construct = [OpCompositeConstruct, OpConstantComposite] in
  def : Meaning<construct, (ofType $dst, (G_BUILD_VECTOR variable_ops)), [Where<(isVectorType $dst)>]>;
def : Meaning<OpCompositeExtract, (G_EXTRACT_VECTOR_ELT $whole, (i32 $index)), [OfVector]>;
def : Meaning<OpCompositeInsert, (G_INSERT_VECTOR_ELT $whole, $part, (i32 $index)), [OfVector]>;
def : Meaning<OpVectorExtractDynamic, (G_EXTRACT_VECTOR_ELT $vector, $lane)>;
def : Meaning<OpVectorInsertDynamic, (G_INSERT_VECTOR_ELT $vector, $element, $lane)>;
def : Meaning<OpVectorShuffle, (ofType $dst, (G_SHUFFLE_VECTOR $a, $b, $mask))>;

// Memory and control flow
foreach chain = [OpByteChain, OpInBoundsByteChain] in def : Meaning<chain, (G_PTR_ADD $a, $b)>;
def : Meaning<OpCopyMemorySized, (G_MEMCPY $to, $from, $size, 0)>;
foreach reader = [OpLoad, G_SPV_LOAD] in def : Meaning<reader, (ofType $dst, (G_LOAD $address))>;
foreach writer = [OpStore, G_SPV_STORE] in def : Meaning<writer, (G_STORE $value, $address)>;
def : AccessOrderings<load = 0, store = 0, fenced = false>;
// The bits of the memory semantics: SequentiallyConsistent, AcquireRelease, Release and Acquire.
let AccessOrdering = !foldl((add 2, 0), [[2, 3], [4, 4], [8, 5], [16, 6]], weaker, row,
                            (ifElse (isNe (and $semantics, row[0]), 0), row[1], weaker)) in {
  def : Meaning<OpAtomicLoad, (ofType $dst, (G_LOAD $address))>;
  def : Meaning<OpAtomicStore, (G_STORE $value, $address)>;
  foreach row = [["Exchange", "XCHG"], ["IAdd", "ADD"], ["ISub", "SUB"], ["SMin", "MIN"], ["SMax", "MAX"], ["UMin", "UMIN"],
                 ["UMax", "UMAX"], ["And", "AND"], ["Or", "OR"], ["Xor", "XOR"], ["FAddEXT", "FADD"], ["FMinEXT", "FMIN"],
                 ["FMaxEXT", "FMAX"]] in
    def : Meaning<!cast<Op>("OpAtomic" # row[0]), (!cast<Instruction>("G_ATOMICRMW_" # row[1]) $address, $value)>;
  def : Meaning<OpAtomicIIncrement, (ofType $dst, (G_ATOMICRMW_ADD $address, 1))>;
  def : Meaning<OpAtomicIDecrement, (ofType $dst, (G_ATOMICRMW_SUB $address, 1))>;
  def : Meaning<OpAtomicCompareExchange, (G_ATOMIC_CMPXCHG $address, $expected, $value)>;
}
def : Meaning<OpBranch, (G_BR $target)>;
def : Meaning<OpBranchConditional, (G_BRCOND $condition, $target)>;
