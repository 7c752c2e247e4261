/**
 * Substitution simplifies a term in stages: with the template arguments, then with the fields, then in each round of a
 * loop. It makes the record of a `Class<arguments>` at the first stage that knows the arguments, even in an arm that is
 * not chosen later. Direct evaluation has one stage, so it is used only where that makes the same records in the same
 * order: where each `Class<arguments>` waits for the last stage, and nothing can discard it before.
 */
import { MAKES_RECORD, type OperationValue, partsOf, type Value, type VariableName } from "../values/value.js";

/** Whether a variable gets its value no sooner than some stage. */
export type Stage = (name: VariableName) => boolean;

/** These have no result until no operand is a variable or an operation. */
const STRICT = new Set("field element size cast add sub mul shl eq ne not strconcat listconcat".split(" "));
/** These use all of each operand. */
const KEEPING = new Set("instance field cast add sub mul shl eq ne not strconcat listconcat listflatten".split(" "));
/** These are decided by their first operand. */
const CHOOSING = new Set(["if", "and", "or"]);
/** The second operand of these is a list, and the last is evaluated for each item. */
const LOOPS = new Set(["foreach", "foldl"]);

/** Whether the value is still a variable or an operation before the stage. */
function waits(value: Value, stage: Stage): boolean {
  if (value.kind !== "operation") return value.kind === "variable" && stage(value.name);
  const { name } = value.site.operator;
  if (name === "instance") return value.args.some((arg) => holdsWaiting(arg, stage));
  if (STRICT.has(name)) return value.args.some((arg) => waits(arg, stage));
  return (CHOOSING.has(name) && waits(value.args[0], stage)) || (LOOPS.has(name) && waits(value.args[1], stage));
}

function holdsWaiting(value: Value, stage: Stage): boolean {
  return value.kind === "list" ? value.items.some((item) => holdsWaiting(item, stage)) : waits(value, stage);
}

/** `stages` are those after the template arguments. */
export function keepsRecordOrder(value: Value, stages: readonly Stage[]): boolean {
  if ((value.open & MAKES_RECORD) === 0) return true;
  const keeps = (part: Value): boolean => keepsRecordOrder(part, stages);
  if (value.kind !== "operation") return partsOf(value).every(keeps);
  const { name } = value.site.operator;
  const waitsForAll = (part: Value): boolean => stages.every((stage) => waits(part, stage));
  if (name === "instance" && !waitsForAll(value)) return false;
  if (KEEPING.has(name) || CHOOSING.has(name)) return value.args.every(keeps);
  const staysWhole = (part: Value): boolean => (part.open & MAKES_RECORD) === 0 || (waitsForAll(part) && keeps(part));
  if (name === "element" || name === "size") return value.args.every(staysWhole);
  if (!LOOPS.has(name) || !value.args.slice(0, -1).every(staysWhole)) return false;
  return (name === "foreach" || waitsForAll(value)) && keepsInRounds(value, stages);
}

function keepsInRounds({ args }: OperationValue, stages: readonly Stage[]): boolean {
  const own = args.length === 3 ? [args[0]] : [args[2], args[3]];
  const round: Stage = (name) => own.some((each) => each.kind === "variable" && each.name === name);
  const outer = stages.map((stage): Stage => {
    const isLate = waits(args[1], stage);
    return (name) => (round(name) ? isLate : stage(name));
  });
  return keepsRecordOrder(args[args.length - 1], [...outer, round]);
}
