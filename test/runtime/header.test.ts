import { expect } from "chai";
import { Header } from "../../runtime/mir/header.js";

describe("a function's header", () => {
  it("numbers the rows that are added to a list, also after the list was replaced", () => {
    const header = new Header();
    header.entries.set("stack", "\n  - { id: 4, size: 1 }\n");
    expect(["2", "3"].map((size) => header.addRow("stack", { size }))).to.eql([5, 6]);
    expect(header.rows("stack").map(({ id, size }) => `${id}:${size}`)).to.eql(["4:1", "5:2", "6:3"]);
    header.set("stack", [{ id: "9" }]);
    expect(header.addRow("stack", { size: "1" })).to.equal(10);
    expect(header.addRow("constants", { value: "i64 1" })).to.equal(0);
  });

  it("gives each reader its own section and rows, as the text now stands", () => {
    const header = new Header();
    header.entries.set("frameInfo", "\n  hasCalls: false\n").set("stack", "\n  - { id: 0 }\n");
    header.section("frameInfo").hasCalls = "changed";
    header.rows("stack")[0].id = "changed";
    expect([header.section("frameInfo"), header.rows("stack")]).to.eql([{ hasCalls: "false" }, [{ id: "0" }]]);
    header.setField("frameInfo", "hasCalls", "true");
    header.entries.delete("stack");
    expect([header.section("frameInfo"), header.rows("stack")]).to.eql([{ hasCalls: "true" }, []]);
  });

  it("refuses to add to a list with an id that is no number", () => {
    const header = new Header();
    header.entries.set("stack", "\n  - { id: one }\n");
    expect(() => header.addRow("stack", {})).to.throw("an id of 'stack' must be an integer of at least 0, not one");
  });
});
