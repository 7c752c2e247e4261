/** Turns hooks.ts files, with all that they import but the runtime, into one script. */
import { dirname, extname, resolve } from "node:path";
import { build, type BuildFailure, type Loader, type Message } from "esbuild";
import { type Diagnostic, DiagnosticError, SourceFile } from "../../dsl/diagnostics/index.js";
import { readText } from "../io/read.js";
import type { DependOn } from "../io/watch.js";

function diagnosticOf({ text, location }: Message, folder: string): Diagnostic {
  const diagnostic = { severity: "error", code: "bad-hooks", message: text } as const;
  if (!location) return diagnostic;
  const path = resolve(folder, location.file);
  const file = new SourceFile(path, readText(path));
  const start = file.offsetOf(location.line, location.column + 1);
  return { ...diagnostic, span: { file, start, end: start + location.length } };
}

/** A CommonJS script that exports the list of the files' modules. `lookups` is the text of generated/lookups.ts. */
export async function bundleHooks(files: readonly string[], lookups: string, dependOn: DependOn): Promise<string> {
  const folder = dirname(files[0]);
  try {
    const { outputFiles } = await build({
      stdin: {
        contents: `module.exports = [${files.map((file) => `require(${JSON.stringify(file)})`).join(", ")}];`,
        resolveDir: folder,
      },
      absWorkingDir: folder,
      bundle: true,
      write: false,
      logLevel: "silent",
      platform: "node",
      target: "node20.19",
      format: "cjs",
      external: ["tdsel/runtime"],
      banner: { js: '"use strict";' },
      supported: { "dynamic-import": false },
      plugins: [
        {
          name: "generated-lookups",
          setup: (plugin) => {
            const namespace = "generated";
            plugin.onResolve({ filter: /\/generated\/lookups\.js$/ }, () => ({ path: "lookups", namespace }));
            plugin.onLoad({ filter: /./, namespace }, () => ({ contents: lookups, loader: "ts" }));
          },
        },
        {
          name: "read-through-tdsel",
          setup: (plugin) =>
            plugin.onLoad({ filter: /\.(ts|js|json)$/ }, ({ path }) => {
              dependOn(path);
              return { contents: readText(path), loader: extname(path).slice(1) as Loader };
            }),
        },
      ],
    });
    return outputFiles[0].text;
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>;
    throw errors ? new DiagnosticError(errors.map((message) => diagnosticOf(message, folder))) : error;
  }
}
