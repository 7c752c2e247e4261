/**
 * The grammar is LL(1), so a choice is one table look-up. chevrotain's own strategy, made for any k, takes longer
 * to build its tables than a small description takes to evaluate; it still validates the grammar in the tests.
 */
import {
  Alternation,
  type BaseParser,
  type IOrAlt,
  type IProduction,
  type IProductionWithOccurrence,
  LLkLookaheadStrategy,
  NonTerminal,
  Option,
  Repetition,
  RepetitionMandatory,
  RepetitionMandatoryWithSeparator,
  RepetitionWithSeparator,
  type Rule,
  Terminal,
} from "chevrotain";
import type { TokenStream } from "./token-stream.js";
import { TOKENS } from "./tokens.js";

type Choosing = BaseParser & { stream: TokenStream };
type Nested = IProduction & { definition: IProduction[] };

const TYPES = Math.max(...TOKENS.map((type) => type.tokenTypeIdx ?? 0)) + 1;
const KINDS = {
  Alternation,
  Option,
  Repetition,
  RepetitionWithSeparator,
  RepetitionMandatory,
  RepetitionMandatoryWithSeparator,
};

/** The tokens that a sequence can start with. No rule and no alternative of this grammar can be empty. */
function firstOf(sequence: readonly IProduction[]): number[] {
  const first: number[] = [];
  for (const part of sequence) {
    if (part instanceof Terminal) first.push(part.terminalType.tokenTypeIdx ?? 0);
    else if (part instanceof Alternation)
      for (const choice of part.definition as Nested[]) first.push(...firstOf(choice.definition));
    else first.push(...firstOf((part as Nested).definition));
    if (!(part instanceof Option || part instanceof Repetition || part instanceof RepetitionWithSeparator)) break;
  }
  return first;
}

function find(within: IProduction, kind: keyof typeof KINDS, occurrence: number): Nested | undefined {
  if (within instanceof Terminal || within instanceof NonTerminal) return undefined;
  if (within instanceof KINDS[kind] && (within as IProductionWithOccurrence).idx === occurrence)
    return within as Nested;
  for (const part of (within as Nested).definition) {
    const found = find(part, kind, occurrence);
    if (found) return found;
  }
  return undefined;
}

/** By token type: 1 more than the index of the first choice that starts with it, or 0. */
function tableOf(choices: readonly Nested[]): Uint8Array {
  const table = new Uint8Array(TYPES);
  choices.forEach((choice, index) => firstOf(choice.definition).forEach((type) => (table[type] ||= index + 1)));
  return table;
}

export class TableLookahead extends LLkLookaheadStrategy {
  constructor() {
    super({ maxLookahead: 1 });
  }

  override buildLookaheadForAlternation(options: {
    prodOccurrence: number;
    rule: Rule;
  }): (choices?: IOrAlt<unknown>[]) => number | undefined {
    const table = tableOf(find(options.rule, "Alternation", options.prodOccurrence)?.definition as Nested[]);
    return function (this: Choosing) {
      const choice = table[this.stream.type.tokenTypeIdx as number];
      return choice === 0 ? undefined : choice - 1;
    };
  }

  override buildLookaheadForOptional(options: {
    prodOccurrence: number;
    prodType: keyof typeof KINDS;
    rule: Rule;
  }): () => boolean {
    const table = tableOf([find(options.rule, options.prodType, options.prodOccurrence) as Nested]);
    return function (this: Choosing) {
      return table[this.stream.type.tokenTypeIdx as number] !== 0;
    };
  }
}
