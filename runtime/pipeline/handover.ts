/** Functions that llc cannot hand over, and how one is left to its SelectionDAG. */
import { flowText, MirError, NOT_HANDED_OVER } from "../mir/index.js";
import type { UnreadFunction } from "../text/function-reader.js";

const PAD = /(?:landing-pad|ehfunclet-entry)(?:,.*)?\):$/m;

/** Why the function could not go back to llc whatever the passes did, if there is such a reason. */
export function handoverObstacle({ name, header, body }: UnreadFunction): MirError | undefined {
  const refuse = (reason: string): MirError =>
    new MirError(NOT_HANDED_OVER, reason, header.line).in(`function '${name}'`);
  if (header.is("failedISel")) return refuse("llc's translator refused it");
  if (body?.text.includes("<vscale x ")) return refuse("tdsel reads no scalable vectors");
  return body && PAD.test(body.text) ? refuse("MIR has no place for the tables of a landing pad") : undefined;
}

/** With `-global-isel-abort=0`, llc compiles such a function afresh from the embedded IR. */
export function printLeftFunction(name: string): string {
  return `---\nname:            ${flowText(name)}\nfailedISel:      true\nbody:             |\n  bb.0:\n...\n`;
}
