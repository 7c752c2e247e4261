// A 32-bit machine with a carry flag, for the tests of `verify`. The tests add the rules.
include "tdsel/Target.td"

def Tiny : Target;
def : TargetArchitecture<"tiny", 32>;
def FeatureWide : SubtargetFeature<"wide">;

def low16 : SubRegIndex<16>;
def high16 : SubRegIndex<16, 16>;
def ZERO : Register;
def CARRY : Register;
def M0 : Register;
def PC : Register;
foreach n = 0...1 in {
  def L#n : Register;
  def H#n : Register;
  def R#n : RegisterWithSubRegs<"", [!cast<Register>("L"#n), !cast<Register>("H"#n)]> {
    let SubRegIndices = [low16, high16];
  }
}
def : RegisterValue<ZERO, 0>;
def GPR : RegisterClass<"", [i32, i8, i1, f32], 32, (add R0, R1, ZERO, PC)>;
def Word : RegisterClass<"", [i32], 32, (add R0, R1)>;
def Half : RegisterClass<"", [i16], 16, (add L0, L1, H0, H1)>;
def Mask : RegisterClass<"", [i1], 32, (add M0)> { let Size = 32; }
def GPRB : RegisterBank<"GPRB", [GPR, Half]>;
def MaskB : RegisterBank<"MaskB", [Mask]>;
def : LaneMasks<MaskB, (add 32, 0), []>;

def simm8 : ImmWhere<i32, (fitsSigned $imm, 8)>;
def label : Operand<OtherVT>;
def : SymbolMeaning<"hi", (sra (add $address, 128), 8)>;
def : SymbolMeaning<"lo", (signExtend $address, 8)>;

class Inst<dag results, dag operands, dag effect> : Instruction, Meaning<!cast<Instruction>(NAME), effect> {
  let OutOperandList = results;
  let InOperandList = operands;
}
class Binary<dag effect> : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), effect>;

def ADD : Binary<(G_ADD $a, $b)>;
def SUB : Binary<(G_SUB $a, $b)>;
def MUL : Binary<(G_MUL $a, $b)>;
def AND : Binary<(G_AND $a, $b)>;
def SHL : Binary<(G_SHL $a, (G_AND $b, 31))>;
def SHR : Binary<(G_LSHR $a, $b)>;
def DIV : Binary<(G_SELECT (seteq $b, 0), -1, (G_UDIV $a, $b))>;
def SLT : Binary<(setlt $a, $b)>;
def FADD : Binary<(G_FADD $a, $b)>;
def FSUB : Binary<(G_FSUB $a, $b)>;
def FLT : Binary<(setolt $a, $b)>;
def ADDI : Inst<(outs GPR:$d), (ins GPR:$a, simm8:$b), (G_ADD $a, $b)>;
def UPPER : Inst<(outs GPR:$d), (ins i32imm:$b), (shl $b, 8)>;
def MYSTERY : Instruction {
  let OutOperandList = (outs GPR:$d);
  let InOperandList = (ins GPR:$a, GPR:$b);
}

let Defs = [CARRY] in {
  def ADDS : Binary<(sequence (G_UADDO:$sum $a, $b), (copyTo CARRY, (resultAt 1, $sum)), $sum)>;
  def XOR : Binary<(G_XOR $a, $b)>;
}
let Uses = [CARRY] in def GETC : Inst<(outs Word:$d), (ins), (G_ZEXT (bitsAt CARRY, 0))>;

def VLT : Inst<(outs Mask:$d), (ins GPR:$a, GPR:$b), (laneMask (setlt $a, $b))>;
def MASKLT : Inst<(outs Mask:$d), (ins GPR:$a, GPR:$b), (G_ZEXT (setlt $a, $b))>;
def VSEL : Inst<(outs GPR:$d), (ins Mask:$m, GPR:$a, GPR:$b), (G_SELECT (thisLane $m), $a, $b)>;

def mem : Operand<iPTR> { let MIOperandInfo = (ops GPR:$base, simm8:$offset); }
def : OperandMeaning<[mem], (G_ADD $base, $offset)>;
def : PartValue<[mem], PC, 0>;
def Address : OperandForms<[OperandForm<(G_PTR_ADD GPR:$base, simm8:$offset), (ops $base, $offset)>,
                            OperandForm<(node GPR:$base), (ops $base, 0)>]>;
let mayLoad = true in {
  def LB : Inst<(outs GPR:$d), (ins mem:$m), (G_SEXT (i8 (G_LOAD $m)))>;
  def LW : Inst<(outs GPR:$d), (ins mem:$m), (G_LOAD $m)>;
}
let mayStore = true in {
  def SB : Inst<(outs), (ins GPR:$v, mem:$m), (G_STORE (i8 $v), $m)>;
  def SW : Inst<(outs), (ins GPR:$v, mem:$m), (G_STORE $v, $m)>;
}
let isTerminator = true in def BLT : Inst<(outs), (ins GPR:$a, GPR:$b, label:$to), (G_BRCOND (setlt $a, $b), $to)>;

def int_difference : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty], [IntrNoMem]>;
def : IntrinsicMeaning<int_difference, (ops $a, $b), (G_SUB $a, $b)>;
def ABS : Inst<(outs GPR:$d), (ins GPR:$a), (G_ABS $a)>;
def FIRST : Inst<(outs GPR:$d), (ins GPR:$a), (inFirstLane $a)>;
let mayLoad = true, mayStore = true, AccessOrdering = (add 6, 0) in
def AMOFADD : Inst<(outs GPR:$d), (ins GPR:$p, GPR:$v), (G_ATOMICRMW_FADD $p, $v)>;

def Source : OperandChoice<i32, [simm8, Word]>;
def SmallSource : OperandChoice<i32, [ImmWhere<i32, (fitsSigned $imm, 4)>, Word]>;
def XORS : Inst<(outs GPR:$d), (ins Source:$a, SmallSource:$b), (G_XOR $a, $b)>;

let mayLoad = true, mayStore = true in def AMOADD : Inst<(outs GPR:$d), (ins GPR:$p, GPR:$v), (G_ATOMICRMW_ADD $p, $v)>;
let mayLoad = true, AccessAlignment = 4 in def LWA : Inst<(outs GPR:$d), (ins GPR:$p), (G_LOAD $p)>;
let mayLoad = true, AccessSpaces = [0] in def LWNEAR : Inst<(outs GPR:$d), (ins GPR:$p), (G_LOAD $p)>;
let hasSideEffects = true in {
  def FENCE : Inst<(outs), (ins), (G_FENCE 7, 1)>;
  def ACQUIRE : Inst<(outs), (ins), (G_FENCE 4, 1)>;
  def LOCALFENCE : Inst<(outs), (ins), (G_FENCE 7, 0)>;
}
def WIDEOR : Binary<(G_OR $a, $b)>, Requires<[Where<(all_of FeatureWide)>]>;
let RoundingMode = (node "towardzero") in def FADDZ : Binary<(G_FADD $a, $b)>;
def SP : Register;
def : ReservedRegisters<[SP]>;
let Defs = [SP] in def PUSHADD : Binary<(G_ADD $a, $b)>;
def LOW : Inst<(outs Half:$d), (ins Half:$a), (G_OR $a, 0)>;
let ClearsRest = true in def LOWZ : Inst<(outs Half:$d), (ins Half:$a), (G_OR $a, 0)>;
def sparse : ImmAmong<i32, [0x11, 0x2200, 0x330000]>;
