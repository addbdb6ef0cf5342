// Starts Cardwright's language server, and runs its commands on the open file.
//
// Opening a folder must run none of its code. So the program is named by a setting that a folder
// cannot change, and it starts in the user's home, since Windows looks for it where it starts.

const os = require("node:os");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const COMMANDS = require("./commands.json");

const SETTING = "cardwright.program";

/** @type {LanguageClient | undefined} */
let client;

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  for (const [name, words] of Object.entries(COMMANDS)) {
    context.subscriptions.push(vscode.commands.registerCommand(name, () => run(words)));
  }
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration(SETTING)) {
        await deactivate();
        await startServer();
      }
    }),
  );
  await startServer();
}

async function deactivate() {
  if (client?.isRunning()) {
    await client.stop();
  }
  client = undefined;
}

/** @returns {string} */
function program() {
  return vscode.workspace.getConfiguration().get(SETTING) || "cardwright";
}

async function startServer() {
  const server = { command: program(), args: ["lsp"], options: { cwd: os.homedir() } };
  const documentSelector = [
    { language: "cardwright", scheme: "file" },
    { language: "cardwright", scheme: "untitled" },
    { pattern: "**/*.{csv,tsv}", scheme: "file" },
  ];
  client = new LanguageClient("cardwright", "Cardwright", server, { documentSelector });
  try {
    await client.start();
  } catch {
    askForProgram();
  }
}

async function askForProgram() {
  const message = `"${program()}" could not be started. Install Cardwright, or say where it is.`;
  if (await vscode.window.showErrorMessage(message, "Open the setting")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", SETTING);
  }
}

/**
 * Runs a command in a terminal of its own. No shell reads the file's name.
 * @param {string[]} words
 */
async function run(words) {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.languageId !== "cardwright" || editor.document.uri.scheme !== "file") {
    vscode.window.showInformationMessage("Open a saved .rules file first.");
    return;
  }
  await vscode.workspace.saveAll(false);
  const title = words[0] === "play" ? scenarioAtCursor(editor) : undefined;
  const all = [...words, ...(title ? [`--scenario=${title}`] : []), editor.document.uri.fsPath];
  const execution = new vscode.ProcessExecution(program(), all, { cwd: os.homedir() });
  const name = words.join(" ");
  const kind = { type: "process", name };
  const task = new vscode.Task(kind, vscode.TaskScope.Workspace, name, "Cardwright", execution, []);
  task.presentationOptions = { focus: words[0] === "play", clear: true };
  await vscode.tasks.executeTask(task);
}

/**
 * @param {vscode.TextEditor} editor
 * @returns {string | undefined}
 */
function scenarioAtCursor({ document, selection }) {
  for (let line = selection.active.line; line >= 0; line--) {
    const heading = /^scenario\s+["“„](.*)["“”]/.exec(document.lineAt(line).text);
    if (heading) {
      return heading[1].replace(/\\(.)/g, "$1");
    }
  }
  return undefined;
}

module.exports = { activate, deactivate };
