/** The entry point of the bundled command. */
import { processStreams } from "../files/streams.js";
import { main } from "./main.js";
import { limitYoungGeneration, releaseYoungGeneration } from "./young-generation.js";

void main(process.argv.slice(2), { ...processStreams, onProgress: limitYoungGeneration }).then((status) => {
  releaseYoungGeneration();
  process.exitCode = status;
  // Ending by itself, Node would first take the heap apart.
  process.once("beforeExit", () => process.exit());
});
