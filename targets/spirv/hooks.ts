export { concatByShuffle, fillByLoop, prepareFills } from "./legalize.js";
export { writeAssembly } from "./output/module-writer.js";
export { recoverTypes } from "./recover/recover-types.js";
export { assignTypes } from "./types/assign-types.js";
export { hasConstantParts, hasFloatType, hasIntegerType } from "./types/tests.js";
