/** UTF-8 that loses nothing: a byte that is no part of a character is kept as TableGen's strings keep one. */
import { isUtf8 } from "node:buffer";
import { fromBytes, STRAY_BYTE, toBytes } from "../../../dsl/values/utf8.js";

export function decodeUtf8(bytes: Buffer): string {
  return isUtf8(bytes) ? bytes.toString() : fromBytes(bytes.toString("latin1"));
}

export function encodeUtf8(text: string): Buffer {
  return STRAY_BYTE.test(text) ? Buffer.from(toBytes(text), "latin1") : Buffer.from(text);
}

/** How many of the bytes can be decoded now: the last character may go on in the next piece. */
export function completeLength(bytes: Buffer): number {
  for (let at = bytes.length - 1; at >= 0 && at >= bytes.length - 3 && bytes[at] >= 0x80; at--) {
    if (bytes[at] >= 0xc0) return at;
  }
  return bytes.length;
}
