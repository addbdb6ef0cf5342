"""A save as data, and as the versioned JSON that docs/saves.md describes."""

import json
from hashlib import sha256
from typing import Any

from attrs import asdict, evolve, frozen
from attrs.filters import exclude

from cardwright.engine.observation import Outcome
from cardwright.project.loader import Sources
from cardwright.text import printable

FORMAT = "cardwright save"
VERSION = 2
MOST_BYTES = 64_000_000


class SaveError(Exception):
    """A save cannot be read, replayed or written. The text names the file and the cause."""


class Unusable(Exception):
    """What is wrong with a save, for the caller that knows the file's name."""

    def placed(self, name: object) -> SaveError:
        first, *more = f"{printable(str(name))}: error: {self}".split("\n")
        return SaveError("\n".join(map(printable, (first, *more))))


@frozen
class Gift:
    """A card moved in practice, from outside the rules."""

    card: str
    source: str
    target: str


@frozen
class Step:
    """The set-up, a move or a gift, with the chance that it met and where it led."""

    seat: int
    deed: str | Gift | None
    chance: tuple[Outcome, ...]
    digest: str


@frozen
class Save:
    rules: Sources
    players: int
    options: dict[str, Any]
    seed: int
    scenario: str | None
    steps: tuple[Step, ...]
    #: The move after the last step, if a rule failed in it.
    failed: str | None = None
    #: Who sat where, as `--seats` names them. Empty when a program made the save.
    seats: tuple[str, ...] = ()
    practice: bool = False
    #: How many of the first steps were saved in version 1, and so replay as they were played then.
    released_steps: int = 0


def fingerprint(data: object) -> str:
    """The same for the same JSON value, however it is laid out."""
    return sha256(_canonical(data).encode()).hexdigest()


def _canonical(data: object) -> str:
    return json.dumps(data, sort_keys=True, separators=(",", ":"))


class Encoder:
    """Encodes one game again and again as it grows, and works only on the steps that are new.

    A save is in ASCII, which survives any editor's idea of an encoding, with a line for each step.
    Its checksum takes the keys in sorted order, where only `version` follows `steps`. So the hash
    of all up to the last step can be kept, and carried on from there.
    """

    def __init__(self) -> None:
        self._done: _Encoded | None = None

    def encode(self, save: Save) -> bytes:
        done, setting = self._done, evolve(save, steps=())
        if not done or done.setting != setting or done.steps != save.steps[: len(done.steps)]:
            done = _without_steps(setting)
        new = [*map(step_data, save.steps[len(done.steps) :])]
        lines, hashed = [done.opening], done.hashed.copy()
        for number, data in enumerate(new, len(done.steps)):
            comma = "," if number else ""
            lines.append(f"{comma}\n    {json.dumps(data)}".encode())
            hashed.update(f"{comma}{_canonical(data)}".encode())
        # One assignment, so that Ctrl-C cannot leave the parts out of step with each other.
        self._done = done = evolve(done, steps=save.steps, opening=b"".join(lines), hashed=hashed)
        whole = hashed.copy()
        whole.update(f'],"version":{VERSION}}}'.encode())
        checksum = f'  "checksum": "{whole.hexdigest()}"\n}}\n'
        return b"".join((done.opening, done.closing, checksum.encode()))


@frozen
class _Encoded:
    #: The save without its steps.
    setting: Save
    steps: tuple[Step, ...]
    #: The file's text up to the end of the last step, and from there to the checksum.
    opening: bytes
    closing: bytes
    #: The running SHA-256, up to the end of the last step.
    hashed: Any


def _without_steps(setting: Save) -> _Encoded:
    before = {
        "format": FORMAT,
        "version": VERSION,
        "players": setting.players,
        "options": json.loads(json.dumps(setting.options, default=str)),
        "seed": setting.seed,
        "seats": setting.seats,
        "practice": setting.practice,
        "scenario": setting.scenario,
        "released_steps": setting.released_steps,
    }
    after = {"failed": setting.failed, "rules": asdict(setting.rules, filter=exclude("folders"))}
    early = {key: value for key, value in (before | after).items() if key != "version"}
    assert max(early) < "steps", "the checksum must be carried on with any key that sorts later"
    hashed = sha256(f'{_canonical(early).removesuffix("}")},"steps":['.encode())
    opening, closing = f'{{\n{_lines(before)}  "steps": [', f"\n  ],\n{_lines(after)}"
    return _Encoded(setting, (), opening.encode(), closing.encode(), hashed)


def _lines(data: dict[str, Any]) -> str:
    return "".join(f'  "{key}": {json.dumps(value)},\n' for key, value in data.items())


def step_data(step: Step) -> dict[str, Any]:
    data: dict[str, Any] = {}
    if isinstance(step.deed, Gift):
        gift = step.deed
        data = {"seat": step.seat, "give": gift.card, "from": gift.source, "to": gift.target}
    elif step.deed is not None:
        data = {"seat": step.seat, "move": step.deed}
    if step.chance:
        data["chance"] = [asdict(outcome) for outcome in step.chance]
    return data | {"digest": step.digest}


def claims_to_be_save(content: bytes) -> bool:
    """Also when it is damaged, or in UTF-16."""
    letters = content.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
    return letters.startswith(b"{") and f'"{FORMAT}"'.encode() in letters


def decode(content: bytes) -> Save:
    if len(content) > MOST_BYTES:
        raise Unusable(f"a save can be at most {MOST_BYTES:,} bytes long")
    if not content.strip():
        raise Unusable("this file is empty")
    try:
        data = json.loads(content)
        if not isinstance(data, dict) or not (
            data.get("format") == FORMAT or data.keys() >= {"steps", "rules", "checksum"}
        ):
            raise Unusable("this file is not a saved game")
        if (version := _field(data, "version", int)) > VERSION:
            raise Unusable(
                f"this save is of version {version}, and this Cardwright reads up to {VERSION}: "
                "upgrade it"
            )
        intact = data.pop("checksum", None) == fingerprint(data)
    except (ValueError, RecursionError) as error:
        if not claims_to_be_save(content):
            raise Unusable("this file is not a saved game") from None
        line = f" (at line {error.lineno})" if isinstance(error, json.JSONDecodeError) else ""
        raise Unusable(f"this save is cut short or damaged{line}") from None
    if not intact or version < 1 or data.get("format") != FORMAT:
        raise Unusable("this save has been edited or damaged: its checksum does not match")
    return _save(data, version)


def _save(data: dict[str, Any], version: int) -> Save:
    """Anyone can work out a checksum, so nothing is taken on trust."""
    rules = _field(data, "rules", dict)
    links = _field(rules, "links", dict, dict)
    sources = Sources(
        _field(rules, "game", str),
        _field(rules, "variants", list, str),
        _field(rules, "files", dict, str),
        {name: _field(links, name, dict, str) for name in links},
        version == 1 or _field(rules, "as_released", bool),
    )
    steps = _field(data, "steps", list, dict)
    if not steps:
        raise Unusable("this save is damaged: it has no steps")
    return Save(
        sources,
        _field(data, "players", int),
        _field(data, "options", dict),
        _field(data, "seed", int),
        _field(data, "scenario", str, optional=True),
        tuple(step_from(step, number) for number, step in enumerate(steps)),
        _field(data, "failed", str, optional=True),
        tuple(_field(data, "seats", list, str)),
        _field(data, "practice", bool),
        len(steps)
        if version == 1
        else min(max(_field(data, "released_steps", int), 0), len(steps)),
    )


def step_from(data: dict[str, Any], number: int) -> Step:
    deed: str | Gift | None = None
    if number and "give" in data:
        deed = Gift(*(_field(data, key, str) for key in ("give", "from", "to")))
    elif number:
        deed = _field(data, "move", str)
    chance = tuple(
        Outcome(
            _field(outcome, "rule", str),
            _field(outcome, "occurrence", int),
            _field(outcome, "kind", str),
            tuple(_field(outcome, "result", list, str)),
        )
        for outcome in _field(data, "chance", list, dict, optional=True) or ()
    )
    return Step(number and _field(data, "seat", int), deed, chance, _field(data, "digest", str))


def _field(
    data: dict[str, Any], key: str, kind: type, each: type | None = None, optional: bool = False
) -> Any:
    value = data.get(key)
    if value is None and optional:
        return None
    items = value.values() if isinstance(value, dict) else value
    if type(value) is not kind or (each and any(type(item) is not each for item in items or ())):
        raise Unusable(f'this save is damaged: "{key[:60]}" is missing, or of the wrong kind')
    return value
