// The expression language: conditions, immediates and types as dags. Integers are unbounded.
//
// A matched name converts as its place needs: to its constant value, its type, or the instruction that defines it.
// Besides the operators below there are add, sub, mul, and, or, xor, shl, sra, not, all_of and any_of.

class ExprOperator;

// Integers
def quotientOf : ExprOperator;       // (quotientOf a, b), rounded toward zero
def remainderOf : ExprOperator;
def minOf : ExprOperator;
def maxOf : ExprOperator;
def log2Of : ExprOperator;           // rounded down; -1 for anything below 1
def ceilPow2 : ExprOperator;
def trailingZerosOf : ExprOperator;  // -1 for 0
def popCountOf : ExprOperator;       // of a value that is not negative
def signExtend : ExprOperator;       // (signExtend value, bits): its low bits, read as signed
def zeroExtend : ExprOperator;
def lowMask : ExprOperator;          // (lowMask bits)
def repeatBits : ExprOperator;       // (repeatBits pattern, width, total)

// Tests
def isEq : ExprOperator;
def isNe : ExprOperator;
def isLt : ExprOperator;
def isLe : ExprOperator;
def isGt : ExprOperator;
def isGe : ExprOperator;
def isOneOf : ExprOperator;          // (isOneOf value, a, b, ...)
def inRange : ExprOperator;          // (inRange value, low, high), both ends included
def isPow2 : ExprOperator;
def isMultipleOf : ExprOperator;
def fitsSigned : ExprOperator;       // (fitsSigned value, bits)
def fitsUnsigned : ExprOperator;
def isText : ExprOperator;           // (isText text, a, b, ...); a bank, an opcode or a condition code is its name
def ifElse : ExprOperator;           // (ifElse test, a, b)

// Types
def typeAt : ExprOperator;           // (typeAt 1): the root's type1
def typeOf : ExprOperator;
def bitsOf : ExprOperator;           // of one lane
def sizeOf : ExprOperator;           // of the whole
def lanesOf : ExprOperator;
def addressSpaceOf : ExprOperator;   // -1 unless a pointer
def elementOf : ExprOperator;
def scalarOf : ExprOperator;         // (scalarOf bits)
def vectorOf : ExprOperator;         // (vectorOf lanes, element)
def withBits : ExprOperator;         // (withBits type, bits): the same lanes, of another width
def pointerIn : ExprOperator;        // (pointerIn addressSpace)
def isScalarType : ExprOperator;
def isVectorType : ExprOperator;
def isPointerType : ExprOperator;
def isType : ExprOperator;           // (isType type, i32, i64, ...); an integer type also stands for pointers
def isSameType : ExprOperator;

// Operands
def valueOf : ExprOperator;          // a constant, sign-extended from its width; a float's bits; one lane of a splat
def holdsConstant : ExprOperator;
def holdsRegister : ExprOperator;
def isSameOperand : ExprOperator;
def useCountOf : ExprOperator;
def bankOf : ExprOperator;
def keyOf : ExprOperator;            // a predicate ("eq"), an intrinsic's name, or a kind such as "global" or "frame"
def maskLaneOf : ExprOperator;       // (maskLaneOf mask, lane); -1 if undefined
def symbolOffsetOf : ExprOperator;
def isLocalSymbol : ExprOperator;    // its address is fixed when the module is linked
def isThreadLocalSymbol : ExprOperator;
def threadLocalModelOf : ExprOperator;  // "general-dynamic", "local-dynamic", "initial-exec" or "local-exec"; else empty
def isWeakSymbol : ExprOperator;     // its address may be null

// Instructions. Where the instruction is left out it is `thisInstr`: the root, or the node that a fragment matches.
def thisInstr : ExprOperator;
def defOf : ExprOperator;
def opcodeOf : ExprOperator;
def operandOf : ExprOperator;        // (operandOf instr, n), counting the results
def operandCountOf : ExprOperator;
def resultCountOf : ExprOperator;
def hasFlag : ExprOperator;          // (hasFlag instr, "nsw")
def isInRootBlock : ExprOperator;
def memoryBitsOf : ExprOperator;
def memoryTypeOf : ExprOperator;
def memoryAlignOf : ExprOperator;    // in bytes
def memorySpaceOf : ExprOperator;
def orderingOf : ExprOperator;       // 0 not atomic, 1 unordered, 2 monotonic, 3 acquire, 4 release, 5 acq_rel, 6 seq_cst
def memorySays : ExprOperator;       // (memorySays instr, "volatile")

// The compilation. A SubtargetFeature stands for whether it is on, and a TargetOption for its value.
def isOptimizing : ExprOperator;
def isPositionIndependent : ExprOperator;
def isBigEndian : ExprOperator;  // by the data layout of the module
def targetAbi : ExprOperator;        // as the module names it; empty if it does not
def codeModel : ExprOperator;        // "tiny", "small", "kernel", "medium" or "large"
def jumpTableKind : ExprOperator;    // of the function's jump tables, as MIR spells it
def hasAttribute : ExprOperator;     // (hasAttribute "optsize"), of the function

// An operator of your own: def lo12 : Formula<(ops node:$v), (signExtend $v, 12)>;
class Formula<dag parameters, dag body> {
  dag Parameters = parameters;
  dag Body = body;
}

// An operator that a hook computes from matched operands.
class HookTest<string name> { string HookName = name; }
class HookValue<string name> { string HookName = name; }

// A condition, for `Predicates` and `when`. Its names are those of the rule that it guards.
class Where<dag test> : Predicate<""> { dag Test = test; }

// Adds a condition to a pattern or a fragment. In a fragment, $self is what it matches.
class Provided<dag condition> { dag Condition = condition; }

def operandAt : Formula<(ops node:$n), (operandOf thisInstr, $n)>;
def hasSingleUse : Formula<(ops node:$value), (isEq (useCountOf $value), 1)>;
def unsignedValueOf : Formula<(ops node:$value), (zeroExtend $value, (bitsOf $value))>;

// In a description for LLVM: what `Subtarget->call` means, in each predicate and fragment that has it.
//   SubtargetCall<"hasStandardEncoding()", (not FeatureCompact)>     SubtargetCall<"level() >= Chip::V2", (all_of FeatureV2)>
class SubtargetCall<string call, dag test> {
  string Call = call;
  dag Test = test;
}
