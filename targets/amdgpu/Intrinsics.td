// The intrinsics that this target selects. Those of images are in Images.td.

class Pure<LLVMType result, list<LLVMType> parameters = [], list<IntrinsicProperty> more = []>
    : Intrinsic<[result], parameters, !listconcat([IntrNoMem], more)>;
class PureFloat<int count, list<LLVMType> more = []>
    : Pure<llvm_anyfloat_ty, !listconcat(!listsplat(LLVMMatchType<0>, count), more)>;
class CrossLane<LLVMType result, list<LLVMType> parameters> : Pure<result, parameters, [IntrConvergent]>;

// Values that a wave finds in registers when it starts. `argument` is their name in the function's argumentInfo.
class Preloaded<LLVMType type, string argument> : Pure<type> {
  string Argument = argument;
  Intrinsic Id = !cast<Intrinsic>(NAME);
}
def PreloadedTable : GenericTable {
  let FilterClass = "Preloaded";
  let Fields = ["Id", "Argument"];
  let PrimaryKey = ["Id"];
  let PrimaryKeyName = "lookupPreloaded";
}

foreach axis = ["x", "y", "z"] in {
  def int_amdgcn_workitem_id_#axis : Preloaded<llvm_i32_ty, "workItemID" # !toupper(axis)>;
  def int_amdgcn_workgroup_id_#axis : Preloaded<llvm_i32_ty, "workGroupID" # !toupper(axis)>;
}
def int_amdgcn_kernarg_segment_ptr : Preloaded<llvm_ptr_ty, "kernargSegmentPtr">;
def int_amdgcn_implicitarg_ptr : Preloaded<llvm_ptr_ty, "implicitArgPtr">;
def int_amdgcn_dispatch_ptr : Preloaded<llvm_ptr_ty, "dispatchPtr">;
def int_amdgcn_queue_ptr : Preloaded<llvm_ptr_ty, "queuePtr">;
def int_amdgcn_dispatch_id : Preloaded<llvm_i64_ty, "dispatchID">;
def int_amdgcn_lds_kernel_id : Preloaded<llvm_i32_ty, "LDSKernelId">;
def int_amdgcn_wavefrontsize : Pure<llvm_i32_ty>;

// llc marks with this the kernels whose LDS variables only their callees use.
def int_donothing : Intrinsic<[], [], [IntrNoMem]>;

// Arithmetic
foreach name = ["mul_u24", "mul_i24"] in def int_amdgcn_#name : Pure<llvm_anyint_ty, [llvm_i32_ty, llvm_i32_ty],
                                                                     [Commutative]>;
foreach name = ["mulhi_u24", "mulhi_i24"] in def int_amdgcn_#name : Pure<llvm_i32_ty, [llvm_i32_ty, llvm_i32_ty],
                                                                         [Commutative]>;
foreach name = ["ubfe", "sbfe", "perm"] in def int_amdgcn_#name : Pure<llvm_i32_ty,
                                                                       [llvm_i32_ty, llvm_i32_ty, llvm_i32_ty]>;
foreach name = ["rcp", "rsq", "sqrt", "exp2", "log", "sin", "cos", "fract",
                "frexp_mant"] in def int_amdgcn_#name : PureFloat<1>;
foreach name = ["fmad_ftz", "fmed3", "div_fixup"] in def int_amdgcn_#name : PureFloat<3>;
def int_amdgcn_frexp_exp : Pure<llvm_anyint_ty, [llvm_anyfloat_ty]>;
def int_amdgcn_class : Pure<llvm_i1_ty, [llvm_anyfloat_ty, llvm_i32_ty]>;
def int_amdgcn_div_fmas : PureFloat<3, [llvm_i1_ty]>;
// Of a numerator and a denominator, scales the first if the flag is set and otherwise the second.
def int_amdgcn_div_scale : Intrinsic<[llvm_anyfloat_ty, llvm_i1_ty], [LLVMMatchType<0>, LLVMMatchType<0>, llvm_i1_ty],
                                     [IntrNoMem, ImmArg<ArgIndex<2>>]>;
foreach name = ["is_shared", "is_private"] in def int_amdgcn_#name : Pure<llvm_i1_ty, [llvm_ptr_ty]>;
def int_amdgcn_addrspacecast_nonnull : Pure<llvm_anyptr_ty, [llvm_anyptr_ty]>;
def int_amdgcn_fdiv_fast : PureFloat<2>;

// Across lanes
def int_amdgcn_readfirstlane : CrossLane<llvm_any_ty, [LLVMMatchType<0>]>;
def int_amdgcn_readlane : CrossLane<llvm_any_ty, [LLVMMatchType<0>, llvm_i32_ty]>;
def int_amdgcn_writelane : CrossLane<llvm_any_ty, [LLVMMatchType<0>, llvm_i32_ty, LLVMMatchType<0>]>;
def int_amdgcn_ballot : CrossLane<llvm_anyint_ty, [llvm_i1_ty]>;
foreach name = ["ds_bpermute", "ds_permute"] in def int_amdgcn_#name : CrossLane<llvm_i32_ty,
                                                                                 [llvm_i32_ty, llvm_i32_ty]>;
foreach name = ["mbcnt_lo", "mbcnt_hi"] in def int_amdgcn_#name : Pure<llvm_i32_ty, [llvm_i32_ty, llvm_i32_ty]>;
foreach name = ["s_barrier", "wave_barrier"] in def int_amdgcn_#name : Intrinsic<[], [], [IntrConvergent]>;
def int_amdgcn_s_sleep : Intrinsic<[], [llvm_i32_ty], [ImmArg<ArgIndex<0>>]>;

// Structurized control flow. The first pass fuses `if`, `else` and `loop` with their branches.
def int_amdgcn_if_break : Pure<llvm_anyint_ty, [llvm_i1_ty, LLVMMatchType<0>]>;
def int_amdgcn_end_cf : Intrinsic<[], [llvm_anyint_ty]>;
def int_amdgcn_unreachable : Intrinsic<[], [], [IntrConvergent]>;
