import { MirError } from "../mir/errors.js";
import type { MachineFunction } from "../mir/function.js";
import { MachineModule } from "../mir/module.js";
import type { Subtarget } from "../target/subtarget.js";
import { splitDocuments, type MirDocument } from "./documents.js";
import { readFunction } from "./function-reader.js";

/** A MIR file that has been read as far as its embedded IR, which is enough to choose a target. */
export class MirFile {
  readonly module: MachineModule;
  private readonly documents: Iterator<MirDocument>;
  private ahead: IteratorResult<MirDocument> | undefined;

  /** Takes the whole text, or its pieces in order. */
  constructor(text: string | Iterable<string>) {
    this.documents = splitDocuments(typeof text === "string" ? [text] : text);
    const first = this.documents.next();
    const isIr = !first.done && first.value.isIr;
    const ir = isIr ? first.value.text : "";
    // Comments at the left margin stand outside the IR.
    this.module = new MachineModule(ir.includes("\n#") ? ir.replaceAll(/\n#.*/g, "") : ir);
    if (!isIr) this.ahead = first;
  }

  /** Reads the functions one at a time. It can be called once. */
  *functions(subtargetFor: (functionName: string) => Subtarget): Generator<MachineFunction> {
    for (let next = this.ahead ?? this.documents.next(); !next.done; next = this.documents.next()) {
      this.ahead = undefined;
      if (next.value.isIr)
        throw new MirError("mir-syntax", "LLVM IR may stand only in the first document", next.value.line - 1);
      yield readFunction(next.value, this.module, subtargetFor);
    }
  }
}
