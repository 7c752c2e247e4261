/** The editors are not at hand, so the extension of docs/editors.md runs against stand-ins for their modules. */
import { runInNewContext } from "node:vm";
import { expect } from "chai";
import { readText } from "../../../../generator/tools/files/read.js";
import { projectPath, scratchFolder } from "../../../support/files.js";
import { Client } from "./client.js";

describe("docs/editors.md", () => {
  const page = readText(projectPath("docs/editors.md"));
  const block = (language: string) => new RegExp(`\`{3}${language}\n([^\`]*)`).exec(page)[1];

  it("starts the server in both editors", async function () {
    this.timeout(20_000);
    class LanguageClient {
      private readonly given: unknown[];
      constructor(...given: unknown[]) {
        this.given = given;
      }
      start = () => this.given;
    }
    const modules = {
      vscode: { workspace: { createFileSystemWatcher: String } },
      "vscode-languageclient/node": { LanguageClient },
    };
    const exports = runInNewContext(`${block("js")}; exports`, { exports: {}, require: (name) => modules[name] });
    const [, { command, args }, { documentSelector, initializationOptions }] = exports.activate();
    expect(JSON.parse(block("json")).contributes.languages[0].id).to.equal(documentSelector[0].language);
    expect(JSON.parse(`[${/cmd = \{(.*)\}/.exec(block("lua"))[1]}]`)).to.eql([command, ...args]);

    const client = new Client(scratchFolder(), args.slice(args.indexOf("tdsel") + 1));
    await client.start(initializationOptions);
    expect(await client.type("a.td", "def A : B;")).to.have.length(1);
    expect(await client.stop()).to.equal(0);
  });
});
