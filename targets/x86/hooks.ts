/** What the description of x86 cannot say as data. */
export { matchAddress } from "./hooks/address.js";
export { extendStackArguments, framePointer, transferSlot } from "./hooks/calls.js";
export { isConstantVector, loadFromPool } from "./hooks/constant-pool.js";
export { reuseFlags } from "./hooks/flags.js";
export { pushOnStack, readFromStack } from "./hooks/long-double.js";
export { callThroughPlt, globalOffsetTable, hasAbsoluteJumpTables } from "./hooks/position-independence.js";
export { resizeLanes } from "./hooks/resize-lanes.js";
