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

/** Has room for most pieces, at the three bytes that a character can take. */
const scratch = Buffer.allocUnsafeSlow(8 * FLUSH_LENGTH);

function encoded(text: string): Uint8Array {
  return 3 * text.length > scratch.length ? Buffer.from(text) : scratch.subarray(0, scratch.write(text));
}

export function writeAll(descriptor: number, data: string | Uint8Array): void {
  const bytes = typeof data === "string" ? encoded(data) : data;
  for (let done = 0; done < bytes.length;) done += blocking(() => writeSync(descriptor, bytes, done));
}

/** Passes on what `produce` writes, joined into large pieces. */
export function writeBuffered(produce: (write: Write) => void, sink: Write): void {
  let pending = "";
  produce((text) => {
    // Joining copies, which a long piece is not worth.
    const isLong = text.length >= FLUSH_LENGTH / 8;
    if (!isLong) pending += text;
    if (pending !== "" && (isLong || pending.length >= FLUSH_LENGTH)) {
      sink(pending);
      pending = "";
    }
    if (isLong) sink(text);
  });
  if (pending) sink(pending);
}

interface Draft {
  commit(): void;
  discard(): void;
}

/** Writes the content beside its file. */
function writeDraft(path: string, content: Content): Draft {
  const writing = <T>(action: () => T): T => attempt(`write '${path}'`, action);
  const existing = writing(() => statSync(path, { throwIfNoEntry: false }));
  // A device or a pipe cannot be replaced; a symbolic link must stay one.
  const inPlace = existing !== undefined && !existing.isFile();
  const destination = existing?.isFile() ? realpathSync(path) : path;
  const draft = inPlace ? path : `${destination}.${process.pid}.tmp`;
  const descriptor = writing(() => openSync(draft, "w"));
  const put = (data: string | Uint8Array): void => writing(() => writeAll(descriptor, data));
  const discard = (): void => (inPlace ? undefined : rmSync(draft, { force: true }));
  try {
    if (existing?.isFile()) writing(() => fchmodSync(descriptor, existing.mode));
    if (typeof content === "function") writeBuffered(content, put);
    else put(content);
  } catch (error) {
    discard();
    throw error;
  } finally {
    writing(() => closeSync(descriptor));
  }
  return { discard, commit: () => (inPlace ? undefined : writing(() => renameSync(draft, destination))) };
}

/** No file is replaced before all have been written. */
function writeFiles(files: Iterable<readonly [path: string, content: Content]>): void {
  const drafts: Draft[] = [];
  try {
    for (const [path, content] of files) drafts.push(writeDraft(path, content));
    for (const draft of drafts) draft.commit();
  } catch (error) {
    for (const draft of drafts) draft.discard();
    throw error;
  }
}

export function writeFile(path: string, content: Content): void {
  writeFiles([[path, content]]);
}

/** Leaves the files that already hold their content alone, so that build systems see no change. Gives the others. */
export function writeFilesIfChanged(files: Iterable<readonly [path: string, content: string | Uint8Array]>): string[] {
  const holds = (path: string, content: string | Uint8Array): boolean | undefined =>
    statSync(path, { throwIfNoEntry: false })?.isFile() && readFileSync(path).equals(Buffer.from(content));
  const changed = [...files].filter(([path, content]) => !attempt(`write '${path}'`, () => holds(path, content)));
  writeFiles(changed);
  return changed.map(([path]) => path);
}

/** Says whether it wrote. */
export function writeFileIfChanged(path: string, content: string | Uint8Array): boolean {
  return writeFilesIfChanged([[path, content]]).length > 0;
}
