import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { formatDepfile } from "../../../generator/tools/files/depfile.js";
import { InputError } from "../../../generator/tools/files/errors.js";
import { readFileChunks, readText } from "../../../generator/tools/files/read.js";
import { writeFile, writeFileIfChanged } from "../../../generator/tools/files/write.js";
import { scratchFolder } from "../../support/files.js";

describe("reading text", () => {
  // The odd line length makes both a line end and an accent straddle the pieces that are read.
  const text = "éab\n".repeat(40_000) + "éabc\n".repeat(80_000);
  const windows = `\ufeff${text.replaceAll("\n", "\r\n")}`;
  const forms = {
    "UTF-8 with a BOM and CRLF": Buffer.from(windows),
    "UTF-16LE": Buffer.from(windows, "utf16le"),
    "UTF-16BE": Buffer.from(windows, "utf16le").swap16(),
  };
  for (const [name, bytes] of Object.entries(forms)) {
    it(`gives the clean text for ${name}, whole or in pieces`, () => {
      const path = join(scratchFolder({ file: bytes }), "file");
      expect(readText(path) === text).to.equal(true);
      expect([...readFileChunks(path)].join("") === text).to.equal(true);
    });
  }

  it("names the file and the cause", () => {
    expect(() => readText("no such file")).to.throw(
      InputError,
      "cannot read 'no such file': no such file or directory",
    );
  });
});

describe("writing a file", () => {
  it("leaves the earlier one whole, and no other, when the writer fails", () => {
    const folder = scratchFolder({ out: "old" });
    const failing = (write: (text: string) => void) => {
      write("x".repeat(200_000));
      throw new Error("stop");
    };
    expect(() => writeFile(join(folder, "out"), failing)).to.throw("stop");
    expect(readdirSync(folder)).to.deep.equal(["out"]);
    expect(readFileSync(join(folder, "out"), "utf8")).to.equal("old");
  });

  it("keeps a symbolic link and the permissions", () => {
    const folder = scratchFolder({ real: "old" });
    chmodSync(join(folder, "real"), 0o640);
    symlinkSync("real", join(folder, "link"));
    writeFile(join(folder, "link"), "new");
    expect(lstatSync(join(folder, "link")).isSymbolicLink()).to.equal(true);
    expect(readText(join(folder, "real"))).to.equal("new");
    expect(statSync(join(folder, "real")).mode & 0o777).to.equal(0o640);
  });

  it("can leave an unchanged one untouched", () => {
    const path = join(scratchFolder({ out: "same" }), "out");
    expect([writeFileIfChanged(path, "same"), writeFileIfChanged(path, "other")]).to.deep.equal([false, true]);
  });

  it("escapes the paths in a dependency file", () => {
    expect(formatDepfile("o", ["a b.td", "$#.td"])).to.equal("o: a\\ b.td $$\\#.td\n");
  });
});
