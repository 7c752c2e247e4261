// All that a description needs. One that includes LLVM's own Target.td includes only Extensions.td after it.
#ifndef TDSEL_TARGET_TD
#define TDSEL_TARGET_TD

include "tdsel/Base.td"
include "tdsel/Extensions.td"

#endif
