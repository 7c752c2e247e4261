// All that tdsel needs beside LLVM's unchanged Mips description, for integer code on mipsel.
include "Mips.td"
include "tdsel/Extensions.td"

def : SubtargetCall<"isLittle()", (not isBigEndian)>;
// An empty any_of is false.
def : SubtargetCall<"isTargetNaCl()", (any_of)>;
def : SubtargetCall<"isABI_N64()", (any_of)>;
