import { UsageError } from "../files/errors.js";
import type { Context, ExitStatus } from "./command.js";
import { describeFailure } from "../files/failures.js";

/** Turns whatever `work` throws into a message and an exit status, unless it is a fault of tdsel's own. */
export async function statusOf(context: Context, work: () => Promise<ExitStatus>): Promise<ExitStatus> {
  try {
    return await work();
  } catch (error) {
    context.stderr(describeFailure(error));
    return error instanceof UsageError ? 2 : 1;
  }
}
