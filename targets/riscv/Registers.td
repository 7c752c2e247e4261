def sub_16 : SubRegIndex<16>;
def sub_32 : SubRegIndex<32>;

foreach n = 0...31 in {
  def X#n : Register<"x"#n> { let isConstant = !eq(n, 0); }
  def F#n#_H : Register<"f"#n>;
  def F#n#_F : RegisterWithSubRegs<"f"#n, [!cast<Register>("F"#n#"_H")]> { let SubRegIndices = [sub_16]; }
  def F#n#_D : RegisterWithSubRegs<"f"#n, [!cast<Register>("F"#n#"_F")]> { let SubRegIndices = [sub_32]; }
}
def FRM : Register<"frm">;
def FFLAGS : Register<"fflags">;

def : RegisterValue<X0, 0>;

// An i32, or the 16 bits of a half, lies at the low end of a register, and the other bits are undefined.
class IntegerClass<dag members> : RegisterClass<"RISCV", [i64, i32, i16], 64, members>;

def GPR : IntegerClass<(sequence "X%u", 0, 31)>;
def GPRNoX0 : IntegerClass<(sub GPR, X0)>;
def GPRJALR : IntegerClass<(sequence "X%u", 6, 31)>;  // a jump through x1 or x5 would be taken for a return
def GPRTC : IntegerClass<(add X6, X7, (sequence "X%u", 10, 17), (sequence "X%u", 28, 31))>;  // free at a tail call

// With Zicfilp, a jump through x7 needs no landing pad.
def GPRX7 : IntegerClass<(add X7)>;
def GPRJALRNonX7 : IntegerClass<(sub GPRJALR, X7)>;
def GPRTCNonX7 : IntegerClass<(sub GPRTC, X7)>;

def FPR16 : RegisterClass<"RISCV", [f16, i16], 16, (sequence "F%u_H", 0, 31)>;
def FPR32 : RegisterClass<"RISCV", [f32], 32, (sequence "F%u_F", 0, 31)>;
def FPR64 : RegisterClass<"RISCV", [f64], 64, (sequence "F%u_D", 0, 31)>;

def GPRB : RegisterBank<"GPRB", [GPR]>;
def FPRB : RegisterBank<"FPRB", [FPR16, FPR32, FPR64]>;

def : ReservedRegisters<[X2, X3, X4, FRM, FFLAGS]>;
def : RegistersNeed<[FPR16], [HasHalves]>;
def : RegistersNeed<[FPR32], [HasF]>;
def : RegistersNeed<[FPR64], [HasD]>;
