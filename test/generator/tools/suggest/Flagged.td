// A 16-bit machine that compares through flags, and lacks a difference, an `or` and wide immediates. It has no pattern.
include "tdsel/Target.td"

def Flagged : Target;
def : TargetArchitecture<"flagged", 16>;

foreach n = 0...7 in def R#n : Register<"r"#n>;
def FLAGS : Register;
def GPR : RegisterClass<"Flagged", [i16], 16, (sequence "R%u", 0, 7)>;
def GPRBank : RegisterBank<"GPRB", [GPR]>;
def : DefaultMapping<GPRBank>;

def byte : ImmWhere<i16, (fitsUnsigned $imm, 8)>;
def offset : ImmWhere<i16, (fitsSigned $imm, 8)>;
def amount : ImmWhere<i16, (fitsUnsigned $imm, 4)>;

class Inst<dag operands, dag effect, dag results = (outs GPR:$d)> : Instruction, Meaning<!cast<Instruction>(NAME), effect> {
  let OutOperandList = results;
  let InOperandList = operands;
}

def LOW : Inst<(ins byte:$c), (i16 $c)>;
def HIGH : Inst<(ins GPR:$a, byte:$c), (G_OR (G_AND $a, 255), (G_SHL (i16 $c), 8))>;
def ADD : Inst<(ins GPR:$a, GPR:$b), (G_ADD $a, $b)>;
def ADDI : Inst<(ins GPR:$a, offset:$c), (G_ADD $a, $c)>;
def ADD4 : Inst<(ins GPR:$a, GPR:$b), (G_ADD (G_SHL $a, 2), $b)>;
def NOT : Inst<(ins GPR:$a), (G_XOR $a, -1)>;
def AND : Inst<(ins GPR:$a, GPR:$b), (G_AND $a, $b)>;
def SHL : Inst<(ins GPR:$a, GPR:$b), (G_SHL $a, (G_AND $b, 15))>;
def ROL : Inst<(ins GPR:$a, GPR:$b), (G_ROTL $a, $b)>;
def ROLI : Inst<(ins GPR:$a, amount:$c), (G_ROTL $a, (i16 $c))>;
let Defs = [FLAGS] in
def CMP : Inst<(ins GPR:$a, GPR:$b), (copyTo FLAGS, (packBits (seteq $a, $b), (setult $a, $b), (setlt $a, $b))), (outs)>;
let Uses = [FLAGS] in {
  def IFEQ : Inst<(ins), (i16 (G_ZEXT (bitsAt FLAGS, 0)))>;
  def IFBELOW : Inst<(ins), (i16 (G_ZEXT (bitsAt FLAGS, 1)))>;
  def IFGE : Inst<(ins), (i16 (G_ZEXT (G_XOR (bitsAt FLAGS, 2), 1)))>;
}
let isReturn = true, isTerminator = true, isBarrier = true in def RET : Instruction {
  let OutOperandList = (outs);
  let InOperandList = (ins);
}

def : Legalize<[G_CONSTANT, G_FREEZE, G_ADD, G_SUB] # LogicOps, [LegalOrFit<[i16]>]>;
def : Legalize<[G_SHL, G_ROTL, G_ROTR, G_ICMP], [LegalFor<[i16], [i16]>, Fit<0, [i16]>, Fit<1, [i16]>]>;
