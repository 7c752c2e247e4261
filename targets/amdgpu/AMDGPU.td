// AMD's GPUs gfx900 (64 lanes) and gfx1030 (32 lanes). docs/amdgpu.md is a tour of these files.

include "tdsel/Target.td"
include "tdsel/SearchableTable.td"

def AMDGPU : Target;

include "Features.td"
include "Processors.td"
include "Settings.td"
include "Registers.td"
include "Intrinsics.td"
include "Operands.td"

include "instructions/Scalar.td"
include "instructions/Control.td"
include "instructions/Vector.td"
include "instructions/Float.td"
include "instructions/Memory.td"
include "Limits.td"
include "Images.td"

include "legality/Integers.td"
include "legality/Floats.td"
include "legality/Memory.td"
include "legality/Intrinsics.td"
include "Combines.td"
include "Banks.td"

include "patterns/Moves.td"
include "patterns/Scalar.td"
include "patterns/Booleans.td"
include "patterns/Vector.td"
include "patterns/Float.td"
include "patterns/Memory.td"
include "patterns/Wave.td"
