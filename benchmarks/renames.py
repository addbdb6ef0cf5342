"""Renames the names of the bundled games one at a time, each in a copy of its game.

Each rename must be refused for a good reason, or leave the game free of mistakes and playing the
same, given the chance that its snapshots record. Hover and definition are tried on every mention.

    python -m benchmarks.renames [NAMES FOR EACH KIND AND GAME] [GAME]...
"""

import random
import shutil
import sys
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from cardwright.check.symbols import SymbolKind
from cardwright.frontends.lsp import navigation
from cardwright.frontends.lsp.hover import hover
from cardwright.frontends.lsp.mentions import Mention
from cardwright.frontends.lsp.names import mentions_in
from cardwright.frontends.lsp.rename import Refused, rename
from cardwright.frontends.lsp.workspace import Workspace, real
from cardwright.project.bundled import RULEBOOKS, bundled_games
from harness.renames import endings

#: A rename that is refused for any other reason has missed a use.
GOOD_REASONS = ("The library needs", "belongs to the library", "Cardwright looks for")


def declarations(workspace: Workspace, folder: Path) -> dict[SymbolKind, list[Mention]]:
    found = defaultdict(list)
    for path in sorted(folder.rglob("*.rules")):
        for mention in mentions_in(workspace, path):
            place = mention.place
            position = workspace.document(path).position(place.line, place.column)
            assert hover(workspace, path, position), place
            assert navigation.definition(workspace, *place[:3]), place
            if mention.is_declaration:
                found[mention.symbol.kind].append(mention)
    return found


def outcome(workspace: Workspace, folder: Path, mention: Mention, before: list[object]) -> str:
    name = mention.symbol.name
    new = f"{name} II" if mention.symbol.kind is SymbolKind.CARD else f"{name}_two"
    try:
        renaming = rename(workspace, *mention.place[:3], new)
    except Refused as reason:
        return "refused" if any(good in str(reason) for good in GOOD_REASONS) else str(reason)
    old = {path: path.read_bytes() for path in renaming.changes}
    texts = {path: workspace.document(path).edited(x) for path, x in renaming.changes.items()}
    try:
        for path, text in texts.items():
            path.write_bytes(text.encode())
        return "the same" if [*endings(folder)] == before else f"differs. {renaming.warnings}"
    except Exception as error:
        return f"fails: {error}\n{renaming.warnings}"
    finally:
        for path, data in old.items():
            path.write_bytes(data)


def main(most: int, games: list[str]) -> int:
    rng, totals = random.Random(1), Counter[str]()
    for game in games or bundled_games():
        with TemporaryDirectory() as scratch:
            folder = real(shutil.copytree(RULEBOOKS / game, Path(scratch, game)))
            workspace = Workspace(folders=(folder,))
            found = declarations(workspace, folder)
            before: list[object] = [*endings(folder)] if most else []
            for mention in (x for xs in found.values() for x in rng.sample(xs, min(most, len(xs)))):
                result = outcome(workspace, folder, mention, before)
                if result not in ("the same", "refused"):
                    print(f"{game}: {mention.symbol.name}: {result}", flush=True)
                    result = "wrong"
                totals[result] += 1
        print(game, dict(totals), flush=True)
    return totals["wrong"]


if __name__ == "__main__":
    sys.exit(bool(main(int(sys.argv[1]) if sys.argv[1:] else 2, sys.argv[2:])))
