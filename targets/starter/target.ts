/** The target, for a compiler to import. A hook that is missing or mistyped is a compile error here. */
import type { Target } from "tdsel/runtime";
import { createTarget } from "./generated/index.js";
import * as hooks from "./hooks.js";

export const target: Target = createTarget(hooks);
