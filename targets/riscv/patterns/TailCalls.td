// Calls in tail position. llc puts the epilogue before the jump.

def : TailCallOpcodes<PseudoCALL, PseudoTAIL, ["fastcc"]>;
def : TailCallOpcodes<PseudoCALLIndirect, PseudoTAILIndirectNonX7, ["fastcc"]>, Requires<[HasLandingPads]>;
def : TailCallOpcodes<PseudoCALLIndirect, PseudoTAILIndirect, ["fastcc"]>;
