// Legality: which instructions a target can select, and the step that brings any other closer to those.
// Rules are tried in order. The first whose condition holds decides; if its step does not apply, the next one does.

class LegalityRule { dag Condition = (all_of); }

// The one primitive. `index` and `type` say which type a step changes, and to what.
class LegalityStep<string action, dag condition = (all_of), int index = -1, dag type = (typeAt 0)> : LegalityRule {
  let Condition = condition;
  string Action = action;
  int TypeIndex = index;
  dag NewType = type;
}

// Several rules under one condition.
class LegalityGroup<list<LegalityRule> rules, dag condition = (all_of)> : LegalityRule {
  let Condition = condition;
  list<LegalityRule> Rules = rules;
  list<Predicate> Predicates = [];
}

// An opcode's rules are those of each Legalize that names it, in the order of definition, and then the fall-backs.
class Legalize<list<Instruction> opcodes, list<LegalityRule> rules> {
  list<Instruction> Opcodes = opcodes;
  list<Intrinsic> Intrinsics = [];
  list<LegalityRule> Rules = rules;
  bit IsFallback = false;
}

// An intrinsic is legal until a rule names it. Its type n is that of its nth register operand, results first.
class LegalizeIntrinsics<list<Intrinsic> intrinsics, list<LegalityRule> rules> : Legalize<[], rules> {
  let Intrinsics = intrinsics;
}

// With no opcodes, it serves every generic opcode.
class LegalizeByDefault<list<Instruction> opcodes, list<LegalityRule> rules> : Legalize<opcodes, rules> {
  let IsFallback = true;
}

// Actions
def Legal : LegalityStep<"legal">;
def Lower : LegalityStep<"lower">;
def Libcall : LegalityStep<"libcall">;
def Unsupported : LegalityStep<"unsupported">;
class Custom<string hook> : LegalityStep<"custom"> { string HookName = hook; }

// Steps to a computed type. Each applies only if it changes the type in the direction of its name.
class WidenTo<int index, dag width>
    : LegalityStep<"widen", (all_of (isLt (addressSpaceOf (typeAt index)), 0), (isLt (bitsOf (typeAt index)), width)),
                   index, (withBits (typeAt index), width)>;
class NarrowTo<int index, dag width>
    : LegalityStep<"narrow", (all_of (isScalarType (typeAt index)), (isGt (bitsOf (typeAt index)), width)),
                   index, (scalarOf width)>;
class FewerLanesTo<int index, dag lanes>
    : LegalityStep<"fewer", (isGt (lanesOf (typeAt index)), lanes), index, (vectorOf lanes, (typeAt index))>;
class MoreLanesTo<int index, dag lanes>
    : LegalityStep<"more", (all_of (isVectorType (typeAt index)), (isLt (lanesOf (typeAt index)), lanes)),
                   index, (vectorOf lanes, (typeAt index))>;
class BitcastTo<int index, dag type>
    : LegalityStep<"bitcast",
                   (all_of (isEq (sizeOf (typeAt index)), (sizeOf type)), (not (isSameType (typeAt index), type))),
                   index, type>;

// Conditions. An integer type also stands for the pointers of its width.
class TypeIn<int index, list<ValueType> types> {
  dag Test = !if(!empty(types), (any_of), !con((isType (typeAt index)), !dag(isType, types, ?)));
}

class If<dag condition, LegalityRule rule> : LegalityGroup<[rule], condition>;
class When<list<Predicate> predicates, LegalityRule rule> : LegalityGroup<[rule]> { let Predicates = predicates; }
class ForTypes<int index, list<ValueType> types, LegalityRule rule> : If<TypeIn<index, types>.Test, rule>;
class ForScalars<int index, LegalityRule rule> : If<(isScalarType (typeAt index)), rule>;
class ForVectors<int index, LegalityRule rule> : If<(isVectorType (typeAt index)), rule>;
// Each pair gives type 0 and type 1.
class ForPairs<list<list<ValueType>> pairs, LegalityRule rule>
    : If<!dag(any_of, !foreach(pair, pairs, (all_of TypeIn<0, [pair[0]]>.Test, TypeIn<1, [pair[1]]>.Test)), ?), rule>;

// Any of `types` as type 0, with any of `second`, if given, as type 1.
class For<list<ValueType> types, list<ValueType> second, LegalityRule rule>
    : If<(all_of TypeIn<0, types>.Test, !if(!empty(second), (all_of), TypeIn<1, second>.Test)), rule>;

class LegalFor<list<ValueType> types, list<ValueType> second = []> : For<types, second, Legal>;
class LowerFor<list<ValueType> types, list<ValueType> second = []> : For<types, second, Lower>;
class LibcallFor<list<ValueType> types, list<ValueType> second = []> : For<types, second, Libcall>;
class CustomFor<string hook, list<ValueType> types, list<ValueType> second = []> : For<types, second, Custom<hook>>;
class LegalForPairs<list<list<ValueType>> pairs> : ForPairs<pairs, Legal>;
class LegalIf<dag condition> : If<condition, Legal>;
class LowerIf<dag condition> : If<condition, Lower>;
// Type 0 is one of `types`, and type 1 is the same.
class LegalForSame<list<ValueType> types> : If<(isSameType (typeAt 0), (typeAt 1)), LegalFor<types>>;

// Scalars
class MinScalar<int index, ValueType type> : ForScalars<index, WidenTo<index, (bitsOf type)>>;
class MaxScalar<int index, ValueType type> : LegalityGroup<[NarrowTo<index, (bitsOf type)>]>;
class ClampScalar<int index, ValueType min,
                  ValueType max> : LegalityGroup<[MinScalar<index, min>, MaxScalar<index, max>]>;
class WidenToPow2<int index, int least = 1>
    : ForScalars<index, WidenTo<index, (maxOf (ceilPow2 (bitsOf (typeAt index))), least)>>;
// Gives a scalar, or each lane, the width that type `other` has, as for a shift's amount or a vector compare's result.
class SameWidthAs<int index, int other>
    : LegalityGroup<[WidenTo<index, (bitsOf (typeAt other))>, NarrowTo<index, (bitsOf (typeAt other))>]>;

// Vectors
class Scalarize<int index> : LegalityStep<"fewer", (isVectorType (typeAt index)), index, (elementOf (typeAt index))>;
class MinLaneWidth<int index, ValueType element> : ForVectors<index, WidenTo<index, (bitsOf element)>>;
class WidenLanesToPow2<int index, int least = 1>
    : ForVectors<index, WidenTo<index, (maxOf (ceilPow2 (bitsOf (typeAt index))), least)>>;
class MoreLanesToPow2<int index> : LegalityGroup<[MoreLanesTo<index, (ceilPow2 (lanesOf (typeAt index)))>]>;
// These two bound the size of the whole vector, in bits.
class MaxVectorSize<int index, int size>
    : LegalityGroup<[FewerLanesTo<index, (maxOf 1, (quotientOf size, (bitsOf (typeAt index))))>]>;
class MinVectorSize<int index,
                    int size> : LegalityGroup<[MoreLanesTo<index, (quotientOf size, (bitsOf (typeAt index)))>]>;
class Bitcast<int index, ValueType type> : LegalityGroup<[BitcastTo<index, (withBits type, (bitsOf type))>]>;
class BitcastToScalar<int index> : LegalityGroup<[BitcastTo<index, (scalarOf (sizeOf (typeAt index)))>]>;

// Brings a type to the nearest of `types`. A scalar is widened to the next wider one, or split into the widest;
// a vector likewise among those with its element, and into its lanes if there is none.
class Fit<int index, list<ValueType> types> : LegalityGroup<[]> {
  defvar nearest = !con((nearestType (typeAt index)), !dag(nearestType, types, ?));
  let Rules = [ForScalars<index, WidenTo<index, (bitsOf nearest)>>, NarrowTo<index, (bitsOf nearest)>,
               MoreLanesTo<index, (lanesOf nearest)>, FewerLanesTo<index, (lanesOf nearest)>];
}
class LegalOrFit<list<ValueType> types> : LegalityGroup<[LegalFor<types>, Fit<0, types>]>;

// Memory. A load or a store of one of `types` that takes one of `sizes` bits of memory: by default, the whole value.
def accessBits : Formula<(ops), (memoryBitsOf thisInstr)>;
def isAlignedAccess : Formula<(ops), (isGe (mul (memoryAlignOf thisInstr), 8), (memoryBitsOf thisInstr))>;
def isAtomicAccess : Formula<(ops), (isNe (orderingOf thisInstr), 0)>;

class LegalAccess<list<ValueType> types, list<int> sizes = []>
    : If<!if(!empty(sizes), (isEq (accessBits), (sizeOf (typeAt 0))),
             !con((isOneOf (accessBits)), !dag(isOneOf, sizes, ?))),
         LegalFor<types>>;
class LegalAlignedAccess<list<ValueType> types, list<int> sizes = []> : If<(isAlignedAccess),
                                                                           LegalAccess<types, sizes>>;
class InAddressSpaces<list<int> spaces, LegalityRule rule>
    : If<!con((isOneOf (addressSpaceOf (typeAt 1))), !dag(isOneOf, spaces, ?)), rule>;
