/** The language server: keeps the open documents, publishes diagnostics after a pause in typing, answers requests. */
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import * as lsp from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { SourceFile } from "../../../dsl/index.js";
import type { HoleName } from "../suggest/suggest.js";
import { completionList, diagnosticAt, locationOf, pathOf, symbolOf } from "./convert.js";
import { hoverAt } from "./hover.js";
import { editFilling, FILL_HOLE, quickFixesAt } from "./quick-fixes.js";
import { type Project, type Settings, Workspace } from "./workspace.js";

const PAUSE_MS = 150;

const CAPABILITIES: lsp.ServerCapabilities = {
  textDocumentSync: { openClose: true, change: lsp.TextDocumentSyncKind.Incremental, save: true },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  documentSymbolProvider: true,
  completionProvider: { triggerCharacters: ["!", "."] },
  codeActionProvider: { codeActionKinds: [lsp.CodeActionKind.QuickFix] },
  executeCommandProvider: { commands: [FILL_HOLE] },
};

/** A document that is no file yet gets a path that no file has. */
function pathOfUri(uri: string): string {
  return uri.startsWith("file:") ? fileURLToPath(uri) : resolve("/", encodeURIComponent(uri));
}

/** The command line's settings, and the editor's, whose paths are relative to its first folder. */
function settingsOf(given: Settings, params: lsp.InitializeParams): Settings {
  const folders = (params.workspaceFolders ?? []).map(({ uri }) => pathOfUri(uri));
  const strings = (key: string): string[] => {
    const value = (params.initializationOptions as Record<string, unknown> | undefined)?.[key];
    return Array.isArray(value) ? value.filter((each) => typeof each === "string") : [];
  };
  const paths = (key: string): string[] => strings(key).map((path) => resolve(folders[0] ?? "", path));
  const includePaths = [...(given.includePaths ?? []), ...paths("includePaths")];
  return {
    folders,
    includePaths,
    defines: [...(given.defines ?? []), ...strings("defines")],
    descriptions: paths("descriptions"),
  };
}

class Server {
  private readonly documents = new lsp.TextDocuments(TextDocument);
  private workspace: Workspace;
  private timer: NodeJS.Timeout | undefined;
  private published = new Set<string>();

  constructor(
    private readonly connection: lsp.Connection,
    settings: Settings,
  ) {
    const unsaved = (path: string): string | undefined => this.documentAt(path)?.getText();
    this.workspace = new Workspace(settings, unsaved);
    connection.onInitialize((params) => {
      this.workspace = new Workspace(settingsOf(settings, params), unsaved);
      return { capabilities: CAPABILITIES, serverInfo: { name: "tdsel" } };
    });
    this.documents.onDidChangeContent(() => this.changed("textChanged"));
    this.documents.onDidSave(() => this.changed("filesChanged"));
    this.documents.onDidClose(() => this.changed("filesChanged"));
    connection.onDidChangeWatchedFiles(() => this.changed("filesChanged"));
    this.answerRequests();
    this.documents.listen(connection);
  }

  private answerRequests(): void {
    const { connection } = this;
    connection.onHover((params) =>
      this.at(params, (project, file, offset) => {
        const value = hoverAt(project, file, offset);
        return value === undefined ? undefined : { contents: { kind: lsp.MarkupKind.Markdown, value } };
      }),
    );
    connection.onDefinition((params) =>
      this.at(params, ({ analysis }, file, offset) => {
        const included = analysis.includedAt(file, offset);
        const span = included ? { file: included, start: 0, end: 0 } : analysis.occurrenceAt(file, offset)?.definition;
        return span && locationOf(span);
      }),
    );
    connection.onReferences((params) =>
      this.at(params, ({ analysis }, file, offset) => {
        const occurrence = analysis.occurrenceAt(file, offset);
        const all = occurrence ? analysis.references(occurrence) : [];
        const wanted = all.filter(({ span, definition }) => params.context.includeDeclaration || span !== definition);
        return wanted.map(({ span }) => locationOf(span));
      }),
    );
    connection.onCompletion((params) =>
      this.at(params, ({ analysis }, file, offset) => {
        const typed = /\w*$/.exec(file.text.slice(Math.max(offset - 200, 0), offset))?.[0] ?? "";
        return completionList(analysis.completions(file, offset), typed);
      }),
    );
    connection.onDocumentSymbol(({ textDocument }) =>
      this.at({ textDocument, position: { line: 0, character: 0 } }, ({ analysis }, file) =>
        analysis.outline(file).map(symbolOf),
      ),
    );
    connection.onCodeAction(({ textDocument, range }) =>
      this.at({ textDocument, position: range.start }, quickFixesAt),
    );
    connection.onExecuteCommand((params) => this.fillHole(...(params.arguments as [string, HoleName])));
  }

  private async fillHole(path: string, hole: HoleName): Promise<void> {
    const project = this.workspace.projectOf(path);
    const edit = await editFilling(project, hole);
    // After typing, the place of the edit would be a guess.
    const isCurrent = this.workspace.projectOf(path) === project;
    if (edit && isCurrent) return void (await this.connection.workspace.applyEdit(edit));
    const message = edit
      ? "The description changed during the search."
      : `No pattern was found for '${hole.instruction}'.`;
    await this.connection.sendNotification(lsp.ShowMessageNotification.type, {
      type: lsp.MessageType.Warning,
      message,
    });
  }

  private at<T>(
    { textDocument, position }: lsp.TextDocumentPositionParams,
    answer: (project: Project, file: SourceFile, offset: number) => T | undefined,
  ): T | null {
    const path = pathOfUri(textDocument.uri);
    const project = this.workspace.projectOf(path);
    const file = project.source(path);
    return (file && answer(project, file, file.offsetOf(position.line + 1, position.character + 1))) ?? null;
  }

  private documentAt(path: string): TextDocument | undefined {
    return this.documents.all().find(({ uri }) => pathOfUri(uri) === path);
  }

  private changed(how: "textChanged" | "filesChanged"): void {
    this.workspace[how]();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      try {
        this.publish();
      } catch (error) {
        // A fault of ours must not take the editor's other features with it.
        this.connection.console.error(String((error as Error).stack));
      }
    }, PAUSE_MS);
  }

  private publish(): void {
    const open = this.documents.all().map(({ uri }) => pathOfUri(uri));
    const byPath = new Map(open.map((path) => [path, new Map<string, lsp.Diagnostic>()]));
    for (const project of new Set(open.map((path) => this.workspace.projectOf(path)))) {
      for (const diagnostic of project.diagnostics) {
        const own = diagnostic.span ?? { file: project.analysis.records.sources[0], start: 0, end: 0 };
        // An error in a class that is not on the screen is also shown where an open file uses the class.
        const notes = open.includes(pathOf(own)) ? [] : (diagnostic.notes ?? []);
        const use = notes.findLast(({ span }) => span && open.includes(pathOf(span)))?.span;
        for (const at of use ? [own, use] : [own]) {
          const inFile = byPath.get(pathOf(at)) ?? new Map<string, lsp.Diagnostic>();
          byPath.set(pathOf(at), inFile.set(`${at.start} ${diagnostic.message}`, diagnosticAt(at, diagnostic)));
        }
      }
    }
    const earlier = this.published;
    this.published = new Set();
    for (const [path, diagnostics] of byPath) {
      const document = this.documentAt(path);
      const uri = document?.uri ?? pathToFileURL(path).href;
      this.published.add(uri);
      void this.connection.sendDiagnostics({ uri, version: document?.version, diagnostics: [...diagnostics.values()] });
    }
    for (const uri of earlier)
      if (!this.published.has(uri)) void this.connection.sendDiagnostics({ uri, diagnostics: [] });
  }
}

export function serve(settings: Settings): void {
  const connection = lsp.createConnection(process.stdin, process.stdout);
  new Server(connection, settings);
  connection.listen();
}
