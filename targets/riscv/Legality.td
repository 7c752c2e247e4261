// Both i32 and i64 live in registers. Anything narrower is widened to i64, where extensions are cheapest to see through.

def FitRegister : LegalityGroup<[Scalarize<0>, ClampScalar<0, i64, i64>]>;
def InRegister : LegalityGroup<[LegalFor<[i32, i64]>, FitRegister]>;

class FitOperand<int index> : LegalityGroup<[ForScalars<index, MinScalar<index, i64>>, MaxScalar<index, i64>]>;

// A constant with a long run of mixed bits takes five or more instructions to make, and two to load.
def mixedBitsOf : Formula<(ops node:$c), (sub (log2Of $c), (trailingZerosOf $c))>;
def isCostly : Formula<(ops node:$c),
                       (all_of (not (fitsSigned $c, 32)), (isGt (mixedBitsOf (maxOf $c, (sub 0, $c))), 32),
                               (not (isPow2 (add $c, 1))),
                               (isGt (mixedBitsOf (maxOf (sra (add $c, 2048), 12), (sub 0, (sra (add $c, 2048), 12)))), 19),
                               (isNe (signExtend (mul (signExtend $c, 32), 0x100000001), 64), $c))>;
def : Legalize<[G_CONSTANT], [When<[Where<(all_of isOptimizing, (isText codeModel, "small", "medium"))>],
                                   If<(isCostly (valueOf (operandAt 1))), CustomFor<"loadConstant", [i64]>>>]>;

// Integers

def : Legalize<[G_CONSTANT, G_IMPLICIT_DEF, G_PHI, G_FREEZE, G_CONSTANT_FOLD_BARRIER, G_ADD, G_SUB] # LogicOps, [InRegister]>;
def : Legalize<ShiftOps, [LegalFor<[i32, i64], [i32, i64]>, ForTypes<0, [i32], FitOperand<1>>, FitRegister, FitOperand<1>]>;
def : Legalize<[G_MUL], [When<[HasMul], InRegister>, Scalarize<0>, MinScalar<0, i64>, LibcallFor<[i64]>, FitRegister]>;
def : Legalize<[G_UMULH, G_SMULH], [When<[HasMul], LegalFor<[i64]>>, FitRegister]>;
def : Legalize<DivisionOps, [When<[HasDiv], LegalFor<[i32, i64]>>, Scalarize<0>, MinScalar<0, i64>]>;
def : Legalize<ExtensionOps, [LegalFor<[i64], [i32]>]>;
def : Legalize<[G_TRUNC], [LegalFor<[i32], [i64]>]>;
def : Legalize<[G_SEXT_INREG], [InRegister]>;
def : Legalize<[G_PTRMASK], [LegalFor<[i64], [i64]>]>;

// Sign extension keeps both the signed and the unsigned order, and is what most 32-bit instructions do anyway.
def : Legalize<[G_ICMP], [LegalFor<[i64], [i64]>, ForTypes<1, [i32], Lower>, Scalarize<0>, FitOperand<1>, FitRegister]>;
def : Lowering<(G_ICMP $predicate, i32:$a, i32:$b), (G_ICMP $predicate, (i64 (G_SEXT $a)), (i64 (G_SEXT $b)))>;

def : Legalize<[G_SELECT], [LegalFor<[i32, i64], [i64]>, Scalarize<0>, FitOperand<1>, FitRegister]>;
def : Legalize<[G_BRCOND], [LegalFor<[i64]>, FitRegister]>;

def : Legalize<CountOps, [When<[HasZbb], LegalForSame<[i32, i64]>>, Scalarize<0>, FitOperand<1>]>;
def : Legalize<MinMaxOps, [When<[HasZbb], LegalityGroup<[LegalFor<[i64]>, Scalarize<0>, MinScalar<0, i64>]>>]>;
def : Legalize<RotateOps, [When<[HasZbb], LegalityGroup<[LegalFor<[i32, i64], [i32, i64]>]>>]>;
def : Legalize<[G_BSWAP], [When<[HasZbb], LegalityGroup<[LegalFor<[i64]>, FitRegister]>>, Scalarize<0>, MaxScalar<0, i64>]>;

// Memory
class Access<list<ValueType> types, list<int> sizes>
    : LegalityGroup<[LegalAlignedAccess<types, sizes>, When<[HasUnaligned], LegalAccess<types, sizes>>]>;

def : Legalize<[G_LOAD, G_STORE] # ExtendingLoadOps,
               [Access<[i32], [8, 16, 32]>, Access<[i64], [8, 16, 32, 64]>, LowerFor<[i32, i64]>, FitRegister]>;
def : Legalize<[G_VASTART], [Custom<"startVariableArguments">]>;

// A va_list is one pointer.
def int_vacopy : Intrinsic<[], [llvm_ptr_ty, llvm_ptr_ty], name = "llvm.va_copy">;

def : LegalizeIntrinsics<[int_vacopy], [Lower]>;
def : IntrinsicMeaning<int_vacopy, (ops $to, $from), (G_MEMMOVE $to, $from, (i64 8), 0)>;
def : Lowering<(int_vacopy $to, $from), (G_STORE (i64 (G_LOAD $from)), $to)>;

// Atomic operations. Those that the features do not give, llc has turned into calls or into masked loops.
def NarrowAtomic : When<[HasNarrowAtomics], LegalityGroup<[LegalAccess<[i32], [8, 16]>, MinScalar<0, i32>]>>;

def : Legalize<!listremove(AtomicIntegerOps, [G_ATOMICRMW_NAND]), [NarrowAtomic]>;
def : Legalize<[G_ATOMIC_CMPXCHG], [When<[HasCompareAndSwap], NarrowAtomic>]>;
def : Legalize<AtomicIntegerOps # [G_ATOMIC_CMPXCHG],
               [When<[HasReservations], LegalAccess<[i32, i64]>>, When<[HasForcedAtomics], Libcall>, Unsupported]>;

// Floats
class ForFloats<int index, LegalityRule rule>
    : LegalityGroup<[When<[HasF], ForTypes<index, [f32], rule>>, When<[HasD], ForTypes<index, [f64], rule>>,
                     When<[HasZfh], ForTypes<index, [f16], rule>>]>;

defvar StrictOps = !listremove(ConstrainedFloatOps, [G_STRICT_FREM, G_STRICT_FLDEXP]);
defvar InlineRoundingOps = !listremove(FloatRoundingOps, [G_FNEARBYINT]);

def : Legalize<StrictOps # InlineRoundingOps, [ForFloats<0, Legal>]>;
def : Legalize<ConstrainedFloatOps, [LibcallFor<[f32, f64, f128]>]>;  // the routines read and write fcsr, if there is one
def : Legalize<FloatArithmeticOps # [G_FMA, G_FNEG, G_FABS, G_FMINNUM, G_FMAXNUM], [ForFloats<0, Legal>]>;
def : Legalize<[G_FCONSTANT], [ForFloats<0, LegalFor<[f32, f64]>>]>;
def : Legalize<[G_FCOPYSIGN], [ForFloats<0, LegalForSame<[f16, f32, f64]>>]>;
def : Legalize<[G_FCMP], [ForFloats<1, LegalityGroup<[LegalFor<[i64]>, FitRegister]>>]>;
def : Legalize<[G_FPEXT], [When<[HasD], LegalFor<[f64], [f32]>>]>;
def : Legalize<[G_FPTRUNC], [When<[HasD], LegalFor<[f32], [f64]>>]>;
def : Legalize<FloatToIntOps, [ForFloats<1, LegalityGroup<[LegalFor<[i32, i64]>, MinScalar<0, i64>]>>]>;
def : Legalize<IntToFloatOps, [ForFloats<0, LegalityGroup<[ForTypes<1, [i32, i64], Legal>, MinScalar<1, i64>]>>]>;

// With Zfhmin a half is passed and converted in a float register of its own. Otherwise it is an integer like any other.
def : Legalize<[G_ANYEXT], [When<[HasHalves], LegalFor<[i32, i64], [i16]>>]>;
def : Legalize<[G_TRUNC], [When<[HasHalves], LegalFor<[i16], [i32, i64]>>]>;
def : Legalize<[G_FPEXT], [When<[HasHalves], ForFloats<0, ForTypes<1, [f16], Legal>>>]>;
def : Legalize<[G_FPTRUNC], [When<[HasHalves], ForFloats<1, LegalFor<[f16]>>>]>;
