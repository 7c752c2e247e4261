/** A MIR text that is read piece by piece, and the diagnostics that point into it. */
import { errorAt } from "../../../dsl/diagnostics/diagnostic.js";
import type { DiagnosticError } from "../../../dsl/diagnostics/index.js";
import { type Note, SourceFile, type Span } from "../../../dsl/diagnostics/index.js";
import { type ErrorNote, MirError } from "../../../runtime/index.js";
import { InputError } from "../files/errors.js";
import { displayPath } from "../files/paths.js";
import { isFile, readText } from "../files/read.js";
import { inputChunks, inputName, type Streams } from "../files/streams.js";
import { placeOfThrow } from "../load/hook-script.js";
import type { LoadedTarget } from "../load/load-target.js";

export interface MirInput {
  readonly name: string;
  /** From the start, each time that it is called. */
  readonly chunks: () => Iterable<string>;
  /** At least what has been read so far. Only an error needs it. */
  readonly text: () => string;
}

export function textInput(text: string, name = "<input>"): MirInput {
  return { name, chunks: () => [text], text: () => text };
}

export function pathInput(path: string, streams: Streams): MirInput {
  const name = inputName(path);
  if (path !== "-" && isFile(path)) {
    return { name, chunks: () => inputChunks(path, streams), text: () => readText(path) };
  }
  // A pipe cannot be read again.
  const pipe = inputChunks(path, streams)[Symbol.iterator]();
  const kept: string[] = [];
  function* chunks(): Generator<string> {
    for (let index = 0; ; index++) {
      if (index === kept.length) {
        const next = pipe.next();
        if (next.done) return;
        kept.push(next.value);
      }
      yield kept[index];
    }
  }
  return { name, chunks, text: () => kept.join("") };
}

/** A byte that is not UTF-8 has been read as U+FFFD. That is an error, except in a comment. */
function refuseLostBytes(text: string): void {
  const near = /^(?:"[^"\n]*"|[^"\n;#]|#\w)*?(?:"[^"\n]*?)?(\ufffd.*)/m.exec(text)?.[1];
  if (near)
    throw Object.assign(new MirError("not-utf8", "this byte is not UTF-8; in a name or a string, write it as \\XX"), {
      near,
    });
}

/** The input's pieces, unless it is empty or its start shows it to be LLVM IR. */
export function* mirChunks({ name, chunks }: MirInput, triple = "TRIPLE"): Generator<string> {
  let isFirst = true;
  let lineSoFar = "";
  for (const chunk of chunks()) {
    // In a MIR file the IR is indented.
    if (
      isFirst &&
      /^(BC\ufffd|(define|declare|target (triple|datalayout)|source_filename) )/m.test(chunk.split(/^---/m, 1)[0])
    ) {
      const flag = /^target triple/m.test(chunk) && triple === "TRIPLE" ? "" : ` -mtriple=${triple}`;
      const [from, to] = name.startsWith("<") ? ["-", "-"] : [name, `${name.replace(/\.(ll|bc)$/, "")}.mir`];
      const quote = (path: string): string => (/^[\w./-]+$/.test(path) ? path : JSON.stringify(path));
      const command = `llc${flag} -global-isel -stop-after=irtranslator ${quote(from)} -o ${quote(to)}`;
      throw new InputError(`${name} is LLVM IR, not MIR; convert it with: ${command}`);
    }
    isFirst &&= chunk.trim() === "";
    if (chunk.includes("\ufffd")) refuseLostBytes(lineSoFar + chunk);
    yield chunk;
    const lineStart = chunk.lastIndexOf("\n") + 1;
    lineSoFar = lineStart > 0 ? chunk.slice(lineStart) : lineSoFar + chunk;
  }
  if (isFirst) throw new InputError(`${name} is empty`);
}

function noteOf({ message, source, thrown }: ErrorNote, loaded: LoadedTarget | undefined): Note {
  const span = placeOfThrow(thrown);
  if (span) return { message, span };
  if (!source || !loaded) return { message };
  const path = displayPath(loaded.sourcePath(source.file));
  try {
    return { message, span: new SourceFile(path, readText(path)).spanOfLine(source.line) };
  } catch {
    return { message: `${message} (${source.file}:${source.line})` };
  }
}

function spanOf({ line, column, near }: MirError, input: MirInput): Span | undefined {
  if (line === 0 && near === "") return undefined;
  const file = new SourceFile(input.name, input.text());
  if (line > 0 && column === 0) return file.spanOfLine(line);
  if (line > 0) return { file, start: file.offsetOf(line, column), end: file.offsetOf(line, column) + 1 };
  const text = typeof near === "string" ? near : near.exec(file.text)?.[0];
  const start = typeof near === "string" ? file.text.indexOf(near) : file.text.search(near);
  return start < 0 || !text ? undefined : { file, start, end: start + text.length };
}

export function locateMirError(error: MirError, input: MirInput, loaded?: LoadedTarget): DiagnosticError {
  const { code, message } = error;
  const span = spanOf(error, input);
  const notes = error.notes.map((note) => noteOf(note, loaded));
  return errorAt(code, message, span, notes);
}
