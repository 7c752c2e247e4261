// What rules can ask about values and about the target, and how a target tunes the shared rules.

// Of each lane of a register. All are safe bounds.
def knownZerosOf : ExprOperator;      // a mask of the bits that are surely 0
def knownOnesOf : ExprOperator;
def signBitsOf : ExprOperator;        // how many top bits surely equal the sign; at least 1
def maybeOnesOf : Formula<(ops node:$x), (xor (knownZerosOf $x), (lowMask (bitsOf $x)))>;
def activeBitsOf : Formula<(ops node:$x), (add (log2Of (maybeOnesOf $x)), 1)>;
def signedBitsOf : Formula<(ops node:$x), (sub (add (bitsOf $x), 1), (signBitsOf $x))>;
def isNonNegative : Formula<(ops node:$x), (isNe (sra (knownZerosOf $x), (sub (bitsOf $x), 1)), 0)>;
def haveNoCommonBits : Formula<(ops node:$a, node:$b), (isEq (and (maybeOnesOf $a), (maybeOnesOf $b)), 0)>;

// (isLegalOp G_ROTR, type0, type1): the target calls it legal or has a hook for it. The last type serves the rest.
def isLegalOp : ExprOperator;
// (nearestType type, choices...): the smallest choice of its kind that holds it, or the largest; see Fit.
def nearestType : ExprOperator;

// Constants of a type
def signBitOf : Formula<(ops node:$type), (shl 1, (sub (bitsOf $type), 1))>;
def topBitOf : Formula<(ops node:$type), (sub (bitsOf $type), 1)>;
def truthOf : Formula<(ops node:$type), (ifElse (isVectorType $type), -1, 1)>;  // what a compare gives when it holds
def precisionOf : ExprOperator;       // of a float type, in bits
def floatPow2 : ExprOperator;         // (floatPow2 type, n): the bits of 2 to the n, or of infinity

// Division by a constant d, for x below 2 to the `active`: x / d is x * m >> (width + s). m may need width + 1 bits.
def reciprocalOf : ExprOperator;      // (reciprocalOf d, width, active) is m
def reciprocalShiftOf : ExprOperator; // and this is s
def inverseOf : ExprOperator;         // (inverseOf d, width): the inverse of an odd d, modulo 2 to the width

// The first result of these opcodes or intrinsics is zero-extended, or sign-extended, from `width` bits.
class ResultWidth<list<Instruction> opcodes, list<Intrinsic> intrinsics, int width, bit signed = false> {
  list<Instruction> Opcodes = opcodes;
  list<Intrinsic> Intrinsics = intrinsics;
  int Width = width;
  bit IsSigned = signed;
}

// A number that steers the shared rules: (tuning "name"). The last Tune whose predicates hold sets it.
def tuning : ExprOperator;

class Tunable<string name, dag initial> {
  string Name = name;
  dag Initial = initial;
}

class Tune<Tunable what, int value, list<Predicate> when = []> {
  list<Tunable> What = [what];
  int Value = value;
  list<Predicate> Predicates = when;
}

// A family of combines. As a condition of a rule, it holds unless the target has switched the family off.
class CombineFamily<string name> : Tunable<name, (add 1, 0)>, Where<(isNe (tuning name), 0)>;
class SwitchOff<list<Tunable> families, list<Predicate> when = []> : Tune<families[0], 0, when> { let What = families; }

def MaxInlineStores : Tunable<"inline-stores", (add 4, 0)>;           // for a memcpy, memmove or memset; 0 for none
def MagicDivisionBits : Tunable<"magic-bits", (bitsOf (pointerIn 0))>;  // the widest division that becomes a product
def AddressOffsetBits : Tunable<"offset-bits", (add 12, 0)>;          // a signed offset that an access holds for free
def LocalConstantBits : Tunable<"local-bits", (add 12, 0)>;           // a signed constant that each block makes anew

def ExtendingLoads : CombineFamily<"extending-loads">;    // an extension joins its load
def NarrowLoads : CombineFamily<"narrow-loads">;          // a load of which only low bytes are read takes only those
def AddressArithmetic : CombineFamily<"addresses">;       // constant offsets move towards the access
def SelectArithmetic : CombineFamily<"select-arithmetic">;  // a select of constants becomes arithmetic on its condition
def BranchInversion : CombineFamily<"branch-inversion">;  // a branch on a negation exchanges its targets
def NarrowArithmetic : CombineFamily<"narrow-arithmetic">;  // an operation of which only low bits are read is narrowed
