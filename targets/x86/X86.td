// x86-64 and i686, with x87, SSE, AVX and AVX2. Instructions and classes have the names that llc reads in MIR.

include "tdsel/Target.td"
include "tdsel/CommonIntrinsics.td"

include "Features.td"
include "Predicates.td"
include "Settings.td"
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
include "integer/Idioms.td"
include "Symbols.td"
include "Frames.td"
include "Control.td"
include "TailCalls.td"
include "ThreadLocals.td"

include "float/Scalar.td"
include "float/X87.td"
include "integer/Atomics.td"
include "integer/WideAtomics.td"

include "vector/Permutes.td"
include "vector/Arithmetic.td"
include "vector/Compares.td"
include "vector/Masks.td"
include "vector/Shuffles.td"
include "vector/Lanes.td"

include "Segments.td"
include "Legality.td"
include "float/Legality.td"
include "Libcalls.td"
include "Banks.td"
include "float/Constrained.td"

include "intrinsics/Builtins.td"
include "intrinsics/Vectors.td"
include "intrinsics/Shifts.td"
include "intrinsics/Expanded.td"
include "intrinsics/Flags.td"
include "intrinsics/Scalars.td"
include "intrinsics/Masked.td"

include "UnusedFeatures.td"
include "Processors.td"

def X86 : Target;
