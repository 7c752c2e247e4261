import { constantOf, syncScopesOf, type ValueHook } from "tdsel/runtime";
import { scopes } from "./tables.js";

/** SPIR-V's `Scope` for the number that a `G_FENCE` has. One that SPIR-V lacks counts as the widest. */
export const fenceScope: ValueHook = ({ fn }, number) => {
  const name = fn.module.state(syncScopesOf)[Number(constantOf(number))];
  return BigInt(scopes.find(({ SyncScope }) => SyncScope === name)?.Value ?? 0);
};
