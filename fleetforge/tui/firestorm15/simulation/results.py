"""A simulation's results, drawn for a terminal."""

from collections.abc import Iterator

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from fleetforge.files.text import printable
from fleetforge.files.words import counted
from fleetforge.systems.firestorm15.engine.core.victory import Margin
from fleetforge.systems.firestorm15.engine.initial_state import LETTERS
from fleetforge.systems.firestorm15.engine.settings import Settings
from fleetforge.systems.firestorm15.play.simulation.gauntlet import Gauntlet
from fleetforge.systems.firestorm15.play.simulation.report import CAVEAT
from fleetforge.systems.firestorm15.play.simulation.running import Simulation
from fleetforge.systems.firestorm15.play.simulation.tally import CONFIDENCE, Tally
from fleetforge.systems.firestorm15.play.summary import entry_lines

_COLOURS = {0: "green", 1: "red", None: "yellow"}
_NAME, _BAR = 28, 40


def headline(tally: Tally) -> Text:
    """`wins 52% (45% to 59%), draws 8%, loses 40%`"""
    won, games = tally.win_rate(), tally.games or 1
    return Text.assemble(
        (f"wins {won.share:.0%}", f"bold {_COLOURS[0]}"),
        f" ({won.low:.0%} to {won.high:.0%}), ",
        (f"draws {tally.draws / games:.0%}", _COLOURS[None]),
        ", ",
        (f"loses {tally.wins[1] / games:.0%}", _COLOURS[1]),
    )


class Results:
    """A Rich renderable of the games so far."""

    def __init__(self, simulation: Simulation, lists: Gauntlet) -> None:
        self.simulation, self.lists = simulation, lists

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        total, tallies = self.simulation.total, self.simulation.tallies
        width, block = options.max_width, "#" if options.ascii_only else "█"
        if total.games:
            yield from _summary(total, len(tallies))
            yield from _opponents(tallies, width) if len(tallies) > 1 else ()
            yield from _histogram(total, min(_BAR, max(1, width - 42)), block)
            for fleet in range(len(total.forces)):
                yield from _squadrons(total, fleet, width)
            yield Text()
        yield from (Text.assemble((printable(each), "dim")) for each in self._small_print())

    def _small_print(self) -> Iterator[str]:
        simulation, lists = self.simulation, self.lists
        yield "Earned: Victory Points, shared by Hull Points taken. Damage: Hull Points."
        terms = dict.fromkeys(_terms(each.settings) for each in lists.pairings)
        yield f"Seed {simulation.seed}; {lists.pairings[0].level} bots; {' or '.join(terms)}."
        yield from entry_lines(lists.own)
        for entrant in lists.opponents:
            alike = entrant.report.legal and entrant.report.terms == lists.own.report.terms
            yield from () if alike and len(lists.opponents) > 1 else entry_lines(entrant)


def _terms(settings: Settings) -> str:
    length = counted(settings.length.turns, "turn") + " or more" * (settings.length.kind != "fixed")
    parts = [
        length,
        f"{settings.width}x{settings.height}",
        "no terrain" if not settings.terrain_method else "",
        f"{settings.orders} Orders" if settings.orders != "none" else "",
        "Game Cards" if settings.deck else "",
    ]
    return ", ".join(filter(None, parts))


def _names(tally: Tally) -> list[str]:
    names = [each.name for each in tally.forces]
    alike = len(set(names)) < len(names)
    return [f"{name} ({LETTERS[n]})" for n, name in enumerate(names)] if alike else names


def _summary(total: Tally, opponents: int) -> Iterator[Text]:
    own, *other = map(printable, _names(total))
    against = other[0] if other else counted(opponents, "list")
    yield Text.assemble((f"{own} against {against}", "bold"), f", {counted(total.games, 'game')}")
    yield Text.assemble("It ", headline(total), ".")
    scored, conceded = total.victory_points
    yield Text(
        f"It scores {scored:.0f} Victory Points to {conceded:.0f} on average. "
        f"Brackets: {CONFIDENCE:.0%} confidence."
    )
    yield Text.assemble((CAVEAT, "italic"))


def _named(name: str, width: int, style: str = "") -> Text:
    text = Text.assemble((printable(name), style))
    text.truncate(width, overflow="ellipsis", pad=True)
    return text


def _opponents(tallies: list[Tally], width: int) -> Iterator[Text]:
    room = max(8, min(_NAME, width - 46))
    yield Text()
    heads = f"{'Games':>7}{'Wins':>7}{'':15}{'Draws':>7}{'Loses':>7}"
    yield Text.assemble(_named("Against", room + 2, "bold"), (heads, "bold"))
    for tally in tallies:
        won, games = tally.win_rate(), tally.games or 1
        interval = f"({won.low:.0%} to {won.high:.0%})"
        yield Text.assemble(
            "  ",
            _named(tally.forces[1].name, room),
            f"{tally.games:>7}{won.share:>7.0%} {interval:<14}",
            f"{tally.draws / games:>7.0%}{tally.wins[1] / games:>7.0%}",
        )


def _histogram(total: Tally, room: int, block: str) -> Iterator[Text]:
    yield Text()
    yield Text.assemble(("Margins", "bold"))
    most = max(total.margins.values())
    for (winner, margin), games in total.margins.items():
        if games or margin is not Margin.CRUSHING:  # Only an Order can give one.
            label = margin.label if winner is None else f"{('Won', 'Lost')[winner]}: {margin.label}"
            bar = block * max(round(room * games / most), games > 0)
            figures = f"  {label:<23}{games:>7}{games / total.games:>5.0%}"
            yield Text.assemble(figures, (f" {bar}" if bar else "", _COLOURS[winner]))


def _squadrons(total: Tally, fleet: int, width: int) -> Iterator[Text]:
    room = max(8, min(_NAME, width - 42))
    heads = f"{'Paid':>7}{'Earned':>8}{'Return':>8}{'Damage':>8}{'Survive':>9}"
    yield Text()
    yield Text.assemble(_named(_names(total)[fleet], room + 2, "bold"), (heads, "bold"))
    for name, paid, earned, damage, survival in total.squadrons(fleet):
        returned = f"{earned / paid:.0%}" if paid > 0 else "-"
        figures = f"{paid:>7}{earned:>8.0f}{returned:>8}{damage:>8.1f}{survival:>9.0%}"
        yield Text.assemble("  ", _named(name, room), figures)
