import { defineCommand } from "../command.js";
import { init } from "../../init.js";

export const command = defineCommand({
  operands: "DIR",
  options: {},
  run({ operands: [folder] }, context) {
    for (const path of init(folder)) context.stdout(`Wrote ${path}\n`);
    context.stdout(`Next: tdsel test ${folder}\n`);
    return 0;
  },
});
