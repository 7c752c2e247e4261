// The x87 unit: the floats that i686 returns there, and long double. llc maps its virtual registers onto the stack.

class X87 {
  list<Register> Uses = [FPCW];
  list<Register> Defs = [FPSW];
  bit mayRaiseFPException = true;
}

class X87Load<RegisterClass RC, dag value> : Inst<(outs RC:$dst), (ins mem:$m), value>, X87 { let mayLoad = true; }
class X87Store<RegisterClass RC, dag value> : Inst<(outs), (ins mem:$m, RC:$a), (G_STORE value, $m)>, X87 {
  let mayStore = true;
}

def LD_Fp80m : X87Load<RFP80, (f80 (G_LOAD $m))> { let Pattern = [(set RFP80:$dst, (load addr:$m))]; }
def ST_FpP80m : X87Store<RFP80, (f80 $a)> { let Pattern = [(store RFP80:$a, addr:$m)]; }

// Values pass between the units through a slot that the function has for it.
def transferSlot : SDNodeXForm<imm>;
class AtSlot<Instruction access, dag rest = (ops), int offset = 0> {
  dag Access = !con((access (transferSlot $a), 1, zero_reg, offset, zero_reg), !setdagop(rest, access));
}

foreach f = Formats in {
  defvar RFP = !cast<RegisterClass>("RFP" # f.Bits);
  defvar Int = f.W.VT;
  def LD_Fp#f.Bits#m : X87Load<RFP, (f.VT (G_LOAD $m))>;
  def ST_Fp#f.Bits#m : X87Store<RFP, (f.VT $a)>;
  def LD_Fp#f.Bits#m80 : X87Load<RFP80, (f80 (G_FPEXT (f.VT (G_LOAD $m))))>;
  def ST_Fp80m#f.Bits : X87Store<RFP80, (f.VT (G_FPTRUNC $a))>;
  def ILD_Fp#f.Bits#m80 : X87Load<RFP80, (f80 (G_SITOFP (Int (G_LOAD $m))))>;
  def FP80_TO_INT#f.Bits#_IN_MEM : Inst<(outs), (ins mem:$m, RFP80:$a), (G_STORE (Int (G_FPTOSI $a)), $m)> {
    let Defs = [EFLAGS];
    let mayStore = true;
  }
}

// `source` comes in through the slot, or goes out through it.
multiclass Inward<list<Predicate> when, dag source, Instruction store, string load> {
  def : PatIf<when, source, (sequence AtSlot<store, (ops $a)>.Access, AtSlot<!cast<Instruction>(load)>.Access)>;
}
multiclass Outward<list<Predicate> when, dag source, string store, Instruction load> {
  def : PatIf<when, source, (sequence AtSlot<!cast<Instruction>(store), (ops $a)>.Access, AtSlot<load>.Access)>;
}

defm : Inward<[In32BitMode], (f32 (COPY GR32:$a)), MOV32mr, "LD_Fp32m">;
defm : Outward<[In32BitMode], (i32 (COPY RFP32:$a)), "ST_Fp32m", MOV32rm>;

def : Pat<(f64 (G_MERGE_VALUES GR32:$a, GR32:$high)),
          (sequence AtSlot<MOV32mr, (ops $a)>.Access, AtSlot<MOV32mr, (ops $high), 4>.Access, AtSlot<LD_Fp64m>.Access)>;
def : Pat<(i32 (G_UNMERGE_VALUES RFP64:$a)),
          (sequence AtSlot<ST_Fp64m, (ops $a)>.Access, (results AtSlot<MOV32rm>.Access, AtSlot<MOV32rm, (ops), 4>.Access))>;

foreach e = NarrowEncodings in foreach f = Formats in {
  defvar Store = Encoded<"MOV" # f.Scalar, e, "mr">.I;
  defvar Load = Encoded<"MOV" # f.Scalar, e, "rm_alt">.I;
  defvar RFP = !cast<RegisterClass>("RFP" # f.Bits);
  defm : Inward<e.Floats # [In32BitMode], (f.VT (COPY f.RC:$a)), Store, "LD_Fp" # f.Bits # "m">;
  defm : Outward<e.Floats # [In32BitMode], (f.VT (COPY RFP:$a)), "ST_Fp" # f.Bits # "m", Load>;
  defm : Inward<e.Floats, (f80 (fpextend f.RC:$a)), Store, "LD_Fp" # f.Bits # "m80">;
  defm : Outward<e.Floats, (f.VT (fpround RFP80:$a)), "ST_Fp80m" # f.Bits, Load>;
}

foreach e = NarrowEncodings in {
  defm : Inward<e.Floats, (f80 (sint_to_fp FR64:$a)), Encoded<"MOVSD", e, "mr">.I, "ILD_Fp64m80">;
  defm : Outward<e.Floats, (i64 (fp_to_sint RFP80:$a)), "FP80_TO_INT64_IN_MEM", Encoded<"MOVSD", e, "rm_alt">.I>;
}
defm : Inward<[], (f80 (sint_to_fp GR32:$a)), MOV32mr, "ILD_Fp32m80">;
defm : Outward<[], (i32 (fp_to_sint RFP80:$a)), "FP80_TO_INT32_IN_MEM", MOV32rm>;

foreach op = FloatArithmetic in
  def ""#op.Stem#_Fp80 : Inst<(outs RFP80:$dst), (ins RFP80:$a, RFP80:$b), (op.Opcode $a, $b),
                           [(set RFP80:$dst, (op.Node RFP80:$a, RFP80:$b))]>, X87;
foreach op = [FloatOperation<"CHS", G_FNEG, fneg>, FloatOperation<"ABS", G_FABS, fabs>,
              FloatOperation<"SQRT", G_FSQRT, fsqrt>] in
  def ""#op.Stem#_Fp80 : Inst<(outs RFP80:$dst), (ins RFP80:$a), (op.Opcode $a), [(set RFP80:$dst, (op.Node RFP80:$a))]>, X87;
