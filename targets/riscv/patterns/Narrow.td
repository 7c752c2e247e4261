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
def : Pat<(AnyWidth (zext (i1 (G_ICMP $predicate, AnyWidth:$a, $b)))), (COPY (i64 (G_ICMP $predicate, $a, $b)))>;

multiclass Extending<ValueType type, OutPatFrag unsigned> {
  defvar spare = !sub(64, type.Size);
  defvar signed = OutPatFrag<(ops node:$x), (SRAI (SLLI $x, spare), spare)>;
  defvar IsInside = (isLt $by, type.Size);
  def : Pat<(AnyWidth (zext type:$a)), (unsigned $a)>;
  def : Pat<(AnyWidth (sext type:$a)), (signed $a)>;
  def : Pat<(shl type:$a, type:$n), (SLL $a, $n)>;
  def : Pat<(srl type:$a, type:$n), (SRL (unsigned $a), $n)>;
  def : Pat<(sra type:$a, type:$n), (SRA (signed $a), $n)>;
  def : Pat<(shl type:$a, uimm6:$by), (SLLI $a, $by)>;
  def : Pat<(srl type:$a, uimm6:$by), (SRLI (SLLI $a, spare), (add spare, $by))>, Provided<IsInside>;
  def : Pat<(sra type:$a, uimm6:$by), (SRAI (SLLI $a, spare), (add spare, $by))>, Provided<IsInside>;
  let Predicates = [HasDiv] in {
    def : Pat<(udiv type:$a, type:$b), (DIVU (unsigned $a), (unsigned $b))>;
    def : Pat<(urem type:$a, type:$b), (REMU (unsigned $a), (unsigned $b))>;
    def : Pat<(sdiv type:$a, type:$b), (DIV (signed $a), (signed $b))>;
    def : Pat<(srem type:$a, type:$b), (REM (signed $a), (signed $b))>;
  }
}

defm : Extending<i8, OutPatFrag<(ops node:$x), (ANDI $x, 255)>>;
defm : Extending<i16, OutPatFrag<(ops node:$x), (lowBitsMoved $x, 16, 0)>>;

let Predicates = [HasZbb] in {
  def : Pat<(AnyWidth (zext i16:$a)), (ZEXT_H_RV64 $a)>;
  def : Pat<(AnyWidth (sext i8:$a)), (SEXT_B $a)>;
  def : Pat<(AnyWidth (sext i16:$a)), (SEXT_H $a)>;
}
