"""Live rules: when a game's files are saved, its moves so far are played again under the new ones.

Chance comes out as it was recorded. The game as it stood is written to a save of its own first,
and if that cannot be done, the rules do not change.
"""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path, PurePath

from attrs import frozen
from platformdirs import user_state_path

from cardwright.diagnostics import RulebookError
from cardwright.engine import view
from cardwright.engine.observation import REFEREE, Viewer
from cardwright.engine.observer import table_of
from cardwright.engine.signals import IllegalMove
from cardwright.engine.state import State
from cardwright.game import Build, Game, sources_of
from cardwright.project.bundled import PREFIX
from cardwright.project.loader import DiskLoader, Sources
from cardwright.project.watching import StampingFileSystem, Watch
from cardwright.session.saves import SaveError, disk
from cardwright.session.saves.format import Save, Step
from cardwright.session.saves.record import Record, described, forcing
from cardwright.session.seats import HUMAN
from cardwright.text import printable, shell_command


@frozen
class Stop:
    """The step that the new rules do not take."""

    step: Step
    reason: str
    #: Those who see all that the step's seat does, so that its move and the reason are no secret.
    may_know: frozenset[Viewer]


@frozen
class Reload:
    #: The game under the new rules. None if it goes on as it was.
    record: Record | None
    #: For whoever edits the files: their mistakes, or where the game before the change is kept.
    for_author: str
    stop: Stop | None = None

    def told(self, viewer: Viewer) -> str:
        """What has happened, as far as this viewer may know."""
        if self.record is None:
            return "The rules were saved, but the game goes on as it was."
        if self.stop is None:
            moves = ", and the moves so far still hold" if self.record.steps[1:] else ""
            return f"The rules have changed{moves}."
        stop, start = self.stop, "The rules have changed, and play stops before"
        if viewer in stop.may_know:
            return f'{start} "{printable(described(stop.step))}". {stop.reason}'
        seat = f"seat {stop.step.seat}"
        return (
            f"{start} a move of {seat} that they no longer allow. The reason could give its "
            "cards away, so only a practice game shows it."
        )


class LiveRules:
    """Follows the files of one game that is being played."""

    def __init__(self, game: Game) -> None:
        """The game must have been loaded from its files, and not from a save."""
        on_disk = sources_of(game)[0]
        paths = {name: _path_of(on_disk, name) for name in on_disk.folders}
        self._game = str(paths[on_disk.game])
        self._variants = [str(paths[name]) for name in on_disk.variants]
        self._watch = Watch(paths.values)
        self._texts: Sequence[str] | None = [*on_disk.files.values()]
        #: How to resume the game as it stood before the latest change. Empty until there is one.
        self.way_back = ""
        #: After a stop: all the steps that there were, and those that were left.
        self._cut: tuple[Sequence[Step], Sequence[Step]] | None = None

    def were_saved(self) -> bool:
        """Cheap. Ask every `watching.POLL_SECONDS`, and `reload` when it says yes."""
        return self._watch.were_saved()

    def reload(self, save: Save) -> Reload | None:
        """Raises nothing. None if the files say what they said."""
        files = StampingFileSystem()
        loader = DiskLoader(self._game, self._variants, files)
        texts, self._texts = self._texts, None
        try:
            build = Build.TRACED if save.practice else Build.FAST
            game = Game(loader, save.players, save.options, build)
            if (new_texts := [*loader.sources.files.values()]) == texts:
                self._texts = texts
                return None
            steps = self._steps_to_replay(save)
            record, stop = _replayed(game, save, steps)
            kept = _keep(save, game.name)
        except (RulebookError, SaveError) as error:
            return Reload(None, str(error))
        finally:
            self._watch = Watch(files.stamps.keys, files.stamps)
        self._texts, self._cut = new_texts, (steps, (*record.steps,)) if stop else None
        resume = printable(shell_command("cardwright", "resume", str(kept)))
        self.way_back = f"The game before the change: {resume}"
        lines = [*map(str, game.warnings), self.way_back]
        if stop:
            lines.append("To get the later moves back, undo the change before you play on.")
        return Reload(record, "\n".join(lines), stop)

    def _steps_to_replay(self, save: Save) -> Sequence[Step]:
        """The moves that a change cut off get another try, until a person has played on."""
        if self._cut:
            whole, left = self._cut
            since = save.steps[len(left) :]
            by_bots = all(save.seats[step.seat - 1] != HUMAN for step in since)
            if save.steps[: len(left)] == left and by_bots:
                return whole
        return save.steps


def _path_of(sources: Sources, name: str) -> Path:
    """A user's file keeps the name that it has in messages and saves."""
    return sources.folders[name][0] / PurePath(name).name if name.startswith(PREFIX) else Path(name)


def _replayed(game: Game, save: Save, steps: Sequence[Step]) -> tuple[Record, Stop | None]:
    """Raises RulebookError if the set-up fails."""
    # A change may bring a shuffle forward or put it off, so any step may use any outcome.
    outcomes = [outcome for step in steps for outcome in step.chance]
    record, chance = Record(game, save.seed, save.scenario, outcomes), forcing(outcomes)
    for step in steps[1:]:
        assert step.deed is not None
        state = record.state
        if state.result:
            reason = "The game is now over by then."
        elif isinstance(step.deed, str) and state.seat != step.seat:
            reason = f"It is now seat {state.seat} that decides there."
        else:
            try:
                record.add(step.deed, chance)
                continue
            except IllegalMove as refusal:
                reason = str(refusal)
            except RulebookError as error:
                record.failed, reason = None, f"A rule fails:\n{error}"
        viewers = range(REFEREE, game.players + 1)
        may_know = (v for v in viewers if save.practice or _sees_as_much(state, v, step.seat))
        return record, Stop(step, reason, frozenset(may_know))
    return record, None


def _sees_as_much(state: State, viewer: Viewer, seat: int) -> bool:
    if viewer in (seat, REFEREE):
        return True
    ours, theirs = table_of(state, viewer), table_of(state, seat)
    return all(part(ours) == part(theirs) for part in (view.zones, view.variables))


def _keep(save: Save, game: str) -> Path:
    """Apart from the games that are saved unasked, so that `resume` alone takes the live one."""
    folder = user_state_path("cardwright") / "before-changes"
    stem = "-".join([re.sub(r"\W+", "_", game.lower())[:40], time.strftime("%Y%m%d-%H%M%S")])
    path = next(p for n in count(1) if not (p := folder / f"{stem}-{n}.json").exists())
    # If the folder cannot be made, the write says why.
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    disk.write(save, path)
    return path
