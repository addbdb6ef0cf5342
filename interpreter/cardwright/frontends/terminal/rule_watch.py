"""`play --watch`: the game goes on under its rules as they are saved."""

from cardwright.engine.observation import ONLOOKER
from cardwright.frontends.terminal.display import Display
from cardwright.present.styled_text import STRONG, paragraph, styled
from cardwright.session.live_rules import LiveRules
from cardwright.session.session import Session


class RuleWatch:
    def __init__(self, session: Session) -> None:
        #: The game under the latest rules that took it.
        self.session = session
        self._live = LiveRules(session.game)

    @property
    def way_back(self) -> str:
        """How to resume the game as it was before the latest change. Empty if there was none."""
        return self._live.way_back

    def were_saved(self) -> bool:
        return self._live.were_saved()

    def reload(self, display: Display) -> None:
        old = self.session
        if not (reload := self._live.reload(old.saved())):
            return
        if reload.record:
            self.session = Session(reload.record, old.seats, old.practice)
            display.go_on_with(self.session)
        # If the keyboard is to change hands, the next person will read this too.
        stays = display.viewer in (self.session.deciding, self.session.shared_viewer)
        first, *more = reload.told(display.viewer if stays else ONLOOKER).splitlines()
        rest = map(styled, (*more, *reload.for_author.splitlines()))
        display.console.tell([*paragraph(first, display.width, STRONG), *rest])
