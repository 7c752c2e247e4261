import type { Rewriter } from "../legalize/rewriter.js";
import type { LLT, MachineFunction, Op } from "../../mir/index.js";

/** What the combines that are code work with. */
export interface CombineContext {
  readonly fn: MachineFunction;
  readonly b: Rewriter;
  /** Whether the legalizer has run. */
  readonly isLate: boolean;
  /** Whether an instruction of these types may be made now. */
  readonly mayBuild: (opcode: Op, ...types: LLT[]) => boolean;
}
