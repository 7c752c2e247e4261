// x86-64 and i686, with SSE2, AVX and AVX2. Instructions and classes have the names that llc reads in MIR.

include "tdsel/Target.td"

include "Features.td"
include "Registers.td"
include "Operands.td"
include "Flags.td"

include "float/Formats.td"
include "integer/Arithmetic.td"
include "integer/Shifts.td"
include "integer/Moves.td"
include "integer/Multiply.td"
include "integer/Carries.td"
include "integer/Counts.td"
include "Conditions.td"
include "Symbols.td"
include "Frames.td"
include "Control.td"

include "float/Scalar.td"
include "float/X87.td"
include "integer/Atomics.td"

include "vector/Permutes.td"
include "vector/Arithmetic.td"
include "vector/Compares.td"
include "vector/Masks.td"
include "vector/Shuffles.td"
include "vector/Lanes.td"

include "Legality.td"
include "Banks.td"

def X86 : Target;
