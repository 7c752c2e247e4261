import type { PassHook } from "../../pipeline/pass.js";
import { Combiner } from "./combiner.js";

export { localize } from "./localizer.js";

/** Before the legalizer, where any generic instruction may be made. */
export const combineEarly: PassHook = (fn) => new Combiner(fn, false).run();

/** After it, where a combine applies only if all that it makes is legal. */
export const combineLate: PassHook = (fn) => new Combiner(fn, true).run();
