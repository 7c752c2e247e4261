import { expect } from "chai";
import { executeReference, subjectDriver } from "../../support/execute.js";
import { machines } from "../../support/llvm.js";
import { profiles, randomModule } from "../../support/programs/index.js";

describe("the random programs", () => {
  for (const profile of profiles) {
    it(`of the profile '${profile}' give the same results on two machines`, async () => {
      const ir = randomModule(profile, { count: 4 });
      const driver = subjectDriver(["f0", "f1", "f2", "f3"]);
      const [one, other] = await Promise.all(
        [machines.riscv64, machines.x86_64].map((machine) => executeReference(machine, ir, { driver })),
      );
      expect(new Set(one.match(/results \w+/g)).size).to.equal(4);
      expect(one).to.equal(other);
    });
  }
});
