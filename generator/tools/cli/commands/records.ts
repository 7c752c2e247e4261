/** `tdsel records`: evaluates a description and prints its records, as llvm-tblgen does. */
import { type Diagnostic, dumpJson, formatDiagnostic, loadRecords, printRecords } from "../../../../dsl/index.js";
import { defineCommand } from "../command.js";
import { descriptionOptions } from "../description-options.js";
import { formatDepfile } from "../../files/depfile.js";
import { UsageError } from "../../files/errors.js";
import { readIfPresent } from "../../files/read.js";
import { inputName, readInput, writeOutput } from "../../files/streams.js";
import { type Write, writeFiles, writeFilesIfChanged } from "../../files/write.js";
import { includePathsFor } from "../../load/description.js";

const BACKENDS = { "print-records": printRecords, "dump-json": dumpJson, "null-backend": (): string[] => [] };

export const command = defineCommand({
  operands: "[FILE.td]",
  options: {
    ...descriptionOptions,
    o: { value: "FILE", help: "Write here instead of to standard output" },
    d: { value: "FILE", help: "Write the included files as a rule for Make or Ninja" },
    "write-if-changed": { help: "Leave the output file alone if it would stay the same" },
    "print-records": { help: "Print all classes and records as text (the default)" },
    "dump-json": { help: "Print all records as JSON" },
    "null-backend": { help: "Evaluate, and print nothing" },
    "no-warn-on-unused-template-args": { help: "Do not warn of template parameters that are never used" },
  },
  run({ options, operands: [input = "-"] }, streams) {
    const chosen = Object.entries(BACKENDS).filter(([name]) => options[name as keyof typeof BACKENDS]);
    if (chosen.length > 1) throw new UsageError(`--${chosen[0][0]} and --${chosen[1][0]} exclude each other`);
    const output = options.o ?? "-";
    if (options.d !== undefined && output === "-") throw new UsageError("-d needs an output file, given with -o");
    const badMacro = options.D.find((name) => !/^[a-zA-Z_]\w*$/.test(name));
    if (badMacro !== undefined) throw new UsageError(`-D takes the name of a macro, got '${badMacro}'`);

    const main = { path: inputName(input), text: readInput(input, streams) };
    const records = loadRecords(main.path, {
      includeDirs: includePathsFor({ includePaths: options.I }),
      defines: options.D,
      readFile: (path) => (path === main.path ? main.text : readIfPresent(path)),
      onDiagnostic(diagnostic: Diagnostic) {
        if (diagnostic.code === "unused-parameter" && options["no-warn-on-unused-template-args"]) return;
        streams.stderr(`${formatDiagnostic(diagnostic)}\n`);
      },
    });

    const pieces = (chosen[0]?.[1] ?? printRecords)(records);
    const included = records.sources.slice(1).map(({ path }) => path);
    const depfile = options.d === undefined ? [] : [[options.d, formatDepfile(output, included.sort())] as const];
    const print = (write: Write): void => {
      for (const piece of pieces) write(piece);
    };
    if (options["write-if-changed"] && output !== "-")
      writeFilesIfChanged([[output, [...pieces].join("")], ...depfile]);
    else if (depfile.length > 0) writeFiles([[output, print], ...depfile]);
    else writeOutput(output, streams, print);
    return 0;
  },
});
