/** The SMT solver, loaded when the first question needs it. Its effort is counted in steps, so a verdict does not depend on the machine. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { packageRoot } from "../../../package-root.js";
import { applicationKey, evaluator, type Valuation } from "../terms/evaluate.js";
import type { Script } from "../terms/smt.js";
import type { Term } from "../terms/term.js";

export type Answer =
  { readonly kind: "never" | "unknown" } | { readonly kind: "possible"; readonly assignment: Valuation };

type Library = typeof import("z3-solver");
type Api = Awaited<ReturnType<Library["init"]>>;

/** The library runs each check in a new thread, which takes longer than most of ours. This is the function beneath. */
interface Native {
  _Z3_solver_check(context: unknown, solver: unknown): number;
}

interface Wasm {
  readonly instantiate: (
    bytes: Uint8Array,
    imports: object,
  ) => Promise<{
    module: object;
    instance: { exports: { __indirect_function_table: { length: number; get: (index: number) => unknown } } };
  }>;
}

const STEP_COUNT = "rlimit count";

let loading: Promise<{ library: Library; api: Api }> | undefined;

/**
 * Emscripten's hook for starting the module. The library reads the table of functions anew for every call that may throw,
 * which is a fifth of the solver's time; the table never changes, so its entries are kept.
 */
function instantiateWasm(imports: object, receive: (instance: object, module: object) => void): object {
  const path = createRequire(join(packageRoot, "package.json")).resolve("z3-solver/build/z3-built.wasm");
  const { instantiate } = (globalThis as unknown as { WebAssembly: Wasm }).WebAssembly;
  void instantiate(readFileSync(path), imports).then(({ instance, module }) => {
    const table = instance.exports.__indirect_function_table;
    const [read, entries] = [table.get.bind(table), new Array<unknown>(table.length)];
    table.get = (index): unknown => (entries[index] ??= read(index));
    receive(instance, module);
  });
  return {};
}

export class Solver {
  /** What the last question took. */
  lastSteps = 0;

  async check(script: Script, steps: number): Promise<Answer> {
    loading ??= import("z3-solver").then(async (library) => ({
      library,
      api: await library.init({ instantiateWasm }),
    }));
    const { library, api } = await loading;
    const { Z3 } = api;
    // In a context of its own, a question takes the same steps whatever was asked before.
    const configuration = Z3.mk_config();
    const context = Z3.mk_context(configuration);
    Z3.del_config(configuration);
    const symbol = (name: string): ReturnType<typeof Z3.mk_string_symbol> => Z3.mk_string_symbol(context, name);
    const solver = Z3.mk_solver_for_logic(context, symbol(script.logic));
    Z3.solver_inc_ref(context, solver);
    const parameters = Z3.mk_params(context);
    Z3.params_inc_ref(context, parameters);
    try {
      Z3.params_set_uint(context, parameters, symbol("rlimit"), steps);
      Z3.solver_set_params(context, solver, parameters);
      Z3.solver_from_string(context, solver, script.text);
      const code = Z3.get_error_code(context);
      if (code !== library.Z3_error_code.Z3_OK)
        throw new Error(`the solver refused a formula: ${Z3.get_error_msg(context, code)}`);
      const result = (api.em as Native)._Z3_solver_check(context, solver);
      const statistics = Z3.solver_get_statistics(context, solver);
      const keys = Array.from({ length: Z3.stats_size(context, statistics) }, (_, i) =>
        Z3.stats_get_key(context, statistics, i),
      );
      const place = keys.indexOf(STEP_COUNT);
      this.lastSteps = place < 0 ? 0 : Z3.stats_get_uint_value(context, statistics, place);
      if (result !== library.Z3_lbool.Z3_L_TRUE)
        return { kind: result === library.Z3_lbool.Z3_L_FALSE ? "never" : "unknown" };
      const model = Z3.solver_get_model(context, solver);
      Z3.model_inc_ref(context, model);
      const assignment = readModel(script, (name, { width }) => {
        const value = Z3.model_eval(
          context,
          model,
          Z3.mk_const(context, symbol(name), Z3.mk_bv_sort(context, width)),
          true,
        );
        return value ? BigInt(Z3.get_numeral_string(context, value)) : 0n;
      });
      Z3.model_dec_ref(context, model);
      return { kind: "possible", assignment };
    } finally {
      Z3.params_dec_ref(context, parameters);
      Z3.solver_dec_ref(context, solver);
      Z3.del_context(context);
    }
  }
}

function readModel({ variables, applications }: Script, valueOf: (name: string, term: Term) => bigint): Valuation {
  const assignment = new Map([...variables].map(([name, term]) => [term.name, valueOf(name, term)]));
  for (const [name, term] of applications) {
    assignment.set(applicationKey(term.name, evaluator(term.args)(assignment)), valueOf(name, term));
  }
  return assignment;
}
