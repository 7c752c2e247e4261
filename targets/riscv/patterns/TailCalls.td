// Calls in tail position. llc puts the epilogue before the jump.

def : TailCall<PseudoCALL, PseudoTAIL, ["fastcc"]>;
def : TailCall<PseudoCALLIndirect, PseudoTAILIndirect, ["fastcc"]>;
