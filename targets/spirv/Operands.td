// The one class of values, and the tests by which patterns tell their types apart.

def AnyId : Register;
def ID : RegisterClass<"SPIRV", [untyped], 0, (add AnyId)>;
def : TypedRegisters<[ID]>;

// The id of a 32-bit integer, such as a scope. An immediate here stands for that constant.
def WordId : OperandKind;
// A block, a function or a variable.
def Label : OperandKind;
def Symbol : OperandKind<iPTR>;

// These read the value's ASSIGN_TYPE.
def hasIntegerType : HookTest<"hasIntegerType">;
def hasFloatType : HookTest<"hasFloatType">;
def hasHandleType : HookTest<"hasHandleType">;
// Whether every operand of the instruction that defines this value is a constant.
def hasConstantParts : HookTest<"hasConstantParts">;

// A boolean, or a vector of them, is told by its width, which no other type has.
def isBoolean : Formula<(ops node:$value), (isEq (bitsOf $value), 1)>;
def isNumber : Formula<(ops node:$value), (isNe (bitsOf $value), 1)>;
def isWholeAccess : Formula<(ops), (isEq (accessBits), (sizeOf (typeAt 0)))>;
def isInSpace : Formula<(ops node:$pointer, node:$space), (isEq (addressSpaceOf $pointer), $space)>;

// Whether a pointer of the type `from` can be cast to the generic one `to`.
def widensSpace : Formula<(ops node:$from, node:$to),
                          (all_of (isInSpace $to, GenericSpace.Number),
                                  (isOneOf (addressSpaceOf $from), PrivateSpace.Number, GlobalSpace.Number, LocalSpace.Number))>;
