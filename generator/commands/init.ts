import { defineCommand } from "../cli/command.js";
import { init } from "../starter/init.js";

export const command = defineCommand({
  operands: "DIR",
  options: {},
  run({ operands: [folder] }, context) {
    for (const path of init(folder)) context.stdout(`Wrote ${path}\n`);
    context.stdout(`Next: tdsel test ${folder}\n`);
    return 0;
  },
});
