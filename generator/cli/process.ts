/** The entry point of the bundled command. */
import { processStreams } from "../io/streams.js";
import { main } from "./main.js";

void main(process.argv.slice(2), processStreams).then((status) => {
  process.exitCode = status;
});
