import js from "@eslint/js";
import tseslint from "typescript-eslint";

/** Lets the files of `folder` import their own folder and what `allowed` matches, and nothing else. */
function mayImport(folder, allowed, message) {
  const others = ["dsl", "generator", "runtime", "targets", "test"].filter((name) => name !== folder);
  const outside = new RegExp(`^([^.]|(\\.\\./)+(${others.join("|")})/)`);
  const refused = `^(?!${allowed})${outside.source.slice(1)}`;
  const dynamic = `ImportExpression[source.value=/${refused.replace(/\\?\//g, "\\u002f")}/]`;
  return {
    files: [`${folder}/**/*.ts`],
    rules: {
      "no-restricted-imports": ["error", { patterns: [{ regex: refused, message }] }],
      "no-restricted-syntax": ["error", { selector: dynamic, message }],
    },
  };
}

export default [
  { ignores: ["dist/", "**/generated/"] },
  js.configs.recommended,
  ...tseslint.configs.recommended,
  {
    rules: {
      "@typescript-eslint/no-explicit-any": "error",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      "@typescript-eslint/consistent-type-imports": ["error", { disallowTypeAnnotations: false }],
      "max-lines": ["error", 450],
      eqeqeq: "error",
    },
  },
  {
    files: ["{dsl,generator,runtime,targets}/**/*.ts"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  { files: ["test/**/*.ts"], rules: { "@typescript-eslint/no-unused-expressions": "off" } },
  { files: ["runtime/**/*.ts"], rules: { "no-restricted-globals": ["error", "process", "Buffer", "require"] } },
  mayImport("dsl", "(chevrotain|re2js)$|node:", "dsl/ imports only chevrotain, re2js and Node's modules."),
  mayImport("runtime", "js-yaml$", "runtime/ imports only the YAML reader, so that it runs in a browser."),
  mayImport("generator", "(?!tdsel)[^.]|(\\.\\./)+(dsl|runtime)/", "generator/ imports no target and no test."),
  mayImport("targets", "tdsel/runtime$", "A target imports only tdsel/runtime and its own files."),
];
