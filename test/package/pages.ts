/**
 * Runs the examples of a page of the manual. A block marked `file=PATH` or `append=PATH` is written there. In a
 * `console` block each command is run by a shell, and must print the lines under it, in order, among others; it must
 * fail if and only if those lines show an error.
 */
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { readText } from "../../generator/tools/files/read.js";
import { projectPath } from "../support/files.js";
import { tryProgram } from "../support/llvm.js";

export async function runPage(page: string, cwd: string, env: NodeJS.ProcessEnv): Promise<void> {
  let commands = 0;
  for (const [, info, text] of readText(projectPath("docs", page)).matchAll(/^```(.*)\n([^]*?)^```$/gm)) {
    const [, mode, path] = / (file|append)=(.*)/.exec(info) ?? [];
    if (path) (mode === "file" ? writeFileSync : appendFileSync)(join(cwd, path), text);
    for (const turn of info === "console" ? text.split(/^\$ /m).slice(1) : []) {
      const [command, ...expected] = turn.trimEnd().split("\n");
      commands++;
      if (command.startsWith("cd ")) {
        cwd = join(cwd, command.slice("cd ".length));
        continue;
      }
      const { status, stdout } = await tryProgram("sh", ["-c", `exec 2>&1; ${command}`], { cwd, env });
      const context = `$ ${command}\n${stdout}\n`;
      expect(status !== 0, `${context}failed`).to.equal(turn.includes("error:"));
      expected.reduce((from, line) => {
        const at = stdout.indexOf(line.trim(), from);
        expect(at, `${context}should go on with: ${line}`).to.not.equal(-1);
        return at + line.trim().length;
      }, 0);
    }
  }
  expect(commands).to.be.above(0);
}
