import { MachineModule, MirError, type MachineFunction, type Subtarget } from "../mir/index.js";
import { documentPieces, lineOfContent, type DocumentPiece, type Passage } from "./documents.js";
import { readFunction, readHead, type UnreadFunction } from "./function-reader.js";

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
    for (const unread of this.unreadFunctions()) yield readFunction(unread, this.module, subtargetFor(unread.name));
  }

  *unreadFunctions(): Generator<UnreadFunction> {
    // Without IR, nothing can refer to a function, so its name is only a label.
    const names = new Set<string>();
    try {
      for (const document of functionDocuments(documentPieces(this.read()))) {
        const unread = readHead(document);
        const { name, header } = unread;
        if (names.has(name))
          throw new MirError("duplicate-function", `the function '${name}' is defined twice`, header.line);
        // A copy, since a slice of the document would keep all of it alive.
        if (this.module.outline !== "") names.add([...name].join(""));
        yield unread;
      }
    } finally {
      this.module.release();
    }
  }
}

function hasContent(sections: readonly Passage[]): boolean {
  return sections.length > 1 || (sections.length === 1 && lineOfContent(sections[0]) !== undefined);
}

function* embeddedIr(pieces: Iterable<DocumentPiece>): Generator<string> {
  for (const { isIr, sections } of pieces) {
    if (!isIr && hasContent(sections)) return;
    for (const { text } of isIr ? sections : []) {
      // Comments at the left margin stand outside the IR.
      if (text) yield text.startsWith("#") || text.includes("\n#") ? text.replaceAll(/^#.*\n/gm, "") : text;
    }
  }
}

/** Each as its sections: what stands before the first key, and then one for each key. */
function* functionDocuments(pieces: Iterable<DocumentPiece>): Generator<Passage[]> {
  let held: Passage[] = [];
  let heldDocument = 0;
  let firstDocument: number | undefined;
  for (const { sections, document, isIr } of pieces) {
    if (document !== heldDocument) {
      if (hasContent(held)) {
        firstDocument ??= heldDocument;
        yield held;
      }
      [held, heldDocument] = [[], document];
    }
    if (!isIr) append(held, sections);
    else if ((firstDocument ??= document) !== document) {
      throw new MirError("mir-syntax", "LLVM IR may stand only in the first document", sections[0].line - 1);
    }
  }
  if (hasContent(held)) yield held;
}

function append(held: Passage[], sections: readonly Passage[]): void {
  const last = held.pop();
  held.push(last ? { text: last.text + sections[0].text, line: last.line } : sections[0]);
  for (let i = 1; i < sections.length; i++) held.push(sections[i]);
}
