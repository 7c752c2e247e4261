/** `--watch`. It polls, which also sees an editor replace a file, and works on network and container mounts. */
import { readdirSync, statSync } from "node:fs";
import { type DependOn, noteInput, trackingInputs } from "./inputs.js";

const POLL_MS = 50;

function stamp(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return "absent";
    // A folder's time also changes with each output that is replaced in it.
    return stats.isDirectory() ? readdirSync(path).join("/") : `${stats.ctimeMs} ${stats.size} ${stats.ino}`;
  } catch {
    return "unreadable";
  }
}

/**
 * Runs `action`, and again whenever something changes that its last run read, until `signal` aborts. `dependOn` adds
 * what it reads by other means than tdsel's functions.
 */
export async function watch(action: (dependOn: DependOn) => Promise<void>, signal?: AbortSignal): Promise<void> {
  while (!signal?.aborted) {
    const stamps = new Map<string, string>();
    await trackingInputs(
      (path) => stamps.set(path, stamp(path)),
      () => action(noteInput),
    );
    do await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    while (!signal?.aborted && [...stamps].every(([path, seen]) => stamp(path) === seen));
  }
}
