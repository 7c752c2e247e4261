import type { MachineFunction } from "../mir/function.js";
import type { Pass } from "../pipeline/pass.js";
import { type PassSelection, Pipeline } from "../pipeline/pipeline.js";
import type { Target } from "../target/target.js";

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
