/** A description as the later stages see it. */
export * from "./code-reader.js";
export * from "./description.js";
export * from "./errors.js";
export * from "./expansions.js";
export * from "./instructions.js";
export * from "./register-classes.js";
export * from "./value-types.js";
