/** Each `.td` in pass/ stands beside what llvm-tblgen prints for it: `.records` as text, and perhaps `.dump` as JSON. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect } from "chai";
import { tdsel } from "../support/cli.js";
import { projectPath } from "../support/files.js";
import { printed } from "./support.js";

describe("descriptions", () => {
  for (const name of readdirSync(projectPath("test/dsl/pass")).filter((file) => file.endsWith(".td"))) {
    const path = projectPath("test/dsl/pass", name);
    const beside = (extension: string) => path.replace(/td$/, extension);

    it(`${name} gives its records`, async () => {
      const stdout = readFileSync(beside("records"), "utf8");
      expect(await tdsel(["records", path])).to.deep.equal({ status: 0, stdout, stderr: "" });
      if (!existsSync(beside("dump"))) return;
      expect((await tdsel(["records", "--dump-json", path])).stdout).to.equal(readFileSync(beside("dump"), "utf8"));
    });

    it(`${name} gives the same with a byte-order mark and CRLF`, () => {
      const text = readFileSync(path, "utf8");
      expect(printed(`\ufeff${text.replaceAll("\n", "\r\n").trimEnd()}`)).to.equal(printed(text));
    });
  }

  it("is read whole when it is long enough to be lexed in several runs", () => {
    const body = Array.from({ length: 3000 }, (_, i) => `def d${i} { string s = "def ${i}"; dag d = (d0 d0); }\n`);
    const records = printed(`let s = "" in {}\nforeach i = [0] in {}\n${body.join("")}`);
    expect(records.match(/^def /gm)).to.have.lengthOf(3000);
    expect(records).to.include('def d2999 {\n  string s = "def 2999";');
  });
});
