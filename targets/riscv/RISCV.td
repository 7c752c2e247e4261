// RV64I with the extensions M, A, F, D, Zba and Zbb.

include "tdsel/Target.td"

def RISCV : Target;

include "Features.td"
include "Settings.td"
include "Registers.td"
include "Operands.td"

include "instructions/Integer.td"
include "instructions/Control.td"
include "instructions/Memory.td"
include "instructions/Float.td"

include "Legality.td"
include "Combines.td"
include "Banks.td"

include "patterns/Constants.td"
include "patterns/Arithmetic.td"
include "patterns/Extensions.td"
include "patterns/Compares.td"
include "patterns/Addresses.td"
include "patterns/Frames.td"
include "patterns/TailCalls.td"
include "patterns/Memory.td"
include "patterns/BitManipulation.td"
include "patterns/Float.td"

include "UnusedFeatures.td"
include "Processors.td"
