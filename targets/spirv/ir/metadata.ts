/** The IR's metadata nodes. Each is given as the text inside its braces. */
import type { MachineModule } from "tdsel/runtime";
import { nameOf } from "./strings.js";

/** A node that starts with a function's name, or with its address. */
const SUBJECT = /^(?:!|ptr @)("[^"]*"|[\w.$-]+)(.*)/;

export class Metadata {
  private readonly bySubject = new Map<string, Map<string, string[]>>();

  constructor(private readonly module: MachineModule) {}

  /** The node that `!kind` attaches to the function with this head. */
  attachment(head: string, kind: string): string | undefined {
    const name = new RegExp(String.raw` !${kind} (!\d+)`).exec(head)?.[1];
    return name && this.node(name);
  }

  children(name: string): string[] {
    return this.nodesIn(this.node(name));
  }

  nodesIn(inside: string): string[] {
    return [...inside.matchAll(/(?:^|, )(!\d+)/g)].map(([, name]) => this.node(name));
  }

  /** The rest of each child of `list` that starts with this function. */
  about(list: string, symbol: string): string[] {
    let index = this.bySubject.get(list);
    if (!index) {
      this.bySubject.set(list, (index = new Map()));
      for (const inside of this.children(list)) {
        const [, subject, rest] = SUBJECT.exec(inside) ?? [];
        const name = subject && nameOf(`@${subject}`);
        if (name) index.set(name, [...(index.get(name) ?? []), rest]);
      }
    }
    return index.get(nameOf(symbol)) ?? [];
  }

  private node(name: string): string {
    return this.module.definition(name) ?? "";
  }
}
