/** `--watch`. It polls, which also sees an editor replace a file, and works on network and container mounts. */
import { once } from "node:events";
import { unwatchFile, watchFile, type Stats } from "node:fs";
import { noteInput, trackingInputs, type DependOn } from "./inputs.js";

const POLL_MS = 50;

/**
 * Runs `action`, and again whenever something changes that its last run read, until `signal` aborts. `dependOn` adds
 * what it reads by other means than tdsel's functions.
 */
export async function watch(action: (dependOn: DependOn) => Promise<void>, signal?: AbortSignal): Promise<void> {
  while (!signal?.aborted) {
    const [change, paths] = [new AbortController(), new Array<string>()];
    const listener = (now: Stats, before: Stats): void => void (now.ctimeMs !== before.ctimeMs && change.abort());
    const follow = (path: string): unknown => paths.push(path) && watchFile(path, { interval: POLL_MS }, listener);
    try {
      await trackingInputs(follow, () => action(noteInput));
      const ended = AbortSignal.any(signal ? [signal, change.signal] : [change.signal]);
      if (!ended.aborted) await once(ended, "abort");
    } finally {
      for (const path of paths) unwatchFile(path, listener);
    }
  }
}
