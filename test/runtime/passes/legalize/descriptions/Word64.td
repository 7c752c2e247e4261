// A 64-bit machine with few operations, no flags, aligned accesses, and floats only in its library.
include "Common.td"

def : TargetArchitecture<"word64", 64>;
def : TestConvention<i64> { let Arguments = [R0, R1, R2, R3, R4, R5]; }

def : Legalize<[G_CONSTANT, G_IMPLICIT_DEF, G_PHI, G_ADD, G_SUB, G_MUL] # LogicOps, [LegalOrFit<[i32, i64]>]>;
def : Legalize<ShiftOps, [LegalForSame<[i32, i64]>, Fit<0, [i32, i64]>, SameWidthAs<1, 0>]>;
def : Legalize<[G_UMULH, G_BRCOND], [LegalOrFit<[i64]>]>;
def : Legalize<DivisionOps, [LegalFor<[i64]>, MinScalar<0, i64>]>;
def : Legalize<[G_ICMP], [LegalFor<[i64], [i64]>, Fit<1, [i64]>, Fit<0, [i64]>]>;
def : Legalize<[G_SELECT], [LegalFor<[i32, i64], [i64]>, Fit<0, [i32, i64]>, Fit<1, [i64]>]>;
def : Legalize<[G_ANYEXT, G_SEXT], [LegalFor<[i64], [i32]>]>;
def : Legalize<[G_TRUNC], [LegalFor<[i32], [i64]>]>;
def : Legalize<[G_LOAD, G_STORE] # ExtendingLoadOps,
               [LegalAlignedAccess<[i32], [8, 16, 32]>, LegalAlignedAccess<[i64], [8, 16, 32, 64]>, Fit<0, [i32, i64]>]>;
