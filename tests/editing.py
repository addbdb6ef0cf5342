"""An editor for the tests of the language server, and a small game to edit."""

import asyncio
import re
from pathlib import Path

from lsprotocol import types as lsp
from pygls.uris import to_fs_path

#: In a text given to `at` or `offers`, this marks the cursor.
CURSOR = "‸"

FILES = {
    "market.rules": '''game Market
    players 2

use drawing, perks

enum Colour: Red, Blue
type Gem: worth, colour: Colour, pairs_with: list of name
type Tool

option hand_size = 2
zone deck: hidden pile
zone hand per player: secret
zone stall: open
    """What has been *sold*."""
variable coins per player = 0

cards Gem in deck from "gems.csv"

card "Loupe": Tool in deck
    """Look closely."""
    effect polish
        add 1 to me.coins

effect mix()
    shuffle deck

setup
    mix()
    deal(hand_size)

play
    for player in seats
        turn of player
            act

action sell
    """Trade a gem."""
    choose gem from me.hand where it is Gem
    require gem is not "Fire Opal" else "💎 é {gem} is too dear."
    if gem.colour is Red
        add price(gem, bonus: 1) to me.coins
    move gem to stall
    run gem.polish

action rest
    stop

define price(thing, bonus = 0) = thing.worth + bonus
define score(player) = player.coins
''',
    "gems.csv": """Name,Worth,Colour,Pairs with,Copies
Ruby,2,red,"Opal, Fire Opal",4
Opal,1,Blue,,4
Fire Opal,9,Red,,1
""",
    "perks.rules": """library perks

after sell(gem) if gem.worth > 5
    move top(deck) to stall
""",
    "variants/rich.rules": """variant rich of market

change card "Ruby": worth 7
change cards Gem
    | name | worth |
    | opal | 3     |
replace define price(thing, bonus = 0) = 2 * thing.worth + bonus
""",
    "scenarios/selling.rules": """scenarios of market

scenario "A Ruby is sold"
    given hand[1]: "Ruby", "Opal", "Fire Opal"
    refuse sell Fire Opal because "Fire Opal is too dear"
    expect moves: "sell Ruby", "sell Opal", "rest"
    play sell ruby
    expect coins[1] is 3

scenario "With riches"
    variants rich
    autoplay
""",
}


def units(text):
    return len(text.encode("utf-16-le")) // 2


def applied(text, edits):
    """As an editor applies them, by its own count of lines and UTF-16 units."""
    lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|$)", text)

    def offset(position):
        before = lines[position.line].encode("utf-16-le")[: 2 * position.character]
        return sum(map(len, lines[: position.line])) + len(before.decode("utf-16-le"))

    spans = [(offset(edit.range.start), offset(edit.range.end), edit.new_text) for edit in edits]
    for start, end, new in sorted(spans, reverse=True):
        text = text[:start] + new + text[end:]
    return text


class Editor:
    def __init__(self, client, folder):
        self.client, self.folder, self.open, self.version = client, folder, {}, 0

    def uri(self, name):
        return name if name.startswith("untitled:") else (self.folder / name).as_uri()

    def name_of(self, uri):
        path = Path(to_fs_path(uri))
        return (
            path.relative_to(self.folder).as_posix() if self.folder in path.parents else path.name
        )

    def text(self, name):
        return self.open[name] if name in self.open else (self.folder / name).read_bytes().decode()

    def type(self, name, text):
        uri, self.version = self.uri(name), self.version + 1
        self.client.diagnostics.pop(uri, None)
        if name in self.open:
            document = lsp.VersionedTextDocumentIdentifier(self.version, uri)
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(
                lsp.DidChangeTextDocumentParams(document, [change])
            )
        else:
            document = lsp.TextDocumentItem(uri, "cardwright", self.version, text)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(document))
        self.open[name] = text

    def replace(self, name, old, new):
        assert old in self.text(name)
        self.type(name, self.text(name).replace(old, new, 1))

    def close(self, name):
        del self.open[name]
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(self.document(name)))

    def document(self, name):
        return lsp.TextDocumentIdentifier(self.uri(name))

    def at(self, name, marked):
        """The document, and the position of the cursor in the first such text."""
        text = self.text(name)
        before = text[: text.index(marked.replace(CURSOR, "")) + marked.index(CURSOR)]
        position = lsp.Position(before.count("\n"), units(before.rpartition("\n")[2]))
        return {"text_document": self.document(name), "position": position}

    def covered(self, name, span):
        """The text in a range."""
        marked = applied(self.text(name), [lsp.TextEdit(span, "\0")])
        before, after = marked.split("\0")
        return self.text(name)[len(before) : len(self.text(name)) - len(after)]

    async def mistakes(self, name, are_due=lambda found: True):
        """Waits for the first diagnostics of that file that are due."""
        async with asyncio.timeout(60):
            while (found := self.client.diagnostics.get(self.uri(name))) is None or not are_due(
                found
            ):
                await asyncio.sleep(0.005)
        return [*found]

    async def hover(self, name, marked):
        found = await self.client.text_document_hover_async(
            lsp.HoverParams(**self.at(name, marked))
        )
        return found and found.contents.value

    async def outline(self, name):
        params = lsp.DocumentSymbolParams(self.document(name))
        return await self.client.text_document_document_symbol_async(params)

    async def colours(self, name):
        """Each token's text and type."""
        params = lsp.SemanticTokensParams(self.document(name))
        data = (await self.client.text_document_semantic_tokens_full_async(params)).data
        lines, line, column, found = self.text(name).split("\n"), 0, 0, []
        for at in range(0, len(data), 5):
            down, across, length, kind, _ = data[at : at + 5]
            line, column = line + down, across + (0 if down else column)
            text = lines[line].encode("utf-16-le")[2 * column : 2 * (column + length)]
            found.append((text.decode("utf-16-le"), self.client.legend.token_types[kind]))
        return found

    async def completions(self, name, marked):
        params = lsp.CompletionParams(**self.at(name, marked))
        return (await self.client.text_document_completion_async(params)).items

    def apply(self, edit):
        """Applies a workspace edit and saves it."""
        for uri, edits in edit.changes.items():
            name = self.name_of(uri)
            text = applied(self.text(name), edits)
            (self.folder / name).write_bytes(text.encode())
            if name in self.open:
                self.type(name, text)
