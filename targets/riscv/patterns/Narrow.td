// Bytes and halfwords, which stay narrow only without optimisation.

def AnyNarrow : AnyTypeOf<[i8, i16]>;

def : Pat<(AnyNarrow (add GPR:$a, GPR:$b)), (ADD $a, $b)>;
def : Pat<(AnyNarrow (add GPR:$a, simm12:$b)), (ADDI $a, $b)>;
def : Pat<(AnyNarrow (sub GPR:$a, GPR:$b)), (SUB $a, $b)>;
def : Pat<(AnyNarrow (mul GPR:$a, GPR:$b)), (MUL $a, $b)>, Requires<[HasMul]>;

def : Pat<(AnyWidth (zext i8:$a)), (ANDI $a, 255)>;
def : Pat<(AnyWidth (zext i16:$a)), (lowBitsMoved $a, 16, 0)>;
def : Pat<(AnyWidth (sext i8:$a)), (SRAI (SLLI $a, 56), 56)>;
def : Pat<(AnyWidth (sext i16:$a)), (SRAI (SLLI $a, 48), 48)>;

let Predicates = [HasZbb] in {
  def : Pat<(AnyWidth (zext i16:$a)), (ZEXT_H_RV64 $a)>;
  def : Pat<(AnyWidth (sext i8:$a)), (SEXT_B $a)>;
  def : Pat<(AnyWidth (sext i16:$a)), (SEXT_H $a)>;
}
