/** Starts the thread in which `generate` formats its modules. */
import { join } from "node:path";
import { load } from "./cached-code.js";

load(join(import.meta.dirname, "format-server.cjs"), "format");
