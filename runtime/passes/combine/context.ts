import type { Rewriter } from "../legalize/rewriter.js";
import type { MachineFunction } from "../../mir/function.js";
import type { Op } from "../../mir/opcodes.js";
import type { LLT } from "../../mir/types.js";

/** What the combines that are code work with. */
export interface CombineContext {
  readonly fn: MachineFunction;
  readonly b: Rewriter;
  /** Whether the legalizer has run. */
  readonly isLate: boolean;
  /** Whether an instruction of these types may be made now. */
  readonly mayBuild: (opcode: Op, ...types: LLT[]) => boolean;
}
