/** The other end of format-thread.ts: answers each outline with its text, in order, until it is sent `null`. */
import { parentPort } from "node:worker_threads";
import { formatModule } from "./format-module.js";
import type { Outline } from "./outline.js";

// The first module takes far longer than the others, so one is done while there is nothing else to do.
let previous: Promise<unknown> = formatModule({ header: "", statements: ["export const first: number[] = [0];"] });

parentPort?.on("message", (outline: Outline | null) => {
  previous = previous.then(async () =>
    outline ? parentPort?.postMessage(await formatModule(outline)) : parentPort?.close(),
  );
});
