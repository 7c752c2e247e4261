// Registers, classes and banks.

def sub_8bit : SubRegIndex<8>;
def sub_8bit_hi : SubRegIndex<8, 8>;
def sub_16bit : SubRegIndex<16>;
def sub_32bit : SubRegIndex<32>;
def sub_xmm : SubRegIndex<128>;
def sub_ymm : SubRegIndex<256>;

class Around<string low, SubRegIndex index> : RegisterWithSubRegs<"", [!cast<Register>(low)]> {
  let SubRegIndices = [index];
}

// The four names of one general register, narrowest first.
multiclass General<string byte, string word, string double, string quad> {
  def NAME # byte : Register;
  def NAME # word : Around<byte, sub_8bit>;
  def NAME # double : Around<word, sub_16bit>;
  def NAME # quad : Around<double, sub_32bit>;
}

def AL : Register;
def AH : Register;
def AX : RegisterWithSubRegs<"", [AL, AH]> { let SubRegIndices = [sub_8bit, sub_8bit_hi]; }
def EAX : Around<"AX", sub_16bit>;
def RAX : Around<"EAX", sub_32bit>;

foreach r = ["B", "C", "D"] in defm "" : General<r # "L", r # "X", "E" # r # "X", "R" # r # "X">;
foreach r = ["SI", "DI", "BP", "SP"] in defm "" : General<r # "L", r, "E" # r, "R" # r>;
foreach n = 8...15 in defm "" : General<"R" # n # "B", "R" # n # "W", "R" # n # "D", "R" # n>;

def IP : Register;
def EIP : Around<"IP", sub_16bit>;
def RIP : Around<"EIP", sub_32bit>;

foreach n = 0...15 in {
  def XMM#n : Register;
  def YMM#n : Around<"XMM" # n, sub_xmm>;
  def ZMM#n : Around<"YMM" # n, sub_ymm>;
}
foreach n = 0...7 in foreach unit = ["FP", "ST", "MM"] in def ""#unit#n : Register;
foreach name = ["EFLAGS", "DF", "MXCSR", "FPSW", "FPCW", "SSP", "FS", "GS", "SS"] in def "" # name : Register;

class Numbered<string stem, int count> { list<Register> All = !foreach(n, !range(count), !cast<Register>(stem # n)); }

class X86Class<list<ValueType> types, dag members> : RegisterClass<"X86", types, types[0].Size, members>;

// An i1 lives in the low bit of a byte register; the other bits are undefined.
def GR8 : X86Class<[i8, i1], (add AL, CL, DL, BL, SIL, DIL, BPL, SPL, (sequence "R%uB", 8, 15))>;
def GR16 : X86Class<[i16], (add AX, CX, DX, SI, DI, BX, BP, SP, (sequence "R%uW", 8, 15))>;
def GR32 : X86Class<[i32], (add EAX, ECX, EDX, ESI, EDI, EBX, EBP, ESP, (sequence "R%uD", 8, 15))>;
def GR64 : X86Class<[i64], (add RAX, RCX, RDX, RSI, RDI, RBX, RBP, RSP, (sequence "R%u", 8, 15), RIP)>;
def GR64_with_sub_8bit : X86Class<[i64], (sub GR64, RIP)>;

// The stack pointer cannot be an index.
def GR32_NOSP : X86Class<[i32], (sub GR32, ESP)>;
def GR64_NOSP : X86Class<[i64], (sub GR64, RSP, RIP)>;

// In 32-bit mode only these have a low byte.
def GR16_ABCD : X86Class<[i16], (add AX, CX, DX, BX)>;
def GR32_TC : X86Class<[i32], (add EAX, ECX, EDX, ESP)>;  // free at a tail call
def GR64_TC : X86Class<[i64], (add RAX, RCX, RDX, RSI, RDI, R8, R9, R11, RIP, RSP)>;
def GR32_ABCD : X86Class<[i32], (add EAX, ECX, EDX, EBX)>;

defvar Vectors128 = [v4i32, v2i64, v8i16, v16i8, v4f32, v2f64];
defvar Vectors256 = [v8i32, v4i64, v16i16, v32i8, v8f32, v4f64];

def FR32 : X86Class<[f32, i32], (sequence "XMM%u", 0, 15)>;
def FR64 : X86Class<[f64, i64], (add FR32)>;
def VR128 : X86Class<Vectors128 # [f128, i128], (add FR32)>;
def VR256 : X86Class<Vectors256, (sequence "YMM%u", 0, 15)>;
def VR512_0_15 : X86Class<[v16i32, v8i64, v32i16, v64i8], (sequence "ZMM%u", 0, 15)>;

def RFP32 : X86Class<[f32], (sequence "FP%u", 0, 6)>;
def RFP64 : X86Class<[f64], (add RFP32)>;
def RFP80 : X86Class<[f80], (add RFP32)>;

let isAllocatable = false in {
  def CCR : X86Class<[i32], (add EFLAGS)>;
  def FPCCR : X86Class<[i16], (add FPSW)>;
}

def GPRBank : RegisterBank<"GPR", [GR8, GR16, GR32, GR64]>;
def VECRBank : RegisterBank<"VECR", [FR32, FR64, VR128, VR256, VR512_0_15]>;
def X87Bank : RegisterBank<"PSR", [RFP32, RFP64, RFP80]>;

// With APX llc's classes also hold R16 to R31, which many encodings cannot name.
def : TargetPass<"x86-avoid-egpr", "avoidExtendedRegisters", after = "instruction-select">;
