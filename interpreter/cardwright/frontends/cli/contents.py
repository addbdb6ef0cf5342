"""The list of commands, and the top-level help that is made from it."""

#: The exit status after Ctrl-C, as shells have it.
INTERRUPTED = 130

#: Each command: the module in `cli` that has it as `NAME_command`, and its line in the help.
COMMANDS = {
    "list": ("listing", "Show the bundled games and their variants."),
    "play": ("play", "Play a game."),
    "serve": ("serve", "Play in a browser, with friends."),
    "resume": ("resume", "Go on with a saved game."),
    "replay": ("replay", "Show a saved game again."),
    "new": ("new", "Start a game or a variant of your own."),
    "check": ("check", "Find the mistakes in a rulebook."),
    "fmt": ("fmt", "Lay rule files out."),
    "lsp": ("lsp", "The language server, for editors."),
    "rules": ("rules", "Print a game's manual, or its cards."),
    "cards": ("cards", "Make cards to print, or a Tabletop Simulator deck."),
    "test": ("test", "Run scenarios and snapshots."),
    "diff": ("diff", "Show how play changes between two rulebooks."),
    "simulate": ("simulate", "Play many games, and report on their balance."),
    "profile": ("profile", "Show which lines of a rulebook take the time."),
}

HELP = """Usage: cardwright COMMAND [ARGS]...

  Write a whole card game as text; play it, test it and balance it.

Commands:
{}

Options:
  --version   Show the version.
  -h, --help  Show this page. After a command, show that command's.
""".format("\n".join(f"  {name:10}{summary}" for name, (_, summary) in COMMANDS.items()))
