// Where values live. A cost is about a number of instructions, and the first mapping that applies is the default.

defvar GPR = GPRBank;
defvar XMM = VECRBank;
def Pair : InParts<GPRBank>;     // an i64 of i686
def Halves : InParts<VECRBank>;  // 256 bits in two XMM registers

def : MoveCost<Pair, VECRBank, 4>;
def : MoveCost<VECRBank, Pair, 4>;

def : DefaultMapping<VECRBank, any128.Types # any256.Types>;
def : DefaultMapping<X87Bank, [f80]>;
def : DefaultMapping<GPRBank>;

class SecondIs<list<ValueType> types> : Where<TypeIn<1, types>.Test>;
def IsPlainAccess : Where<(all_of (isEq (accessBits), (sizeOf (typeAt 0))), (not (isAtomicAccess)), (not (memorySays thisInstr, "volatile")))>;

// MIR does not tell integers from floats, so what only moves or masks a word can be on either side.

multiclass EitherSide<list<ValueType> types, list<Predicate> mode> {
  def : Mapping<[G_LOAD, G_STORE, G_PHI, G_FREEZE, G_SELECT, G_CONSTANT, G_IMPLICIT_DEF] # LogicOps, types, [GPR], mode>;
  defvar when = mode # [HasSSE2];
  def : Mapping<[G_LOAD, G_STORE], types, [XMM, GPR], when # [IsPlainAccess]>;
  def : Mapping<[G_PHI, G_FREEZE, G_IMPLICIT_DEF], types, [XMM], when>;
  def : Mapping<[G_CONSTANT] # LogicOps, types, [XMM], when, cost = 2>;
  def : Mapping<[G_SELECT], types, [XMM, GPR, XMM], when, cost = 4>;
}

defm : EitherSide<[i32], []>;
defm : EitherSide<[i64], [In64BitMode]>;

// On i686 an i64 is in a pair of general registers or in an XMM register.

let Predicates = [In32BitMode] in {
  def : SplitMapping<[G_ADD, G_SUB, G_CONSTANT] # LogicOps, [i64], GPR>;
  def : Mapping<[G_ADD, G_SUB, G_CONSTANT, G_PHI, G_FREEZE, G_IMPLICIT_DEF] # LogicOps, [i64], [XMM]>;
  def : SplitMapping<[G_PHI, G_FREEZE, G_IMPLICIT_DEF], [i64], GPR, cost = 1>;
  def : Mapping<[G_SHL, G_LSHR], [i64], [Pair, Pair, AnyBank], cost = 2>;
  def : Mapping<[G_SHL, G_LSHR], [i64], [XMM, XMM, AnyBank]>;
  def : Mapping<[G_SELECT], [i64], [Pair, GPR, Pair], cost = 2>;
  def : Mapping<[G_SELECT], [i64], [XMM, GPR, XMM], cost = 4>;
  def : Mapping<[G_LOAD, G_STORE], [i64], [XMM, GPR]>;
  def : Mapping<[G_ATOMIC_CMPXCHG], [i64], [XMM, GPR, XMM]>;
  def : Mapping<[G_MERGE_VALUES], [i64], [Pair, GPR], cost = 0>;
  def : Mapping<[G_UNMERGE_VALUES], [i32], [GPR, GPR, Pair], cost = 0>;
}
def : Mapping<[G_LOAD, G_STORE], [i64], [Pair, GPR], [In32BitMode, IsPlainAccess], cost = 2>;

// Without SSE2 only a double that is returned is whole.
multiclass WholeIn<RegisterBank bank, Predicate when> {
  def : Mapping<[G_MERGE_VALUES], [i64], [bank, GPR], [In32BitMode, when], cost = 4>;
  def : Mapping<[G_UNMERGE_VALUES], [i32], [GPR, GPR, bank], [In32BitMode, when], cost = 4>;
}
defm : WholeIn<XMM, HasSSE2>;
defm : WholeIn<X87Bank, NoSSE2>;

// Floats

def : Mapping<[G_LOAD, G_STORE], [f80], [X87Bank, GPR]>;
def : Mapping<[G_SELECT], [f80], [X87Bank, GPR, X87Bank]>;
def : Mapping<[G_FPEXT], [f80], [X87Bank, XMM]>;
def : Mapping<[G_SITOFP], [f80], [X87Bank, XMM], [SecondIs<[i64]>]>;
def : Mapping<[G_SITOFP], [f80], [X87Bank, GPR], [SecondIs<[i32]>]>;
def : Mapping<[G_FPTRUNC], [f32, f64], [XMM, X87Bank], [SecondIs<[f80]>]>;
def : Mapping<[G_FPTOSI], [i64], [XMM, X87Bank], [SecondIs<[f80]>]>;
def : Mapping<[G_FPTOSI], [i32], [GPR, X87Bank], [SecondIs<[f80]>]>;
def : Mapping<[G_FCMP], [i1], [GPR, X87Bank], [SecondIs<[f80]>]>;

def : Mapping<FloatArithmeticOps # FloatRoundingOps # [G_FMA, G_FCONSTANT, G_FPEXT], [f32, f64], [XMM]>;
def : Mapping<[G_FCONSTANT], [f32], [GPR]>;
def : Mapping<[G_FCONSTANT], [f64], [GPR], [In64BitMode]>;
def : Mapping<[G_FCONSTANT], [f64], [Pair], [In32BitMode], cost = 2>;
def : Mapping<[G_FPTRUNC], [f32], [XMM], [SecondIs<[f64]>]>;
def : Mapping<[G_SITOFP], [f32, f64], [XMM, GPR]>;
def : Mapping<[G_FCMP, G_FPTOSI], [i1, i32, i64], [GPR, XMM], [SecondIs<[f32, f64]>]>;

def : Mapping<[G_MERGE_VALUES], [f128], [XMM]>;
def : Mapping<[G_UNMERGE_VALUES], [i64], [XMM]>;

// Vectors

defvar AllVectorTypes = any128.Types # any256.Types;
def HasScalarCondition : SecondIs<[i1]>;

def : Mapping<[G_LOAD, G_STORE], AllVectorTypes, [XMM, GPR]>;
def : Mapping<[G_SELECT], AllVectorTypes, [XMM, GPR, XMM], [HasScalarCondition]>;
def : Mapping<[G_BUILD_VECTOR], AllVectorTypes, [XMM, AnyBank], [IsConstantVector]>;
def : Mapping<[G_EXTRACT_VECTOR_ELT], [i8, i16], [GPR, XMM, AnyBank]>;
def : Mapping<[G_EXTRACT_VECTOR_ELT], [i32, i64], [XMM, XMM, AnyBank]>;
def : Mapping<[G_INSERT_VECTOR_ELT], SmallLanes, [XMM, XMM, GPR, AnyBank]>;
def : Mapping<[G_INSERT_VECTOR_ELT], Dwords128, [XMM, XMM, XMM, AnyBank]>;

// 256 bits. AVX has whole loads, logic and floats, but integers only in halves; AVX2 has everything whole.

defvar WholeInAVX = [G_PHI, G_FREEZE, G_FCMP, G_SITOFP, G_FPTOSI] # LogicOps # FloatArithmeticOps;
defvar WholeInAVX2 = [G_ADD, G_SUB, G_MUL, G_UMULH, G_SMULH, G_ABS, G_ICMP] # ShiftOps # MinMaxOps # SaturatingOps;

def : Mapping<WholeInAVX, any256.Types, [XMM]>;
def : Mapping<WholeInAVX2, any256.Types, [XMM], [HasAVX2]>;
def : SplitMapping<WholeInAVX # WholeInAVX2, any256.Types, XMM, when = [HasAVX]>;
def : Mapping<[G_LOAD, G_STORE], any256.Types, [Halves, GPR], [HasAVX, IsPlainAccess], cost = 2>;
def : Mapping<[G_SELECT], any256.Types, [Halves, GPR, Halves], [HasAVX, HasScalarCondition], cost = 2>;
def : Mapping<[G_BUILD_VECTOR], any256.Types, [Halves, AnyBank], [HasAVX], cost = 2>;
def : Mapping<[G_BITCAST, G_IMPLICIT_DEF], any256.Types, [XMM], cost = 0>;
def : SplitMapping<[G_BITCAST, G_IMPLICIT_DEF], any256.Types, XMM, when = [HasAVX], cost = 0>;

def : Mapping<[G_CONCAT_VECTORS], any256.Types, [Halves, XMM], [HasAVX], cost = 0>;
def : Mapping<[G_CONCAT_VECTORS], any256.Types, [XMM], cost = 2>;
def : Mapping<[G_UNMERGE_VALUES], any128.Types, [XMM, XMM, Halves], [HasAVX], cost = 0>;
def : Mapping<[G_UNMERGE_VALUES], any128.Types, [XMM], cost = 2>;

let Cost = (wholeShuffleCost) in def : Mapping<[G_SHUFFLE_VECTOR], Dwords256, [XMM]>;
let Cost = (splitShuffleCost) in def : SplitMapping<[G_SHUFFLE_VECTOR], Dwords256, XMM, when = [HasAVX]>;
