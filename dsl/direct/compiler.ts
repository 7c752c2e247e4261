/**
 * Compiles a term to closures that compute it directly, for when all its variables have finished values: nothing is
 * looked up by name and no partial term is built. Whatever is not plain gives up, and substitution takes over.
 */
import type { Evaluation } from "../evaluate/evaluation.js";
import { Bindings } from "../evaluate/resolve.js";
import type { TdClass } from "../records/class.js";
import {
  blankValues,
  dagValue,
  listValue,
  MAKES_RECORD,
  mentions,
  type OperationValue,
  POSTPONED,
  SETTLED,
  UNSET,
  type Value,
  type VariableName,
} from "../values/value.js";
import { type Frame, giveUp, type Step } from "./step.js";

/**
 * These give the same whether or not they are carried out before all of a list is known, or on the strength of a
 * declared type. `!listremove`, for one, does not.
 */
const PLAIN = new Set(
  `instance cast not logtwo strconcat interleave substr find subst match tolower toupper
   listconcat listflatten size empty head tail range interval slice`.split(/\s+/),
);

interface Loop {
  readonly names: readonly VariableName[];
  /** The slot of the first name. */
  readonly first: number;
  /** The slots of the operations in the body that are the same in all rounds. */
  readonly shared: number[];
}

export interface LoopBody {
  /** The slots of the loop's variables start here. */
  readonly first: number;
  /** The slots to clear before the first round. */
  readonly shared: readonly number[];
  readonly step: Step;
}

export class Compiler {
  /** It is never the last chance here, so a look-up by name that fails gives up. */
  readonly context: Bindings;
  slotCount = 0;
  /** Whether a term has mentioned a field since this was last cleared. */
  readsFields = false;
  private loops: readonly Loop[] = [];

  constructor(
    evaluation: Evaluation,
    private readonly template: TdClass,
  ) {
    this.context = Bindings.none(evaluation);
  }

  /** Gives up if the term cannot be compiled. */
  step(value: Value): Step {
    if (value.open === 0) return () => value;
    if (value.open & (POSTPONED | SETTLED)) return giveUp();
    switch (value.kind) {
      case "variable":
        return this.variable(value.name);
      case "operation":
        return this.once(value) ?? value.site.operator.compile?.(value, this) ?? this.operation(value);
      case "list": {
        const { type, spans } = value;
        const items = this.steps(value.items);
        return (frame) => listValue(type, runAll(items, frame), spans);
      }
      case "dag": {
        const [operator, args] = [this.step(value.operator), this.steps(value.args)];
        return (frame) => {
          const values = runAll(args, frame);
          return dagValue(operator(frame), value.name, values, value.names, value.span);
        };
      }
      default:
        return giveUp();
    }
  }

  steps(values: readonly Value[]): Step[] {
    const steps: Step[] = [];
    for (const value of values) steps.push(this.step(value));
    return steps;
  }

  loopBody(names: readonly VariableName[], body: Value): LoopBody {
    const { loops, slotCount: first } = this;
    const shared: number[] = [];
    this.slotCount += names.length;
    this.loops = [...loops, { names, first, shared }];
    try {
      return { first, shared, step: this.step(body) };
    } finally {
      this.loops = loops;
    }
  }

  /** An operation that is the same in all rounds of the innermost loop is computed in the first that needs it. */
  private once(term: OperationValue): Step | undefined {
    const { loops } = this;
    const loop = loops.at(-1);
    if (loop === undefined || loop.names.some((name) => mentions(term, name))) return undefined;
    const slot = this.slotCount++;
    loop.shared.push(slot);
    this.loops = loops.slice(0, -1);
    const step = this.step(term);
    this.loops = loops;
    return (frame) => (frame.slots[slot] ??= step(frame));
  }

  private variable(name: VariableName): Step {
    const loop = this.loops.findLast(({ names }) => names.includes(name));
    if (loop) {
      const slot = loop.first + loop.names.indexOf(name);
      return (frame) => frame.slots[slot] as Value;
    }
    const { variables, parameters, body } = this.template;
    const position = variables.indexOf(name);
    if (position > 0 && parameters[position - 1].fallback.open & MAKES_RECORD) return giveUp();
    if (position >= 0) {
      return ({ args }) => {
        const value = args.values[position];
        return value.open === 0 ? value : (args.finishedAt(position) ?? giveUp());
      };
    }
    const slot = name.anonymous ? -1 : body.shape.slotOf(name.text);
    if (slot < 0) return giveUp();
    this.readsFields = true;
    return (frame) => {
      const value = frame.values[slot];
      return value.open === 0 && value !== UNSET ? value : (frame.fields.finishedField(slot) ?? giveUp());
    };
  }

  private operation({ site, args }: OperationValue): Step {
    const { context } = this;
    const { operator } = site;
    if (!PLAIN.has(operator.name)) return giveUp();
    const steps = this.steps(args);
    const [left, right] = steps;
    if (steps.length === 1) return (frame) => operator.fold([left(frame)], site, context) ?? giveUp();
    if (steps.length === 2) return (frame) => operator.fold([left(frame), right(frame)], site, context) ?? giveUp();
    return (frame) => operator.fold(runAll(steps, frame), site, context) ?? giveUp();
  }
}

function runAll(steps: readonly Step[], frame: Frame): Value[] {
  const values = blankValues(steps.length);
  for (let index = 0; index < steps.length; index++) values[index] = steps[index](frame);
  return values;
}
