"""Who is at the keyboard, and so whose hand and Order may be shown."""

from textual.screen import Screen

from fleetforge.systems.firestorm15.engine.state import State
from fleetforge.systems.firestorm15.play.match import Match
from fleetforge.tui.common.dialogs import Message
from fleetforge.tui.firestorm15.game.dialogs import HandOver
from fleetforge.tui.firestorm15.game.reports import briefing


class Privacy:
    def __init__(self, screen: Screen[None], match: Match) -> None:
        self._screen, self.match = screen, match
        self._viewer: int | None = None  # Nobody, while both may be looking on.
        self._briefed: set[int] = set()

    async def turn_to(self, side: int) -> None:
        """Before a side is asked anything. The first time that it has an Order, it is told."""
        match = self.match
        if side != self._viewer and len(match.people) > 1 and match.has_secrets:
            self._viewer = None
            await self._screen.app.push_screen_wait(HandOver(match.game.state, side))
        self._viewer = side if match.has_secrets else None
        if side not in self._briefed and match.game.view(side).order is not None:
            self._briefed.add(side)
            self.brief(match.game.state)

    def brief(self, state: State) -> None:
        match = self.match
        side = match.people[0] if len(match.people) == 1 else self._viewer
        view = match.game.view(side) if side is not None and side in match.people else None
        text = briefing(state, view, match.lists)
        self._screen.app.push_screen(Message("The game", text, wide=True))
