// What the test machines share. They are legalized and interpreted, never selected.
include "tdsel/Target.td"

foreach i = 0...15 in def R#i : Register<"r" # i>;
def SP : Register<"sp">;
def GPR : RegisterClass<"Test", [i64], 64, (add (sequence "R%u", 0, 15), SP)>;

class Marker<dag operands> : Instruction {
  let OutOperandList = (outs);
  let InOperandList = operands;
  let hasSideEffects = true;
}

let isCall = true in def CALL : Marker<(ins unknown:$callee, variable_ops)>;
let isTerminator = true, isBarrier = true in def RET : Marker<(ins)>;
def ENTER : Marker<(ins i32imm:$bytes)>;
def LEAVE : Marker<(ins i32imm:$bytes, i32imm:$popped)>;

class TestConvention<ValueType word> : LibcallConvention {
  let Call = CALL;
  let Preserved = "csr_test";
  let FrameSetup = ENTER;
  let FrameDestroy = LEAVE;
  let StackPointer = SP;
  let Word = word;
  let Results = [R0, R1];
}
