import { ClosedPipe } from "../io/errors.js";
import { type DependOn, watch } from "../io/watch.js";
import type { Context, ExitStatus } from "./command.js";
import { describeAnyFailure } from "./report.js";

/** Does the work once or, for `--watch`, after every change until the process is stopped. */
export async function onceOrWatching(
  watching: boolean,
  context: Context,
  work: (dependOn?: DependOn) => Promise<ExitStatus>,
): Promise<ExitStatus> {
  if (!watching) return work();
  await watch(async (dependOn) => {
    try {
      await work(dependOn);
    } catch (error) {
      if (error instanceof ClosedPipe) throw error;
      context.stderr(describeAnyFailure(error));
    }
    context.stderr("Watching for changes.\n");
  });
  return 0;
}
