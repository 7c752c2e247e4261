/** The standard streams, injected into every command so that regression files and tests run it in the process. */
import { attempt } from "./errors.js";
import { readChunks, readFileChunks } from "./read.js";
import { type Write, writeAll, writeBuffered, writeFile } from "./write.js";

export interface Streams {
  readonly stdin: () => Iterable<string>;
  readonly stdout: Write;
  readonly stderr: Write;
}

export const processStreams: Streams = {
  stdin: () => readChunks(0, "standard input"),
  stdout: (text) => attempt("write standard output", () => writeAll(1, text)),
  stderr: (text) => attempt("write standard error", () => writeAll(2, text)),
};

/** What diagnostics call an input. */
export function inputName(path: string): string {
  return path === "-" ? "<stdin>" : path;
}

/** The text of a file, or of standard input for "-", piece by piece. */
export function inputChunks(path: string, streams: Streams): Iterable<string> {
  return path === "-" ? streams.stdin() : readFileChunks(path);
}

export function readInput(path: string, streams: Streams): string {
  return [...inputChunks(path, streams)].join("");
}

/** Writes a file, or standard output for "-". */
export function writeOutput(path: string, streams: Streams, content: string | ((write: Write) => void)): void {
  if (path !== "-") writeFile(path, content);
  else if (typeof content === "string") streams.stdout(content);
  else writeBuffered(content, streams.stdout);
}
