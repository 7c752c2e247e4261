import { expect } from "chai";
import { defineCommand } from "../../../../generator/tools/cli/command.js";
import { parseArguments } from "../../../../generator/tools/files/options.js";
import { tdsel } from "../../../support/cli.js";

const specs = {
  I: { value: "DIR", repeats: true, help: "" },
  O: { value: "LEVEL", choices: ["0", "2"], help: "" },
  d: { value: "FILE", help: "" },
  mattr: { value: "LIST", help: "" },
  "dump-json": { help: "" },
} as const;

describe("command-line options", () => {
  it("takes one dash or two, and joined, assigned or separate values", () => {
    const words = ["-Ia=b", "-I", "b", "-I=c", "-O2", "-dump-json", "--mattr", "-m", "-", "--", "-d"];
    const { options, operands } = parseArguments(words, specs);
    expect(options).to.deep.equal({ I: ["a=b", "b", "c"], O: "2", d: undefined, mattr: "-m", "dump-json": true });
    expect(operands).to.deep.equal(["-", "-d"]);
  });

  it("refuses a missing or unlisted value", () => {
    expect(() => parseArguments(["-d"], specs)).to.throw("-d needs a value (FILE)");
    expect(() => parseArguments(["-O7"], specs)).to.throw("-O takes one of 0, 2, got '7'");
    expect(() => parseArguments(["--dump-json=x"], specs)).to.throw("--dump-json takes no value");
  });

  it("lists the known options after an unknown one, and counts operands", async () => {
    const command = defineCommand({ operands: "FILE", options: specs, run: () => 0 });
    const streams = { stdin: () => [], stdout() {}, stderr() {} };
    const failure = (...words: string[]) => command.run(words, streams).catch((error) => error.message);
    expect(await failure("a", "-dump")).to.equal(
      "unknown option '--dump'; the options are -I, -O, -d, --mattr, --dump-json",
    );
    expect(await failure()).to.equal("missing FILE");
    expect(await failure("a", "b")).to.equal("unexpected argument 'b'");
  });

  it("ends with status 2 on bad usage and 0 on a request for help", async () => {
    expect(await tdsel(["constructor"])).to.include({ status: 2, stdout: "" });
    expect((await tdsel([])).status).to.equal(2);
    expect(await tdsel(["--help"])).to.include({ status: 0, stderr: "" });
  });
});
