import { MirError } from "../mir/errors.js";
import type { MachineFunction } from "../mir/function.js";
import { MachineModule } from "../mir/module.js";
import type { Subtarget } from "../target/subtarget.js";
import { CONTENT, documentPieces, type DocumentPiece, type Passage } from "./documents.js";
import { readFunction } from "./function-reader.js";

/** A MIR file. Its text is read again whenever it is needed, so that only one function is in memory at a time. */
export class MirFile {
  readonly module: MachineModule;
  private readonly read: () => Iterable<string>;

  /** Takes the whole text, or a function that gives its pieces from the start each time that it is called. */
  constructor(text: string | (() => Iterable<string>)) {
    this.read = typeof text === "string" ? () => [text] : text;
    this.module = new MachineModule(() => embeddedIr(documentPieces(this.read())));
  }

  *functions(subtargetFor: (functionName: string) => Subtarget): Generator<MachineFunction> {
    // Without IR, nothing can refer to a function, so its name is only a label.
    const names = new Set<string>();
    for (const document of functionDocuments(documentPieces(this.read()))) {
      const fn = readFunction(document, this.module, subtargetFor);
      if (names.has(fn.name))
        throw new MirError("duplicate-function", `the function '${fn.name}' is defined twice`, fn.line);
      // A copy, since a slice of the document would keep all of it alive.
      if (this.module.outline !== "") names.add([...fn.name].join(""));
      yield fn;
    }
  }
}

function* embeddedIr(pieces: Iterable<DocumentPiece>): Generator<string> {
  for (const { isIr, text } of pieces) {
    // Comments at the left margin stand outside the IR.
    if (isIr) yield text.startsWith("#") || text.includes("\n#") ? text.replaceAll(/^#.*\n/gm, "") : text;
    else if (CONTENT.test(text)) return;
  }
}

function* functionDocuments(pieces: Iterable<DocumentPiece>): Generator<Passage> {
  let held: DocumentPiece[] = [];
  let firstDocument: number | undefined;
  function* flush(): Generator<Passage> {
    const [text, first] = [held.map((piece) => piece.text).join(""), held[0]];
    held = [];
    if (!CONTENT.test(text)) return;
    firstDocument ??= first.document;
    yield { text, line: first.line };
  }
  for (const piece of pieces) {
    if (held.length > 0 && held[0].document !== piece.document) yield* flush();
    if (!piece.isIr) held.push(piece);
    else if ((firstDocument ??= piece.document) !== piece.document) {
      throw new MirError("mir-syntax", "LLVM IR may stand only in the first document", piece.line - 1);
    }
  }
  yield* flush();
}
