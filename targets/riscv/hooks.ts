/** What the description of RISC-V cannot say as data. */
export { boxHalves, checkIndirectCalls, placeResults } from "./hooks/calls.js";
export { loadConstant } from "./hooks/constant-pool.js";
export { framePointer, loadStackGuard, startVariableArguments } from "./hooks/frames.js";
export { copyNamedRegister } from "./hooks/named-registers.js";
export { isReadUnasked } from "./hooks/thread-locals.js";
export { leaveVectorCode } from "./hooks/vectors.js";
