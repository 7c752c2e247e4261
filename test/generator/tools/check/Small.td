// A machine in which `check` finds nothing. Each test adds its own faults.
include "tdsel/Target.td"

def Small : Target;
def : TargetArchitecture<"small", 32>;
def FeatureFast : SubtargetFeature<"fast">;
def FeatureFaster : SubtargetFeature<"faster", implies = [FeatureFast]>;
def HasFast : Where<(all_of FeatureFast)>;
def HasFaster : Where<(all_of FeatureFaster)>;
def IsSlow : Where<(not FeatureFast)>;

foreach n = 0...3 in { def R#n : Register; def F#n : Register; }
def Word : RegisterClass<"Small", [i32], 32, (sequence "R%u", 0, 3)>;
def Real : RegisterClass<"Small", [f32], 32, (sequence "F%u", 0, 3)>;
def Ints : RegisterBank<"Ints", [Word]>;
def Reals : RegisterBank<"Reals", [Real]>;
def : DefaultMapping<Ints, [i32]>;

def simm4 : ImmWhere<i32, (fitsSigned $imm, 4)>;
def simm8 : ImmWhere<i32, (fitsSigned $imm, 8)>;
def uimm8 : ImmWhere<i32, (fitsUnsigned $imm, 8)>;

class Op<dag operands = (ins Word:$a, Word:$b), dag outputs = (outs Word:$d)> : Instruction {
  let InOperandList = operands;
  let OutOperandList = outputs;
  let hasSideEffects = false;
  let mayLoad = false;
  let mayStore = false;
}

def ADD : Op;
def A : Op;
def B : Op;
def ONE : Op<(ins Word:$a)>;
def WITH_IMM : Op<(ins Word:$a, i32imm:$b)>;
def MOVI : Op<(ins i32imm:$value)>;

def : Legalize<[G_ADD, G_CONSTANT], [LegalFor<[i32]>, MinScalar<0, i32>]>;
def : Pat<(i32 imm:$c), (MOVI $c)>;
def : Pat<(add Word:$a, Word:$b), (ADD $a, $b)>;
