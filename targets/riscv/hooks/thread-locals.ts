/** What the rules for thread-local variables ask. */
import { Property, regOf, type TestHook } from "tdsel/runtime";

/** Whether anything but `llvm.threadlocal.address` reads a variable's address. */
export const isReadUnasked: TestHook = (_, address) =>
  (regOf(address)?.users() ?? []).some(
    (user) => !user.has(Property.Debug) && user.intrinsic !== "llvm.threadlocal.address",
  );
