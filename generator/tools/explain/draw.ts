import { InputError } from "../files/errors.js";
import type { Session } from "../run/session.js";
import { Drawing } from "./drawing.js";

export function noSuchFunction(name: string, known: readonly string[]): InputError {
  return new InputError(`there is no function '${name}'; known: ${known.join(", ")}`);
}

/** Runs the passes, and gives a Graphviz graph for each function. */
export function drawSession(session: Session, onlyFunction?: string): string {
  const drawing = new Drawing(onlyFunction);
  session.compile(() => {}, { observer: drawing, filetype: "null" });
  const { functionNames } = drawing;
  if (functionNames.length === 0)
    throw new InputError("--dot draws what instruction-select does, and that pass did not run");
  if (onlyFunction !== undefined && !functionNames.includes(onlyFunction))
    throw noSuchFunction(onlyFunction, functionNames);
  return drawing.toString();
}
