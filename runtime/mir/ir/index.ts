/** What hooks can read of the embedded IR, beyond what `MachineModule` finds in its text. */
export { splitAtArguments } from "./attributes.js";
export { byteConstant, type Constant, storeConstant } from "./constants.js";
export type { DataLayout } from "./layout.js";
export { integersIn } from "./metadata.js";
export { nameOf, symbolFor } from "./names.js";
export { type FunctionHead, Reader, type Variable } from "./reader.js";
export * from "./types.js";
