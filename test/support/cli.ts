import { main } from "../../generator/tools/cli/main.js";
import { projectPath } from "./files.js";

/** The built command, for the few tests that need a process of their own. */
export const commandPath = projectPath("dist/bundle/tdsel.cjs");

/** Runs `tdsel WORDS...` in this process. */
export async function tdsel(words: readonly string[], stdin = "") {
  let stdout = "";
  let stderr = "";
  const status = await main(words, {
    stdin: () => [stdin],
    stdout: (text) => void (stdout += text),
    stderr: (text) => void (stderr += text),
  });
  return { status, stdout, stderr };
}
