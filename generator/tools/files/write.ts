/**
 * Output files. A file is either replaced as a whole or left as it was, whenever the writer fails or is killed, and one
 * that the command has read is never replaced.
 */
import {
  closeSync,
  fchmodSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeSync,
} from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { encodeUtf8 } from "../../../dsl/values/utf8.js";
import { attempt, blocking, errorCode, InputError } from "./errors.js";
import { noteOutput, refuseToReplaceInput } from "./inputs.js";
import { absolutePath } from "./paths.js";

export type Write = (text: string) => void;

/** A whole text, or a function that writes it piece by piece. */
type Content = string | Uint8Array | ((write: Write) => void);

const FLUSH_LENGTH = 1 << 16;

/** False if the reader has gone, as `head` does. That is no failure, and it must not hide one: the work goes on. */
export function writeAll(descriptor: number, data: string | Uint8Array): boolean {
  const bytes = typeof data === "string" ? encodeUtf8(data) : data;
  try {
    for (let done = 0; done < bytes.length;) done += blocking(() => writeSync(descriptor, bytes, done));
  } catch (error) {
    if (errorCode(error) === "EPIPE") return false;
    throw error;
  }
  return true;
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

/** Where the links at `path` lead: a file, which need not exist, or an open descriptor, as for /dev/stdout. */
export function destinationOf(path: string): string | number {
  const follow = (link: string): string | number => {
    const folder = realpathSync.native(dirname(link));
    const name = basename(link);
    if (["/dev/fd", `/proc/${process.pid}/fd`].includes(folder) && /^\d+$/.test(name)) return Number(name);
    const place = join(folder, name) + (link.endsWith(sep) ? sep : "");
    const isLink = lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink ? follow(absolutePath(readlinkSync(place), folder)) : place;
  };
  return attempt(`write '${path}'`, () => {
    // This refuses a cycle of links.
    statSync(path, { throwIfNoEntry: false });
    return follow(path);
  });
}

interface Draft {
  commit(): void;
  discard(): void;
}

/** Writes the content beside its file. A descriptor, a device or a pipe cannot be replaced, and gets it at once. */
function writeDraft(path: string, content: Content): Draft {
  const writing = <T>(action: () => T): T => attempt(`write '${path}'`, action);
  const fill = (descriptor: number): void => {
    const put = (data: string | Uint8Array): void => void writing(() => writeAll(descriptor, data));
    if (typeof content === "function") writeBuffered(content, put);
    else put(content);
  };
  const destination = destinationOf(path);
  if (typeof destination === "number") {
    fill(destination);
    return { commit() {}, discard() {} };
  }
  const existing = writing(() => statSync(path, { throwIfNoEntry: false }));
  const inPlace = existing !== undefined && !existing.isFile();
  const draft = inPlace ? path : `${destination}.${process.pid}.tmp`;
  const descriptor = writing(() => openSync(draft, "w"));
  const discard = (): void => (inPlace ? undefined : rmSync(draft, { force: true }));
  try {
    if (existing?.isFile()) writing(() => fchmodSync(descriptor, existing.mode));
    fill(descriptor);
  } catch (error) {
    discard();
    throw error;
  } finally {
    writing(() => closeSync(descriptor));
  }
  return { discard, commit: () => (inPlace ? undefined : writing(() => renameSync(draft, destination))) };
}

export function refuseSharedFile(paths: readonly string[]): void {
  const destinations = paths.map(destinationOf);
  const shared = paths.find((path, index) => {
    const isReplaced =
      typeof destinations[index] === "string" && (statSync(path, { throwIfNoEntry: false })?.isFile() ?? true);
    return isReplaced && destinations.indexOf(destinations[index]) < index;
  });
  if (shared !== undefined) throw new InputError(`two outputs would be written to '${shared}'`);
}

/** No file is replaced before all have been written. */
export function writeFiles(files: readonly (readonly [path: string, content: Content])[]): void {
  const paths = files.map(([path]) => path);
  refuseSharedFile(paths);
  paths.forEach(refuseToReplaceInput);
  const drafts: Draft[] = [];
  try {
    for (const [path, content] of files) drafts.push(writeDraft(path, content));
    // Making the content may have read more.
    paths.forEach(refuseToReplaceInput);
    for (const draft of drafts) draft.commit();
  } catch (error) {
    for (const draft of drafts) draft.discard();
    throw error;
  }
  paths.forEach(noteOutput);
}

export function createFolder(path: string): void {
  attempt(`create '${path}'`, () => mkdirSync(path, { recursive: true }));
}

export function writeFile(path: string, content: Content): void {
  writeFiles([[path, content]]);
}

/** Leaves the files that already hold their content alone, so that build systems see no change. Gives the others. */
export function writeFilesIfChanged(
  files: readonly (readonly [path: string, content: string | Uint8Array])[],
): string[] {
  const holds = (path: string, content: string | Uint8Array): boolean | undefined =>
    statSync(path, { throwIfNoEntry: false })?.isFile() &&
    readFileSync(path).equals(typeof content === "string" ? encodeUtf8(content) : content);
  refuseSharedFile(files.map(([path]) => path));
  const changed = files.filter(([path, content]) => !attempt(`write '${path}'`, () => holds(path, content)));
  writeFiles(changed);
  return changed.map(([path]) => path);
}

/** Says whether it wrote. */
export function writeFileIfChanged(path: string, content: string | Uint8Array): boolean {
  return writeFilesIfChanged([[path, content]]).length > 0;
}
