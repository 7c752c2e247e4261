/** Output files. A file is either replaced as a whole or left as it was, whenever the writer fails or is killed. */
import {
  closeSync,
  fchmodSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeSync,
} from "node:fs";
import { attempt, blocking } from "./errors.js";

export type Write = (text: string) => void;

/** A whole text, or a function that writes it piece by piece. */
export type Content = string | Uint8Array | ((write: Write) => void);

const FLUSH_LENGTH = 1 << 16;

export function writeAll(descriptor: number, data: string | Uint8Array): void {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  for (let done = 0; done < bytes.length;) done += blocking(() => writeSync(descriptor, bytes, done));
}

/** Passes on what `produce` writes, joined into large pieces. */
export function writeBuffered(produce: (write: Write) => void, sink: Write): void {
  let pending = "";
  produce((text) => {
    pending += text;
    if (pending.length < FLUSH_LENGTH) return;
    sink(pending);
    pending = "";
  });
  if (pending) sink(pending);
}

export function writeFile(path: string, content: Content): void {
  const writing = <T>(action: () => T): T => attempt(`write '${path}'`, action);
  const existing = writing(() => statSync(path, { throwIfNoEntry: false }));
  // A device or a pipe cannot be replaced; a symbolic link must stay one.
  const inPlace = existing !== undefined && !existing.isFile();
  const destination = existing?.isFile() ? realpathSync(path) : path;
  const draft = inPlace ? path : `${destination}.${process.pid}.tmp`;
  const descriptor = writing(() => openSync(draft, "w"));
  const put = (data: string | Uint8Array): void => writing(() => writeAll(descriptor, data));
  try {
    try {
      if (existing?.isFile()) writing(() => fchmodSync(descriptor, existing.mode));
      if (typeof content === "function") writeBuffered(content, put);
      else put(content);
    } finally {
      writing(() => closeSync(descriptor));
    }
    if (!inPlace) writing(() => renameSync(draft, destination));
  } catch (error) {
    if (!inPlace) rmSync(draft, { force: true });
    throw error;
  }
}

/** Leaves a file that already holds `content` alone, so that build systems see no change. Says whether it wrote. */
export function writeFileIfChanged(path: string, content: string | Uint8Array): boolean {
  const same = attempt(
    `write '${path}'`,
    () => statSync(path, { throwIfNoEntry: false })?.isFile() && readFileSync(path).equals(Buffer.from(content)),
  );
  if (!same) writeFile(path, content);
  return !same;
}
