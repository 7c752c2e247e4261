import { ARITHMETIC } from "./arithmetic.js";
import { CAST } from "./cast.js";
import { CONDITIONALS } from "./conditionals.js";
import { DAGS } from "./dags.js";
import { ITERATION } from "./iteration.js";
import { LISTS } from "./lists.js";
import type { BangOperator } from "./operator.js";
import { RECORDS } from "./records.js";
import { STRINGS } from "./strings.js";

const ALL = [...ARITHMETIC, CAST, ...CONDITIONALS, ...DAGS, ...ITERATION, ...LISTS, ...RECORDS, ...STRINGS];

/** Every bang operator, by its name without the `!`. */
export const BANG_OPERATORS: ReadonlyMap<string, BangOperator> = new Map(ALL.map((each) => [each.name, each]));
