"""Damaging the bundled rulebooks at random, as a slip of the hand would, and trying the result."""

import random
import re
from functools import cache

from attrs import evolve

import cardwright
from cardwright.game import from_sources, sources_of
from cardwright.project.bundled import bundled_games, bundled_variants
from harness.games import bundled

_WORD = re.compile(r"\w+|\S")
_MOVES = 40


@cache
def rulebooks():
    """Every bundled game, alone and with each of its variants."""
    return [(game, each) for game in bundled_games() for each in (None, *bundled_variants(game))]


def _sound(game, variant):
    return sources_of(bundled(game, variants=[variant] if variant else []))[0]


def _drop(rng, word, words):
    return ""


def _misspell(rng, word, words):
    at = rng.randrange(len(word))
    swapped = word[:at] + word[at : at + 2][::-1] + word[at + 2 :]
    return rng.choice([swapped, word[:at] + word[at + 1 :], word.swapcase(), word + word[-1]])


def _substitute(rng, word, words):
    """Another word of the file. Most such lines still parse, and so try the later stages."""
    return rng.choice([each for each in words if each.isdigit() == word.isdigit()])


def _damage(rng, text):
    lines = text.split("\n")
    code = [n for n, line in enumerate(lines) if line.strip()[:1] not in '#"|']
    at = rng.choice(code if rng.random() < 0.9 else [n for n, x in enumerate(lines) if x.strip()])
    line, found = lines[at], list(_WORD.finditer(lines[at]))
    one, other = sorted((rng.choice(found), rng.choice(found)), key=re.Match.start)
    match rng.choice(["word"] * 6 + ["swap", "swap", "move", "move", "indent", "lose"]):
        case "word":
            words = ["0", "me", *re.findall(r"\w+", " ".join(lines[max(at - 8, 0) : at + 8]))]
            word = rng.choice(found)
            change = rng.choice([_drop, _misspell, _substitute, _substitute])
            lines[at] = line[: word.start()] + change(rng, word[0], words) + line[word.end() :]
        case "swap" if one is not other:
            between = line[one.end() : other.start()]
            lines[at] = line[: one.start()] + other[0] + between + one[0] + line[other.end() :]
        case "move":
            lines.insert(rng.choice([rng.choice(code), at + rng.randint(-3, 3)]), lines.pop(at))
        case "indent":
            lines[at] = rng.choice([line.removeprefix("    "), f"    {line}", f" {line}"])
        case _:
            del lines[at]
    return "\n".join(lines)


def damaged(seed):
    """The sources of a game with one to three slips in one of its rule files, and that file."""
    rng = random.Random(seed)
    sources = _sound(*rng.choice(rulebooks()))
    name = rng.choice([*sources.variants * 6, *[sources.game] * 4, rng.choice([*sources.files])])
    text = sources.files[name]
    for _ in range(rng.choice([1, 1, 1, 1, 2, 3])):
        text = _damage(rng, text) if text.strip() else text
    return evolve(sources, files=sources.files | {name: text}), name


def outcome(seed):
    """`plays`, `fails in play` or `refused`, and the errors. Anything else is raised."""
    sources, _ = damaged(seed)
    stage, rng = "refused", random.Random(seed)
    try:
        game = from_sources(sources, None, {})
        stage = "fails in play"
        state = game.start(seed)
        for _ in range(_MOVES):
            if state.result is not None:
                break
            state.play(str(rng.choice(state.moves())))
        state.view(1)
    except cardwright.RulebookError as error:
        errors = [each for each in error.diagnostics if each.severity == "error"]
        assert errors and re.match(r"\S+:\d+:\d+: ", str(error))
        for span in (each.span for each in errors):
            assert span.source.name in sources.files
            assert 1 <= span.line <= len(span.source.lines)
            assert 1 <= span.column <= len(span.line_text) + 1
        return stage, errors
    return "plays", []
