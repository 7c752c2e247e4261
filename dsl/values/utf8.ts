/**
 * TableGen measures and cuts strings in UTF-8 bytes. A byte that is no part of a character is kept
 * as a lone surrogate, U+DC80 to U+DCFF, so that joining the pieces again gives the character back.
 */

import { Buffer } from "node:buffer";

const NON_ASCII = /[\u0080-\uffff]/;
const SEQUENCE =
  /[\xc2-\xdf][\x80-\xbf]|(?!\xe0[\x80-\x9f]|\xed[\xa0-\xbf])[\xe0-\xef][\x80-\xbf]{2}|(?!\xf0[\x80-\x8f]|\xf4[\x90-\xbf])[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

export function encodeUtf8(text: string): Buffer {
  return /[\udc80-\udcff]/u.test(text) ? Buffer.from(toBytes(text), "latin1") : Buffer.from(text);
}

/** The string with one character for each byte. */
export function toBytes(text: string): string {
  if (!NON_ASCII.test(text)) return text;
  return text.replace(/([\udc80-\udcff])|[^\udc80-\udcff]+/gu, (run, stray?: string) =>
    Buffer.from(run, stray ? "latin1" : "utf8").toString("latin1"),
  );
}

export function fromBytes(bytes: string): string {
  return bytes.replace(SEQUENCE, (sequence) =>
    sequence.length > 1
      ? Buffer.from(sequence, "latin1").toString()
      : String.fromCharCode(0xdc00 | sequence.charCodeAt(0)),
  );
}

export function joinText(left: string, right: string): string {
  return right !== "" && (right.charCodeAt(0) & 0xffc0) === 0xdc80 ? fromBytes(toBytes(left + right)) : left + right;
}
