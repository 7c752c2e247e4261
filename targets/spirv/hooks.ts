export { concatByShuffle, fillByLoop, prepareFills } from "./legalize.js";
export { fenceScope } from "./scopes.js";
export { writeAssembly } from "./output/module-writer.js";
export { recoverTypes } from "./recover/recover-types.js";
export { assignTypes } from "./types/assign-types.js";
export { hasConstantParts, hasFloatType, hasHandleType, hasIntegerType } from "./types/tests.js";
