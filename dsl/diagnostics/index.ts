/** Diagnostics for any source text. Importing this module does not load the parser. */
export { type Diagnostic, DiagnosticError, errorAt, formatDiagnostic, formatPlace, type Note } from "./diagnostic.js";
export { didYouMean } from "./did-you-mean.js";
export { SourceFile, type Span } from "./source-file.js";
