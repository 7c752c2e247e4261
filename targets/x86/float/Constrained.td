// Floats under a rounding mode that the program may change, and whose exceptions it may read.

class Constrained<string stem> { Instruction Opcode = !cast<Instruction>("G_STRICT_F" # stem); }
defvar ConstrainedArithmetic = !foreach(op, FloatArithmetic, Constrained<op.Stem>.Opcode) # [G_STRICT_FSQRT];

def : Legalize<ConstrainedArithmetic, [InUnit<Legal>, ForVectors<0, Scalarize<0>>]>;
def : Legalize<[G_STRICT_FMA], [When<[HasFMA], InXMM<Legal>>, ForVectors<0, Scalarize<0>>]>;

foreach h = Homes in def : Mapping<ConstrainedArithmetic # [G_STRICT_FMA], [h.VT], [h.Bank], [h.When]>;

foreach f = Formats in {
  defvar RC = f.RC;
  foreach e = NarrowEncodings in let Predicates = ScalarsIn<e, f>.When in {
    foreach op = FloatArithmetic in
      def : Pat<(Constrained<op.Stem>.Opcode RC:$a, RC:$b), (Encoded<op.Stem # f.Scalar, e>.I $a, $b)>;
    defvar root = Encoded<"SQRT" # f.Scalar, e, "r">.I;
    def : Pat<(G_STRICT_FSQRT RC:$a), !if(e.IsVEX, (root (f.VT (IMPLICIT_DEF)), $a), (root $a))>;
  }
  def : PatIf<[HasFMA], (G_STRICT_FMA RC:$a, RC:$b, RC:$c), (Encoded<"FMADD213" # f.Scalar, VEX, "r">.I $a, $b, $c)>;
}

foreach s = StackFormats in {
  foreach op = FloatArithmetic in
    def : Pat<(Constrained<op.Stem>.Opcode s.RC:$a, s.RC:$b), (!cast<Instruction>(op.Stem # "_Fp" # s.Bits) $a, $b)>;
  def : Pat<(G_STRICT_FSQRT s.RC:$a), (!cast<Instruction>("SQRT_Fp" # s.Bits) $a)>;
}

// Bits 10 and 11 of the control word give the mode. The four pairs of bits in 0x2D are C's numbers for them.

def FNSTCW16m : Action<(ins mem:$m)> {
  let Uses = [FPCW];
  let Defs = [FPSW];
  let mayStore = true;
}
def G_CONTROL_WORD : GenericInstruction {
  let OutOperandList = (outs type0:$word);
  let hasSideEffects = true;
}

def : Legalize<[G_CONTROL_WORD], [Legal]>;
def : Legalize<[G_GET_ROUNDING], [When<[HasX87], Lower>]>;
def : Lowering<(i32 (G_GET_ROUNDING)), (G_AND (G_LSHR (i32 0x2D), (G_AND (G_LSHR (i32 (G_CONTROL_WORD)), 9), 6)), 3)>;
def : Pat<(i32 (G_CONTROL_WORD:$a)), (sequence AtSlot<FNSTCW16m>.Access, AtSlot<MOVZX32rm16>.Access)>;
