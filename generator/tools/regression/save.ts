/** `--save`: writes findings as regression files. */
import { lstatSync } from "node:fs";
import { join, relative } from "node:path";
import { untracked } from "../files/inputs.js";
import { readIfPresent } from "../files/read.js";
import { createFolder, writeFiles } from "../files/write.js";
import type { DescriptionOptions } from "../load/description.js";

export interface SavedTest {
  /** The file's name, without `.mir`. */
  readonly stem: string;
  readonly text: string;
}

/** The description and its options, as words of a RUN line in `folder`. */
export function descriptionWords(description: string, options: DescriptionOptions, folder: string): string {
  const place = (path: string): string => `%S/${relative(folder, path).replaceAll("\\", "/").replaceAll("%", "%%")}`;
  const words = [
    place(description),
    ...(options.includePaths ?? []).map((path) => `-I${place(path)}`),
    ...(options.defines ?? []).map((name) => `-D${name}`),
    ...(options.allowUnsupported ? ["--allow-unsupported"] : []),
  ];
  return words.map((word) => (/^[\w%./+=-]+$/.test(word) ? word : JSON.stringify(word))).join(" ");
}

/** Replaces no file, since one may have been edited: a test whose name is taken by another text gets a number. */
export function saveTests(folder: string, tests: readonly SavedTest[]): void {
  if (tests.length === 0) return;
  createFolder(folder);
  const files = new Map<string, string>();
  for (const { stem, text } of tests) {
    for (let number = 1; ; number++) {
      const path = join(folder, `${stem}${number === 1 ? "" : `-${number}`}.mir`);
      if (!files.has(path) && !lstatSync(path, { throwIfNoEntry: false })) files.set(path, text);
      if ((files.get(path) ?? untracked(() => readIfPresent(path))) === text) break;
    }
  }
  writeFiles([...files]);
}
