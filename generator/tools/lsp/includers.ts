/** Most `.td` files are fragments that mean nothing alone. This finds the descriptions that may include one. */
import { type Dirent, readdirSync } from "node:fs";
import { dirname, join, normalize, relative, resolve, sep } from "node:path";

const MOST_FOLDERS = 3_000;
const SKIPPED = /^(?:\.|node_modules$|dist$|generated$)/;

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** The `.td` files in the folder of `path` and in the two above it, then those anywhere in the workspace. */
function descriptionFiles(path: string, workspace: readonly string[]): Set<string> {
  const files = new Set<string>();
  const scan = (folder: string): string[] =>
    entriesOf(folder).flatMap((entry) => {
      if (entry.name.endsWith(".td")) files.add(join(folder, entry.name));
      return entry.isDirectory() && !SKIPPED.test(entry.name) ? join(folder, entry.name) : [];
    });
  for (const up of ["..", "../..", "../../.."]) scan(resolve(path, up));
  const folders = [...workspace];
  for (let index = 0; index < Math.min(folders.length, MOST_FOLDERS); index++) folders.push(...scan(folders[index]));
  return files;
}

/** The files that nothing includes and that seem to reach `path` by their includes, nearest first. */
export function topIncluders(
  path: string,
  workspace: readonly string[],
  read: (path: string) => string | undefined,
): string[] {
  const includes = [...descriptionFiles(path, workspace)].flatMap((from) =>
    Array.from(read(from)?.matchAll(/^[ \t]*include\s+"([^"\n]+)"/gm) ?? [], ([, name]) => ({ from, name })),
  );
  const includersOf = (file: string): string[] =>
    includes
      .filter(
        ({ from, name }) =>
          from !== file && (resolve(dirname(from), name) === file || file.endsWith(sep + normalize(name))),
      )
      .map(({ from }) => from);
  const reached = new Set(includersOf(path));
  for (const file of reached) for (const from of includersOf(file)) reached.add(from);
  const distance = (file: string): number => relative(dirname(path), file).split(sep).length;
  return [...reached].filter((file) => includersOf(file).length === 0).sort((a, b) => distance(a) - distance(b));
}
