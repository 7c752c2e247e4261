/** `--watch`. It polls, which also sees an editor replace a file, and works on network and container mounts. */
import { statSync } from "node:fs";

const POLL_MS = 50;

/** Tells a watcher of a file or folder, before it is read. It need not exist. */
export type DependOn = (path: string) => void;

function stamp(path: string): string {
  try {
    const { ctimeMs, size, ino } = statSync(path);
    return `${ctimeMs} ${size} ${ino}`;
  } catch {
    return "absent";
  }
}

/** Runs `action`, and again whenever something changes that its last run depended on, until `signal` aborts. */
export async function watch(action: (dependOn: DependOn) => Promise<void>, signal?: AbortSignal): Promise<void> {
  while (!signal?.aborted) {
    const stamps = new Map<string, string>();
    await action((path) => void (stamps.has(path) || stamps.set(path, stamp(path))));
    do await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    while (!signal?.aborted && [...stamps].every(([path, seen]) => stamp(path) === seen));
  }
}
