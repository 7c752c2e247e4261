/** Bytes to text. Whatever way a file was saved, its readers see no byte-order mark and "\n" for a line end. */
import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { getBOMEncoding, legacyHookDecode, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { attempt, blocking } from "./errors.js";
import { noteInput } from "./inputs.js";

const CHUNK_BYTES = 1 << 16;

function unixLineEnds(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

export function decodeText(bytes: Buffer): string {
  return unixLineEnds(legacyHookDecode(bytes));
}

export function readBytes(path: string): Buffer {
  noteInput(path);
  return attempt(`read '${path}'`, () => readFileSync(path));
}

export function readText(path: string): string {
  return decodeText(readBytes(path));
}

/** The text of an open file, piece by piece, so that it need never be in memory as a whole. */
export function* readChunks(descriptor: number, name: string): Generator<string> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let held = "";
  for (;;) {
    const size = attempt(`read ${name}`, () => blocking(() => readSync(descriptor, buffer)));
    const bytes = buffer.subarray(0, size);
    decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? undefined);
    const text = held + decoder.decode(bytes, { stream: size > 0 });
    // A "\r\n" may straddle two pieces.
    held = size > 0 && text.endsWith("\r") ? "\r" : "";
    yield unixLineEnds(held ? text.slice(0, -1) : text);
    if (size === 0) return;
  }
}

export function* readFileChunks(path: string): Generator<string> {
  noteInput(path);
  const descriptor = attempt(`read '${path}'`, () => openSync(path, "r"));
  try {
    yield* readChunks(descriptor, `'${path}'`);
  } finally {
    closeSync(descriptor);
  }
}

/** Whether there is a regular file at `path`. The answer is an input like any other. */
export function isFile(path: string): boolean {
  noteInput(path);
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch {
    return false;
  }
}

/** Undefined where there is no such file, as for most of the places in which an include is looked for. */
export function readIfPresent(path: string): string | undefined {
  return isFile(path) ? readText(path) : undefined;
}
