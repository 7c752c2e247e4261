import { join } from "node:path";
import { GENERATED_MARK } from "../../emit/module-writer.js";
import { InputError } from "./errors.js";
import { untracked } from "./inputs.js";
import { readIfPresent } from "./read.js";
import { createFolder, writeFilesIfChanged } from "./write.js";

/** Writes the files that differ and gives their paths. It deletes nothing, and replaces only generated files. */
export function writeGenerated(folder: string, texts: ReadonlyMap<string, string>): string[] {
  const files = new Map([...texts].map(([name, text]) => [join(folder, name), text]));
  for (const path of files.keys()) {
    const earlier = untracked(() => readIfPresent(path));
    if (earlier && !earlier.startsWith(GENERATED_MARK)) {
      throw new InputError(`'${path}' was not written by tdsel, so it is not replaced; choose another output folder`);
    }
  }
  createFolder(folder);
  return writeFilesIfChanged([...files]);
}
