/** Bytes to text. Whatever way a file was saved, its readers see no byte-order mark and "\n" for a line end. */
import { isAscii } from "node:buffer";
import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { attempt, blocking } from "./errors.js";
import { noteInput } from "./inputs.js";
import { completeLength, decodeUtf8 } from "./utf8.js";

const CHUNK_BYTES = 1 << 16;
const NO_BYTES = Buffer.alloc(0);

export function encodingOf(bytes: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  return bytes[0] === 0xfe && bytes[1] === 0xff ? "utf-16be" : "utf-8";
}

function unixLineEnds(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

export function decodeText(bytes: Buffer): string {
  if (isAscii(bytes)) return unixLineEnds(bytes.toString("latin1"));
  const decode = streamDecoder(bytes);
  return unixLineEnds(decode(bytes) + decode(NO_BYTES));
}

export function readBytes(path: string): Buffer {
  noteInput(path);
  return attempt(`read '${path}'`, () => readFileSync(path));
}

export function readText(path: string): string {
  return decodeText(readBytes(path));
}

/** Takes a file's pieces in order, and then an empty one. */
function streamDecoder(start: Uint8Array): (bytes: Buffer) => string {
  const encoding = encodingOf(start);
  if (encoding !== "utf-8") {
    const decoder = new TextDecoder(encoding);
    return (bytes) => decoder.decode(bytes, { stream: bytes.length > 0 });
  }
  let held = NO_BYTES;
  let isAtStart = true;
  return (piece) => {
    const bytes = held.length > 0 ? Buffer.concat([held, piece]) : piece;
    const length = piece.length > 0 ? completeLength(bytes) : bytes.length;
    held = Buffer.from(bytes.subarray(length));
    const text = decodeUtf8(bytes.subarray(0, length));
    const hasMark = isAtStart && text.startsWith("\ufeff");
    isAtStart &&= text === "";
    return hasMark ? text.slice(1) : text;
  };
}

/** The text of an open file, piece by piece, so that it need never be in memory as a whole. */
export function* readChunks(descriptor: number, name: string): Generator<string> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  let decode: ((bytes: Buffer) => string) | undefined;
  let held = "";
  for (;;) {
    const size = attempt(`read ${name}`, () => blocking(() => readSync(descriptor, buffer)));
    const bytes = buffer.subarray(0, size);
    decode ??= streamDecoder(bytes);
    const text = held + decode(bytes);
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
