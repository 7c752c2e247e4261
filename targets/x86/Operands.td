// What all instructions share: their base class, immediates, addresses and operand widths.

// `effect` is what the instruction computes, from the manual; `pattern` is what it is selected for.
class Inst<dag results, dag operands, dag effect, list<dag> pattern = []>
    : Instruction, Meaning<!cast<Instruction>(NAME), effect> {
  let Namespace = "X86";
  let OutOperandList = results;
  let InOperandList = operands;
  let Pattern = pattern;
}

// An instruction that computes no value.
class Action<dag operands = (ins), list<dag> pattern = []> : Instruction {
  let Namespace = "X86";
  let InOperandList = operands;
  let Pattern = pattern;
  let hasSideEffects = true;
}

// An opcode that the legalizer makes and a pattern selects.
class GenericOp<dag results, dag operands, dag effect> : Inst<results, operands, effect> { let isPreISelOpcode = true; }

class PatIf<list<Predicate> when, dag source, dag result> : Pat<source, result>, Requires<when>;

// Immediates

def simm32 : ImmWhere<i64, (fitsSigned $imm, 32)>;
def uimm32 : ImmWhere<i64, (fitsUnsigned $imm, 32)>;
def imm8 : ImmWhere<i8, (all_of)>;
def imm16 : ImmWhere<i16, (all_of)>;
def imm32 : ImmWhere<i32, (all_of)>;
def u8imm : ImmWhere<i32, (fitsUnsigned $imm, 8)>;
def target : Operand<OtherVT>;

// Addresses

def indexScale : ImmWhere<i8, (isOneOf $imm, 1, 2, 4, 8)>;
def mem : Operand<iPTR> {
  let MIOperandInfo = (ops unknown:$base, indexScale:$scale, unknown:$index, i32imm:$displacement, unknown:$segment);
}
def : OperandMeaning<[mem], (ofType (scalarOf (bitsOf (pointerIn 0))),
                                    (G_ADD (G_ADD $base, (G_MUL $index, $scale)), (G_ADD $displacement, $segment)))>;

// Folds constants, symbols, frame slots, sums and scaled indices into the five parts of `mem`.
def addr : ComplexPattern<iPTR, 5, "matchAddress">;

// Widths

class Width<int size, DAGOperand immediate, Register accumulator, Register data, Register count> {
  int Bits = size;
  ValueType VT = !cast<ValueType>("i" # size);
  RegisterClass RC = !cast<RegisterClass>("GR" # size);
  DAGOperand Imm = immediate;
  string ImmSuffix = !if(!eq(size, 64), "i32", "i");
  Register A = accumulator;
  Register D = data;
  Register C = count;
  Register Stack = !if(!eq(size, 64), RSP, ESP);
  list<Predicate> Mode = !if(!eq(size, 64), [In64BitMode], []);
}

def W8 : Width<8, imm8, AL, DL, CL>;
def W16 : Width<16, imm16, AX, DX, CX>;
def W32 : Width<32, imm32, EAX, EDX, ECX>;
def W64 : Width<64, simm32, RAX, RDX, RCX>;

defvar AllWidths = [W8, W16, W32, W64];
defvar FullWidths = [W32, W64];

// The instruction called `stem`, the width, `form`: Sized<"ADD", W32, "rr">.I is ADD32rr.
class Sized<string stem, Width w, string form> { Instruction I = !cast<Instruction>(stem # w.Bits # form); }

// The result of a 32-bit instruction, which clears the upper half of its register.
def cleared : OutPatFrag<(ops node:$x), (SUBREG_TO_REG 0, $x, sub_32bit)>;
def low32 : OutPatFrag<(ops node:$x), (EXTRACT_SUBREG $x, sub_32bit)>;

def : ClearingClasses<[GR32]>;
def : ReservedRegisters<[RSP, RIP, MXCSR, FPCW]>;
def : RegistersNeed<[GR64], [In64BitMode]>;
def : RegistersNeed<[FR32, VR128], [HasSSE1]>;
def : RegistersNeed<[FR64], [HasSSE2]>;
def : RegistersNeed<[VR256], [HasAVX]>;
def : RegistersNeed<[RFP32, RFP64, RFP80], [HasX87]>;
