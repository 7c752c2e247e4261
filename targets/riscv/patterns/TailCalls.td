// Calls in tail position. llc puts the epilogue before the jump.

def : TailCall<PseudoCALL, PseudoTAIL, ["fastcc"]>;
def : TailCall<PseudoCALLIndirect, PseudoTAILIndirectNonX7, ["fastcc"]>, Requires<[HasLandingPads]>;
def : TailCall<PseudoCALLIndirect, PseudoTAILIndirect, ["fastcc"]>;
