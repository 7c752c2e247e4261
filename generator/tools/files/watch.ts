/** `--watch`. It polls, which also sees an editor replace a file, and works on network and container mounts. */
import { once } from "node:events";
import { existsSync, readdirSync, statSync, unwatchFile, watchFile } from "node:fs";
import { noteInput, trackingInputs, type DependOn } from "./inputs.js";

const POLL_MS = 50;

/** A folder changes only with its list of files, or else an output in it would start the next run. */
function versionOf(path: string): string {
  const stats = existsSync(path) ? statSync(path) : undefined;
  return String(stats?.isDirectory() ? readdirSync(path) : stats?.ctimeMs);
}

/**
 * Runs `action`, and again whenever something changes that its last run read, until `signal` aborts. `dependOn` adds
 * what it reads by other means than tdsel's functions.
 */
export async function watch(action: (dependOn: DependOn) => Promise<void>, signal?: AbortSignal): Promise<void> {
  while (!signal?.aborted) {
    const [change, listeners] = [new AbortController(), new Map<string, () => void>()];
    const follow = (path: string): void => {
      const seen = versionOf(path);
      listeners.set(path, () => void (versionOf(path) !== seen && change.abort()));
      watchFile(path, { interval: POLL_MS }, listeners.get(path)!);
    };
    try {
      await trackingInputs(follow, () => action(noteInput));
      const ended = AbortSignal.any(signal ? [signal, change.signal] : [change.signal]);
      if (!ended.aborted) await once(ended, "abort");
    } finally {
      for (const [path, listener] of listeners) unwatchFile(path, listener);
    }
  }
}
