/** Turns hooks.ts files, with all that they import but the runtime, into one script. */
import { AsyncResource } from "node:async_hooks";
import { isBuiltin } from "node:module";
import { dirname, extname, isAbsolute, join, resolve } from "node:path";
import { build, type BuildFailure, type Loader, type Message } from "esbuild";
import { type Diagnostic, DiagnosticError, SourceFile } from "../../../dsl/diagnostics/index.js";
import { noteInput, untracked } from "../files/inputs.js";
import { readText } from "../files/read.js";

const RUNTIME = "tdsel/runtime";
const EXTENSIONS = [".tsx", ".ts", ".jsx", ".js", ".css", ".json"];

interface HookBundle {
  /** A CommonJS script that exports the list of the files' modules. */
  readonly script: string;
  /** False if it imports a package or an alias, since the bundler does not say which files guided it there. */
  readonly namesAllInputs: boolean;
}

/** The files that an import of `path` can stand for. One that appears may hide the one that was taken. */
function candidatesFor(path: string): string[] {
  const asTypeScript = [path.replace(/js(x?)$/, "ts$1"), path.replace(/\.jsx?$/, ".ts"), path.replace(/\.js$/, ".tsx")];
  if (/\.([cm]?[jt]sx?|json)$/.test(path)) return [path, ...asTypeScript];
  const stems = [path, join(path, "index")];
  return [
    path,
    join(path, "package.json"),
    ...stems.flatMap((stem) => EXTENSIONS.map((extension) => stem + extension)),
  ];
}

/** The files that say how the modules of `folder` are compiled. */
function configurationsOf(folder: string): string[] {
  const above = dirname(folder) === folder ? [] : configurationsOf(dirname(folder));
  return [join(folder, "package.json"), join(folder, "tsconfig.json"), ...above];
}

function diagnosticOf({ text, location }: Message, folder: string): Diagnostic {
  const diagnostic = { severity: "error", code: "bad-hooks", message: text } as const;
  if (!location) return diagnostic;
  const path = resolve(folder, location.file);
  const file = new SourceFile(path, readText(path));
  const start = file.offsetOf(location.line, location.column + 1);
  return { ...diagnostic, span: { file, start, end: start + location.length } };
}

/** `lookups` is the text of generated/lookups.ts. The script's source map names files relative to `folder`. */
export async function bundleHooks(files: readonly string[], lookups: string, folder: string): Promise<HookBundle> {
  // The bundler calls back from outside the work in progress.
  const noteInputs = AsyncResource.bind((paths: readonly string[]) => paths.forEach(noteInput));
  let namesAllInputs = true;
  try {
    const { outputFiles } = await build({
      stdin: {
        contents: `module.exports = [${files.map((file) => `require(${JSON.stringify(file)})`).join(", ")}];`,
        resolveDir: folder,
      },
      absWorkingDir: folder,
      bundle: true,
      write: false,
      sourcemap: "inline",
      sourcesContent: false,
      logLevel: "silent",
      platform: "node",
      target: "node20.19",
      format: "cjs",
      external: [RUNTIME],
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
          setup: (plugin) => {
            plugin.onResolve({ filter: /./ }, ({ path, resolveDir }) => {
              if (/^\.\.?(\/|$)/.test(path) || isAbsolute(path)) noteInputs(candidatesFor(resolve(resolveDir, path)));
              else if (path !== RUNTIME && !isBuiltin(path)) namesAllInputs = false;
              return undefined;
            });
            plugin.onLoad({ filter: /./, namespace: "file" }, ({ path }) => {
              noteInputs([path, ...configurationsOf(dirname(path))]);
              const loader = /^\.[cm]?([jt]s|json)$/.exec(extname(path))?.[1] as Loader | undefined;
              return loader && { contents: untracked(() => readText(path)), loader };
            });
          },
        },
      ],
    });
    return { script: outputFiles[0].text, namesAllInputs };
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>;
    throw errors ? new DiagnosticError(errors.map((message) => diagnosticOf(message, folder))) : error;
  }
}
