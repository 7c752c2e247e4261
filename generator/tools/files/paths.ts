import { isAbsolute, relative, sep } from "node:path";

/** Unlike `resolve`, it keeps "..", which after a link does not undo the step before it. */
export function absolutePath(path: string, folder = process.cwd()): string {
  return isAbsolute(path) ? path : `${folder}${sep}${path}`;
}

/** As short as it can be while an editor still finds it. */
export function displayPath(path: string): string {
  const near = relative(".", path);
  return near.length < path.length ? near : path;
}
