// Calls in tail position. llc puts the epilogue before the jump.

class TailJump<Width w, DAGOperand callee> : Action<(ins callee:$callee, i32imm:$stackGrowth)> {
  let isCall = true;
  let isReturn = true;
  let isTerminator = true;
  let isBarrier = true;
  let Uses = [w.Stack, SSP];
}

def TCRETURNdi : TailJump<W32, target>;
def TCRETURNri : TailJump<W32, GR32_TC>;
def TCRETURNdi64 : TailJump<W64, target>;
def TCRETURNri64 : TailJump<W64, GR64_TC>;

// An entry of the procedure linkage table needs EBX, which the epilogue has restored.
def : TailCallOpcodes<CALLpcrel32, TCRETURNdi>,
      Requires<[Where<(any_of (not isPositionIndependent), (isLocalSymbol (operandAt 0)))>]>;
def : TailCallOpcodes<CALL64pcrel32, TCRETURNdi64, ["fastcc"]>;

let Predicates = [Where<(not (any_of FeatureRetpolineCalls, FeatureHardensLoads))>] in {
  def : TailCallOpcodes<CALL32r, TCRETURNri>;
  def : TailCallOpcodes<CALL64r, TCRETURNri64, ["fastcc"]>;
}
