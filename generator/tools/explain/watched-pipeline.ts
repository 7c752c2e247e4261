import type { MachineFunction } from "../../../runtime/mir/function.js";
import type { Pass } from "../../../runtime/pipeline/pass.js";
import { type PassSelection, Pipeline } from "../../../runtime/pipeline/pipeline.js";
import type { Target } from "../../../runtime/mir/target/target.js";

/** A target's pipeline that says which pass is about to run on which function. */
export class WatchedPipeline extends Pipeline {
  constructor(
    target: Target,
    private readonly beforePass: (pass: string, fn: MachineFunction) => void,
  ) {
    super(target);
  }

  override select(selection: PassSelection): Pass[] {
    return super.select(selection).map((pass) => ({
      ...pass,
      run: (fn, options) => {
        this.beforePass(pass.name, fn);
        pass.run(fn, options);
      },
    }));
  }
}
