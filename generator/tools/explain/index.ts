/** Explanations, in the description's terms. None of this runs unless it is asked for or a pass has failed. */
export { Drawing } from "./drawing.js";
export { explainFailure } from "./failure.js";
export type { Miss } from "./misses.js";
export { type InstrTrace, type TraceFilter, Tracer, type TraceStep } from "./trace.js";
