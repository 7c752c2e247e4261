/** The options of every command that reads a description. */
export const descriptionOptions = {
  I: { value: "DIR", repeats: true, help: "Look for included files in this folder too" },
  D: { value: "NAME", repeats: true, help: "Define a preprocessor macro" },
} as const;
