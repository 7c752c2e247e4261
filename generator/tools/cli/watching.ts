import { watch } from "../files/watch.js";
import type { Context, ExitStatus } from "./command.js";
import { describeAnyFailure } from "../files/failures.js";

/** Does the work once or, for `--watch`, after every change until the process is stopped or its reader goes. */
export async function onceOrWatching(
  watching: boolean,
  context: Context,
  work: () => Promise<ExitStatus>,
): Promise<ExitStatus> {
  if (!watching) return work();
  let status: ExitStatus = 0;
  await watch(async () => {
    try {
      status = await work();
    } catch (error) {
      status = 1;
      context.stderr(describeAnyFailure(error));
    }
    context.stderr("Watching for changes.\n");
  }, context.unheard);
  return status;
}
