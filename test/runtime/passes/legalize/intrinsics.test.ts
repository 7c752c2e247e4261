/** The intrinsics and markers that mean the same on every machine. */
import { expect } from "chai";
import { compiled, describedAs, linesOf } from "./machines.js";

describe("on any machine", () => {
  const target = describedAs('include "Word64.td"\ninclude "tdsel/CommonIntrinsics.td"');
  const legalized = (body: string) => linesOf(compiled(target, body, ["legalizer"]));
  const fill = (length: string, isVolatile: number) => `%p:_(p0) = COPY $r0
    %byte:_(s8) = G_CONSTANT i8 7
    %length:_(s64) = ${length}
    G_INTRINSIC_W_SIDE_EFFECTS intrinsic(@llvm.memset.inline), %p, %byte, %length, ${isVolatile}`;

  it("an inline fill becomes stores, however many it takes", () => {
    const stores = (lines: string[]) => lines.filter((line) => line.startsWith("G_STORE"));
    expect(stores(legalized(fill("G_CONSTANT i64 40", 0)))).to.have.length(40);
    const volatile = stores(legalized(fill("G_CONSTANT i64 3", -1)));
    expect(volatile.map((line) => line.includes("volatile store"))).to.eql([true, true, true]);
  });

  it("an inline fill of an unknown length is refused, and calls nothing", () => {
    expect(() => legalized(fill("COPY $r1", 0))).to.throw("legalize");
  });

  it("a fake use keeps each part of a split value alive", () => {
    const lines = legalized(`%low:_(s64) = COPY $r0
      %high:_(s64) = COPY $r1
      %wide:_(s128) = G_MERGE_VALUES %low, %high
      FAKE_USE %wide`);
    expect(lines.slice(2)).to.eql(["FAKE_USE %low(s64), %high(s64)", "RET"]);
  });
});
