/** The entry point of the bundled command. */
import { processStreams } from "../files/streams.js";
import { main } from "./main.js";

void main(process.argv.slice(2), processStreams).then((status) => {
  process.exitCode = status;
  // Ending by itself, Node would first take the heap apart.
  process.once("beforeExit", () => process.exit());
});
