// Intrinsics of LLVM's that mean the same on any machine with a stack, for a description that builds on Target.td.
#ifndef TDSEL_COMMON_INTRINSICS_TD
#define TDSEL_COMMON_INTRINSICS_TD

def int_donothing : Intrinsic<[], [], [IntrNoMem]>;
def int_stackaddress : Intrinsic<[llvm_anyptr_ty]>;
def int_get_dynamic_area_offset : Intrinsic<[llvm_anyint_ty]>;
def int_memset_inline : Intrinsic<[], [llvm_anyptr_ty, llvm_i8_ty, llvm_anyint_ty, llvm_i1_ty], [ImmArg<ArgIndex<3>>]>;
def int_experimental_cttz_elts : Intrinsic<[llvm_anyint_ty], [llvm_anyvector_ty, llvm_i1_ty], [IntrNoMem, ImmArg<ArgIndex<1>>]>;

def : LegalizeIntrinsics<[int_donothing, int_stackaddress, int_get_dynamic_area_offset, int_memset_inline,
                          int_experimental_cttz_elts], [Lower]>;

def : IntrinsicMeaning<int_donothing, (ops), (results)>;
def : Lowering<(int_donothing), (results)>;
def : Lowering<(int_stackaddress), (G_STACKSAVE)>;
def : IntrinsicMeaning<int_get_dynamic_area_offset, (ops), (node 0)>;
def : Lowering<(int_get_dynamic_area_offset), (results 0)>;

// The first lane that holds, for a loop that has been vectorized in spite of an early exit.
def : Lowering<(int_experimental_cttz_elts $holds, $isZeroPoison),
               (G_CTTZ (ofType (scalarOf (lanesOf $holds)), (G_BITCAST $holds))), [Where<(isEq (bitsOf $holds), 1)>]>;

#endif
