import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { readText } from "../../generator/tools/files/read.js";
import { init } from "../../generator/tools/init.js";
import { scratchFolder } from "./files.js";

/** A fresh copy of the starter target, in a folder whose name has a space, for a test to edit. */
export function starter() {
  const folder = join(scratchFolder(), "my target");
  init(folder);
  const path = (name: string) => join(folder, name);
  return {
    folder,
    path,
    description: path("Tiny.td"),
    mir: path("test/basics.mir"),
    append: (name: string, text: string) => appendFileSync(path(name), `${text}\n`),
    replace(name: string, from: string, to: string) {
      const text = readText(path(name));
      expect(text).to.include(from);
      writeFileSync(
        path(name),
        text.replace(from, () => to),
      );
    },
  };
}

/** A function of the starter's machine: the lines, after `%a` and `%b` have been read, with `%r` as the result. */
export function tinyFunction(...lines: string[]): string {
  const body = ["%a:_(s32) = COPY $r0", "%b:_(s32) = COPY $r1", ...lines, "$r0 = COPY %r", "RET implicit $r0"];
  return `---\nname: f\nbody: |\n  bb.0:\n${body.map((line) => `    ${line}\n`).join("")}...\n`;
}
