/** The IR's metadata nodes. Each is given as the text inside its braces. */
import type { MachineModule } from "../module.js";
import { nameOf } from "./names.js";

/** A node that starts with a function's name, or with its address. */
const SUBJECT = /^(?:!|ptr @)("[^"]*"|[\w.$-]+)(.*)/;

/** The integers of a node, in order. */
export function integersIn(inside: string): number[] {
  return Array.from(inside.matchAll(/\bi\d+ (-?\d+)/g), ([, digits]) => Number(digits));
}

export class Metadata {
  private readonly bySubject = new Map<string, Map<string, string[]>>();

  constructor(private readonly module: MachineModule) {}

  /** The node that `!kind` attaches to a function or a variable. */
  attachment(symbol: string, kind: string): string | undefined {
    const name = this.module.global(symbol)?.text.split(` !${kind} `)[1]?.match(/^!\d+/)?.[0];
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
