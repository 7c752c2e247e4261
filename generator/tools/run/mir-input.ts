/** A MIR text that is read piece by piece, and the diagnostics that point into it. */
import { DiagnosticError, type Note, SourceFile, type Span } from "../../../dsl/diagnostics/index.js";
import { STRAY_BYTE } from "../../../dsl/values/utf8.js";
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

/** The runtime keeps only UTF-8, so any other byte is an error, except in a comment. */
function withoutStrayBytes(lineSoFar: string, chunk: string): string {
  for (const line of (lineSoFar + chunk).split("\n")) {
    const at = line.search(STRAY_BYTE);
    if (at < 0 || /^(?:[^";]|"[^"]*")*(?:;|(?<!\S)#(?!\w))/.test(line.slice(0, at))) continue;
    const byte = (line.charCodeAt(at) & 0xff).toString(16).toUpperCase();
    const error = new MirError("not-utf8", `the byte ${byte} is not UTF-8; in a name or a string, write \\${byte}`);
    error.near = line.slice(at);
    throw error;
  }
  return chunk.replace(new RegExp(STRAY_BYTE, "gu"), "\ufffd");
}

/** The input's pieces, unless it is empty or its start shows it to be LLVM IR. */
export function* mirChunks({ name, chunks }: MirInput, triple = "TRIPLE"): Generator<string> {
  let isFirst = true;
  let lineSoFar = "";
  for (const chunk of chunks()) {
    // In a MIR file the IR is indented.
    if (
      isFirst &&
      /^(BC\udcc0|(define|declare|target (triple|datalayout)|source_filename) )/m.test(chunk.split(/^---/m, 1)[0])
    ) {
      const flag = /^target triple/m.test(chunk) && triple === "TRIPLE" ? "" : ` -mtriple=${triple}`;
      const [from, to] = name.startsWith("<") ? ["-", "-"] : [name, `${name.replace(/\.(ll|bc)$/, "")}.mir`];
      const quote = (path: string): string => (/^[\w./-]+$/.test(path) ? path : JSON.stringify(path));
      const command = `llc${flag} -global-isel -stop-after=irtranslator ${quote(from)} -o ${quote(to)}`;
      throw new InputError(`${name} is LLVM IR, not MIR; convert it with: ${command}`);
    }
    isFirst &&= chunk.trim() === "";
    yield STRAY_BYTE.test(chunk) ? withoutStrayBytes(lineSoFar, chunk) : chunk;
    const lineStart = chunk.lastIndexOf("\n") + 1;
    lineSoFar = lineStart > 0 ? chunk.slice(lineStart) : lineSoFar + chunk;
  }
  if (isFirst) throw new InputError(`${name} is empty`);
}

/** A column of 0 stands for the whole line. */
function spanAt(file: SourceFile, line: number, column: number): Span {
  const text = file.lineText(line);
  const start = file.offsetOf(line, column || text.length - text.trimStart().length + 1);
  return { file, start, end: column ? start + 1 : file.offsetOf(line, text.trimEnd().length + 1) };
}

function noteOf({ message, source, thrown }: ErrorNote, loaded: LoadedTarget | undefined): Note {
  const span = placeOfThrow(thrown);
  if (span) return { message, span };
  if (!source || !loaded) return { message };
  const path = displayPath(loaded.sourcePath(source.file));
  try {
    return { message, span: spanAt(new SourceFile(path, readText(path)), source.line, 0) };
  } catch {
    return { message: `${message} (${source.file}:${source.line})` };
  }
}

function spanOf({ line, column, near }: MirError, input: MirInput): Span | undefined {
  if (line === 0 && near === "") return undefined;
  const file = new SourceFile(input.name, input.text());
  if (line > 0) return spanAt(file, line, column);
  const text = typeof near === "string" ? near : near.exec(file.text)?.[0];
  const start = typeof near === "string" ? file.text.indexOf(near) : file.text.search(near);
  return start < 0 || !text ? undefined : { file, start, end: start + text.length };
}

export function locateMirError(error: MirError, input: MirInput, loaded?: LoadedTarget): DiagnosticError {
  const { code, message } = error;
  const span = spanOf(error, input);
  const notes = error.notes.map((note) => noteOf(note, loaded));
  return new DiagnosticError([{ severity: "error", code, message, span, notes }]);
}
