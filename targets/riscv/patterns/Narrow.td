// Truths, bytes and halfwords, which stay narrow only without optimisation.

def AnyNarrow : AnyTypeOf<[i8, i16]>;

def : Pat<(AnyNarrow (add GPR:$a, GPR:$b)), (ADD $a, $b)>;
def : Pat<(AnyNarrow (add GPR:$a, simm12:$b)), (ADDI $a, $b)>;
def : Pat<(AnyNarrow (sub GPR:$a, GPR:$b)), (SUB $a, $b)>;
def : Pat<(AnyNarrow (mul GPR:$a, GPR:$b)), (MUL $a, $b)>, Requires<[HasMul]>;

def : Pat<(i1 (trunc AnyWidth:$a)), (COPY $a)>;
def : Pat<(AnyWidth (anyext i1:$a)), (COPY $a)>;
def : Pat<(AnyWidth (zext i1:$a)), (ANDI $a, 1)>;
def : Pat<(AnyWidth (sext i1:$a)), (SRAI (SLLI $a, 63), 63)>;
def : Pat<(AnyWidth (zext (i1 (G_ICMP $predicate, i64:$a, i64:$b)))), (COPY (i64 (G_ICMP $predicate, $a, $b)))>;

def : Pat<(AnyWidth (zext i8:$a)), (ANDI $a, 255)>;
def : Pat<(AnyWidth (zext i16:$a)), (lowBitsMoved $a, 16, 0)>;
def : Pat<(AnyWidth (sext i8:$a)), (SRAI (SLLI $a, 56), 56)>;
def : Pat<(AnyWidth (sext i16:$a)), (SRAI (SLLI $a, 48), 48)>;

let Predicates = [HasZbb] in {
  def : Pat<(AnyWidth (zext i16:$a)), (ZEXT_H_RV64 $a)>;
  def : Pat<(AnyWidth (sext i8:$a)), (SEXT_B $a)>;
  def : Pat<(AnyWidth (sext i16:$a)), (SEXT_H $a)>;
}
