"""The files that `cardwright new` starts with: which they are, where they go, and what they say."""

from collections import Counter
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from string import Template

from attrs import frozen

from cardwright.engine.values import Kind, Type
from cardwright.game import Game, components_of, sources_of
from cardwright.syntax import nodes as n
from cardwright.syntax.scenario_builder import quoted
from cardwright.syntax.tables import column_key
from cardwright.text import printable
from cardwright.tools.manual.document import title_of


@frozen
class Starter:
    rules: Path
    scenarios: Path
    texts: tuple[str, str]
    #: What to name after `cardwright play`.
    arguments: tuple[str, ...]


def game_starter(folder: Path, name: str, title: str) -> Starter:
    home, title = folder / name, title_of(title)
    texts = (
        _filled("game", title=title if title.isidentifier() else quoted(title)),
        _filled("game_scenarios", name=name),
    )
    return Starter(home / f"{name}.rules", _scenarios(home, name), texts, (str(home),))


def variant_starter(folder: Path, name: str, game: Game) -> Starter:
    """A variant of a user's own game goes in that game's `variants`, where it is found by name."""
    path = Path(sources_of(game)[0].game)
    if is_bundled(game):
        home, rules = folder, folder / f"{name}.rules"
    else:
        home = path.parent
        rules = home / "variants" / f"{name}.rules"
    base, subject = path.stem, name
    arguments: tuple[str, ...] = (str(rules),)
    if not base.isidentifier() or base != column_key(base):
        # No variant can find such a file by itself, so the game is named beside it.
        base, arguments = quoted(game.name), (str(path), "--variant", name)
        subject = f"{quoted(f'../{path.name}')}\n    variants {name}"
    examples = "".join(f"\n# {printable(line)}" for line in _examples(game))
    examples = (
        examples and f"\n# To try an example, delete the # and the space after it.\n{examples}"
    )
    texts = (
        _filled("variant", name=name, game=base, examples=examples),
        _filled("variant_scenarios", subject=subject),
    )
    return Starter(rules, _scenarios(home, name), texts, arguments)


def is_bundled(game: Game) -> bool:
    """A bundled file goes by a name that is no path on this disk."""
    name = sources_of(game)[0].game
    return name.startswith("cardwright/rulebooks/") and not Path(name).exists()


def _scenarios(home: Path, name: str) -> Path:
    return home / "scenarios" / f"{name}.rules"


def _filled(template: str, **values: str) -> str:
    text = files(__package__).joinpath("templates", f"{template}.txt").read_text(encoding="utf-8")
    return Template(text).substitute(values).rstrip() + "\n"


def _examples(game: Game) -> Iterator[str]:
    """A new card, a changed one and a changed option. Games count on the library's cards."""
    components = components_of(game)
    layout = components.layout
    plain = [
        (card, face)
        for card, face in zip(components.book.all(n.Card), layout.faces[1:], strict=True)
        if face.cards and card.zone and not card.members and not card.span.source.library
    ]

    def literal(kind: Type, value: object) -> str:
        if kind.depth and isinstance(value, tuple):
            return f"[{', '.join(literal(kind.item, item) for item in value)}]"
        shown = layout.show(kind, value)
        return (
            quoted(shown) if kind.kind == Kind.TEXT or (kind.kind == Kind.NAME and value) else shown
        )

    if plain:
        kinds = Counter(face.kind for _, face in plain)
        card, face = max(plain, key=lambda each: kinds[each[1].kind])
        assert card.zone
        values = [f"{key} {literal(layout.fields[key], v)}" for key, v in face.values.items()]
        yield ", ".join([f'card "My Card": {face.kind} in {card.zone.text}', *values])
        yield f"change card {quoted(face.name)}: {len(face.cards) + 1} copies"
    for option in components.book.all(n.Option):
        value = components.options[option.name.text]
        if value.type == Type(Kind.NUMBER) and not option.span.source.library:
            yield f"change option {option.name.text} = {value.value + 1}"
            break
