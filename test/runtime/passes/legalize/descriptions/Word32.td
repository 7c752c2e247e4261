// A 32-bit machine with bytes, flags and carries. Doubles have registers, and arguments go on the stack.
include "Common.td"

def : TargetArchitecture<"word32", 32>;
def : TestConvention<i32>;

defvar Words = [i8, i16, i32];

def : Legalize<[G_CONSTANT, G_ADD, G_SUB, G_MUL, G_UMULH, G_SMULH, G_SEXT_INREG] # LogicOps, [LegalOrFit<Words>]>;
def : Legalize<[G_IMPLICIT_DEF, G_PHI], [LegalFor<[i64]>, LegalOrFit<Words>]>;
def : Legalize<ShiftOps # RotateOps # FunnelShiftOps, [LegalFor<Words, [i8]>, Fit<0, Words>, Fit<1, [i8]>]>;
def : Legalize<CarryOps # SignedOverflowOps # [G_SELECT, G_UMULO, G_SMULO],
               [LegalFor<Words, [i1]>, Fit<0, Words>, Fit<1, [i1]>]>;
def : Legalize<DivisionOps, [LegalFor<[i32]>, MinScalar<0, i32>]>;
def : Legalize<[G_USHLSAT, G_SSHLSAT], [Fit<1, [i32]>]>;
def : Legalize<SaturatingOps # MinMaxOps # [G_USHLSAT, G_SSHLSAT, G_ABS, G_ABDS, G_ABDU, G_BITREVERSE, G_BSWAP],
               [LegalOrFit<[i32]>]>;
def : Legalize<[G_CTPOP, G_CTLZ_ZERO_UNDEF, G_CTTZ_ZERO_UNDEF], [LegalForSame<[i32]>]>;
def : Legalize<CountOps, [Fit<1, [i32]>, Fit<0, [i32]>]>;
def : Legalize<[G_ICMP], [LegalFor<[i1], Words>, Fit<1, Words>, Fit<0, [i1]>]>;
def : Legalize<[G_FREEZE], [LegalFor<Words>]>;
def : Legalize<[G_BRCOND], [LegalFor<[i1]>]>;
def : Legalize<[G_CONSTANT, G_IMPLICIT_DEF], [LegalFor<[i1]>]>;
def : Legalize<[G_ANYEXT, G_ZEXT], [LegalFor<Words, [i1]>]>;
def : Legalize<ExtensionOps, [LegalFor<Words, Words>, MaxScalar<0, i32>]>;
def : Legalize<[G_TRUNC], [LegalFor<[i1] # Words, Words>, MaxScalar<1, i32>]>;
def : Legalize<[G_MERGE_VALUES], [LegalFor<[i64], [i32]>]>;
def : Legalize<[G_UNMERGE_VALUES], [LegalFor<[i32], [i64]>]>;
def : Legalize<[G_LOAD, G_STORE], [LegalAccess<Words>, Fit<0, Words>]>;
def : Legalize<ExtendingLoadOps, [MaxScalar<0, i32>]>;

def : Legalize<FloatArithmeticOps # [G_FCONSTANT, G_INTRINSIC_TRUNC], [LegalFor<[f32, f64]>]>;
def : Legalize<[G_FPEXT, G_FPTRUNC], [LegalFor<[f32, f64], [f32, f64]>]>;
def : Legalize<[G_FCMP], [If<(isText (operandAt 1), "oeq", "olt", "ole"), LegalFor<[i1], [f32, f64]>>,
                          LowerFor<[i1], [f32, f64]>]>;
def : Legalize<[G_SITOFP], [LegalFor<[f32, f64], [i32]>]>;
def : Legalize<[G_FPTOSI], [LegalFor<[i32], [f32, f64]>]>;
def : Legalize<IntToFloatOps, [MinScalar<1, i32>, LowerFor<[f32, f64], [i32, i64]>]>;
def : Legalize<FloatToIntOps, [MinScalar<0, i32>, LowerFor<[i32, i64], [f32, f64]>]>;
