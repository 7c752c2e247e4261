// A made-up 32-bit machine to grow your own from.
include "tdsel/Target.td"

def Tiny : Target;
def : TargetArchitecture<"tiny", 32>;

// Registers

foreach n = 0...7 in def R#n : Register<"r"#n>;
def GPR : RegisterClass<"Tiny", [i32], 32, (sequence "R%u", 0, 7)>;
def GPRBank : RegisterBank<"GPRB", [GPR]>;
def : DefaultMapping<GPRBank>;

// Operands

def simm12 : ImmWhere<i32, (fitsSigned $imm, 12)>;
// A base and an offset, found by the hook `matchAddress` in hooks.ts.
def Address : ComplexPattern<i32, 2, "matchAddress">;
def label : Operand<OtherVT>;

// Instructions, and what each computes

class Op<dag results, dag operands> : Instruction {
  let OutOperandList = results;
  let InOperandList = operands;
}

def LI : Op<(outs GPR:$rd), (ins i32imm:$imm)>;
def ADD : Op<(outs GPR:$rd), (ins GPR:$a, GPR:$b)>;
def SUB : Op<(outs GPR:$rd), (ins GPR:$a, GPR:$b)>;
def AND : Op<(outs GPR:$rd), (ins GPR:$a, GPR:$b)>;
def ADDI : Op<(outs GPR:$rd), (ins GPR:$a, simm12:$imm)>;
def LOAD : Op<(outs GPR:$rd), (ins GPR:$base, simm12:$offset)> { let mayLoad = true; }
def STORE : Op<(outs), (ins GPR:$value, GPR:$base, simm12:$offset)> { let mayStore = true; }
let isBranch = true, isTerminator = true, isBarrier = true in def GOTO : Op<(outs), (ins label:$target)>;
let isReturn = true, isTerminator = true, isBarrier = true in def RET : Op<(outs), (ins)>;

def : Meaning<LI, (i32 $imm)>;
def : Meaning<ADD, (G_ADD $a, $b)>;
def : Meaning<SUB, (G_SUB $a, $b)>;
def : Meaning<AND, (G_AND $a, $b)>;
def : Meaning<ADDI, (G_ADD $a, $imm)>;
def : Meaning<LOAD, (i32 (G_LOAD (G_ADD $base, $offset)))>;
def : Meaning<STORE, (G_STORE $value, (G_ADD $base, $offset))>;
def : Meaning<GOTO, (G_BR $target)>;

// Legality: the first rule that applies decides

def : Legalize<[G_CONSTANT, G_FREEZE, G_ADD, G_SUB, G_AND], [
  LegalFor<[i32]>,
  MinScalar<0, i32>,
]>;
def : Legalize<[G_LOAD, G_STORE], [If<(not (isAtomicAccess)), LegalAccess<[i32]>>]>;

// Selection: the pattern that covers most wins

def : Pat<(i32 imm:$imm), (LI $imm)>;
def : Pat<(add GPR:$a, GPR:$b), (ADD $a, $b)>;
def : Pat<(sub GPR:$a, GPR:$b), (SUB $a, $b)>;
def : Pat<(and GPR:$a, GPR:$b), (AND $a, $b)>;
def : Pat<(add GPR:$a, simm12:$imm), (ADDI $a, $imm)>;
def : Pat<(i32 (load (Address GPR:$base, simm12:$offset))), (LOAD $base, $offset)>;
def : Pat<(store GPR:$value, (Address GPR:$base, simm12:$offset)), (STORE $value, $base, $offset)>;
def : Pat<(br bb:$target), (GOTO $target)>;

// Settings: one that is not stated here, such as an unknown attribute, is an error

include "tdsel/CommonSettings.td"
def : Ignores<TriplePart, ["none", "elf"]>;
