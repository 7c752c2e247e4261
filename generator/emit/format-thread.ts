/** ts-morph and prettier take as long to load as a description takes to compile, so the command does both at once. */
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { packageRoot } from "../package-root.js";
import { type Formatter, formatHere } from "./outline.js";

/** The thread formats the modules that it is first given together. If it fails or has ended, formatting goes on without it. */
export async function withFormatThread<Result>(work: (format: Formatter) => Promise<Result>): Promise<Result> {
  const worker = new Worker(join(packageRoot, "dist/bundle/format-launcher.cjs"));
  const waiting: ((text: string | undefined) => void)[] = [];
  let hasEnded = false;
  worker.on("message", (text: string) => waiting.shift()?.(text));
  // Its exit follows, and the same work done here reports the fault.
  worker.on("error", () => {});
  worker.on("exit", () => {
    hasEnded = true;
    for (const answer of waiting.splice(0)) answer(undefined);
  });
  const end = (): void => {
    // It ends by itself, which lets it save its compiled code.
    if (!hasEnded) worker.postMessage(null);
    hasEnded = true;
  };
  const format: Formatter = async (outline) => {
    if (hasEnded) return formatHere(outline);
    worker.postMessage(outline);
    queueMicrotask(end);
    return (await new Promise<string | undefined>((answer) => waiting.push(answer))) ?? formatHere(outline);
  };
  try {
    const result = await work(format);
    end();
    return result;
  } catch (error) {
    void worker.terminate();
    throw error;
  }
}
