// Intrinsics. The record int_a_b stands for llvm.a.b, unless it gives a name.

class LLVMType<ValueType type> {
  ValueType VT = type;
  bit isAny = false;
}

// The type of the nth result or parameter that may have any type.
class LLVMMatchType<int number> : LLVMType<untyped> { int Number = number; }

foreach type = [i1, i8, i16, i32, i64, i128, v2i16, v2i32, v4i32, v8i32, v2f16, v2f32, v4f32] in
  def llvm_#type#_ty : LLVMType<type>;
def llvm_half_ty : LLVMType<f16>;
def llvm_float_ty : LLVMType<f32>;
def llvm_double_ty : LLVMType<f64>;
def llvm_ptr_ty : LLVMType<iPTR>;

let isAny = true in {
  foreach kind = ["any", "anyint", "anyfloat", "anyvector"] in def llvm_#kind#_ty : LLVMType<untyped>;
  def llvm_anyptr_ty : LLVMType<iPTR>;
}

class IntrinsicProperty;
def IntrNoMem : IntrinsicProperty;
def IntrReadMem : IntrinsicProperty;
def IntrWriteMem : IntrinsicProperty;
def IntrHasSideEffects : IntrinsicProperty;
def IntrConvergent : IntrinsicProperty;
def Commutative : IntrinsicProperty;

class ArgIndex<int position> { int Value = !add(position, 1); }

// The parameter is an immediate operand, not a register.
class ImmArg<ArgIndex index> : IntrinsicProperty { int ArgNo = index.Value; }

class Intrinsic<list<LLVMType> results, list<LLVMType> parameters = [], list<IntrinsicProperty> properties = [],
                string name = ""> : SDPatternOperator {
  string LLVMName = name;
  string TargetPrefix = "";
  list<LLVMType> RetTypes = results;
  list<LLVMType> ParamTypes = parameters;
  list<IntrinsicProperty> IntrProperties = properties;
}

// Those of LLVM's own that reach the back end of any machine with frames and threads.
foreach name = ["frameaddress", "returnaddress"] in
  def int_#name : Intrinsic<[llvm_anyptr_ty], [llvm_i32_ty], [IntrNoMem, ImmArg<ArgIndex<0>>]>;
def int_thread_pointer : Intrinsic<[llvm_anyptr_ty], [], [IntrNoMem]>;
def int_threadlocal_address : Intrinsic<[llvm_anyptr_ty], [LLVMMatchType<0>], [IntrNoMem]>;
