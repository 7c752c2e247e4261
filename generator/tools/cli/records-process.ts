/** The entry point of a bundle with just `records`, which a build runs once for each of its many files. */
import { command } from "./commands/records.js";
import { processStreams } from "../files/streams.js";
import { statusOf } from "./status.js";

// All output has been written by then. Ending by itself, Node would first take the heap apart and wait for the optimiser.
void statusOf(processStreams, () => command.run(process.argv.slice(3), processStreams, undefined as never)).then(
  (status) => process.exit(status),
);
