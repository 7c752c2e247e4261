// Compares of bytes, halfwords and words, which stay narrow only without optimisation. Both sides are extended first.

class Extended<ValueType type, Instruction cast, dag constant> {
  ValueType Type = type;
  Instruction Cast = cast;
  // What that makes of the constant $b.
  dag Constant = (i64 (G_CONSTANT constant));
}

class Signed<ValueType type> : Extended<type, G_SEXT, (signExtend $b, type.Size)>;
class Unsigned<ValueType type> : Extended<type, G_ZEXT, (zeroExtend $b, type.Size)>;

// Sign extension keeps the unsigned order too, and is the shorter one for words.
defvar InSignedOrder = [Signed<i8>, Signed<i16>, Signed<i32>];
defvar InUnsignedOrder = [Unsigned<i8>, Unsigned<i16>, Signed<i32>];

class Relation<PatFrag test, int condition, list<Extended> ways, bit swaps = false> {
  PatFrag Test = test;
  list<Extended> Ways = ways;
  list<OperandForm> Forms = !listflatten(!foreach(way, ways, [
    OperandForm<(test way.Type:$a, imm:$b),
                !if(swaps, (ops way.Constant, (i64 (way.Cast $a)), condition), (ops (i64 (way.Cast $a)), way.Constant, condition))>,
    OperandForm<(test way.Type:$a, way.Type:$b),
                !if(swaps, (ops (i64 (way.Cast $b)), (i64 (way.Cast $a)), condition),
                           (ops (i64 (way.Cast $a)), (i64 (way.Cast $b)), condition))>]));
}

defvar Relations = [
  Relation<seteq, CondEQ, InUnsignedOrder>, Relation<setne, CondNE, InUnsignedOrder>,
  Relation<setlt, CondLT, InSignedOrder>, Relation<setge, CondGE, InSignedOrder>,
  Relation<setgt, CondLT, InSignedOrder, swaps = true>, Relation<setle, CondGE, InSignedOrder, swaps = true>,
  Relation<setult, CondLTU, InUnsignedOrder>, Relation<setuge, CondGEU, InUnsignedOrder>,
  Relation<setugt, CondLTU, InUnsignedOrder, swaps = true>, Relation<setule, CondGEU, InUnsignedOrder, swaps = true>];

defvar NarrowConditions = !listflatten(!foreach(relation, Relations, relation.Forms));

foreach relation = Relations in foreach way = relation.Ways in {
  def : Pat<(AnyTruth (relation.Test way.Type:$a, imm:$b)), (relation.Test (i64 (way.Cast $a)), way.Constant)>;
  def : Pat<(AnyTruth (relation.Test way.Type:$a, way.Type:$b)), (relation.Test (i64 (way.Cast $a)), (i64 (way.Cast $b)))>;
}
