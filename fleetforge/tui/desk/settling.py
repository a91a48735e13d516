"""The conversations by which one list is settled. Cancelling any of them changes nothing."""

from typing import Any

from rich.text import Text
from textual.app import App

from fleetforge.core.doubts import Doubt
from fleetforge.core.findings import Finding
from fleetforge.core.waivers import can_be_waived
from fleetforge.errors import InputError
from fleetforge.exports.comparison import changes
from fleetforge.files.words import fold
from fleetforge.organiser.desk import Desk, checked_reason
from fleetforge.organiser.notices import PLAYER_KINDS, VERSION_KINDS, Notice
from fleetforge.organiser.results import Result
from fleetforge.tui.common.dialogs import Ask, Choose, Prompt, confirm
from fleetforge.tui.common.doubtful_lines import ask_meaning, ask_retyped
from fleetforge.tui.common.look import QUIET, plain
from fleetforge.tui.desk.panes import Matter, headline


def is_open(matter: Matter) -> bool:
    """Whether it waits for a decision, as a warning or a waived finding does not."""
    if isinstance(matter, Notice):
        return matter.kind in (*VERSION_KINDS, *PLAYER_KINDS)
    return isinstance(matter, Doubt) or matter.is_error


async def settle(app: App[Any], desk: Desk, at: int, matter: Matter) -> None:
    if isinstance(matter, Doubt):
        await read_line(desk, at, matter.number)
    elif isinstance(matter, Notice):
        if is_open(matter):
            await (pick_version if matter.kind in VERSION_KINDS else say_whose)(desk, at)
    elif can_be_waived(matter) or matter.waived:
        await waive(desk, at, matter)
    elif matter.is_error:
        text = desk[at].wording(matter)
        chosen = await Ask("Settle it how?", text, "Enter it in the builder", "Set it aside").ask()
        if chosen == "Set it aside":
            desk.set_aside(at)
        elif chosen:
            await enter(app, desk, at)


async def read_line(desk: Desk, at: int, number: int) -> None:
    """Asks what a line should read: among its likely meanings if it is in doubt, else retyped."""
    result, context = desk[at], desk.batch.context
    assert result.typed is not None
    text, now = result.typed.text, result.decision.meanings.get(number) if result.decision else None
    if doubt := next((each for each in result.doubts if each.number == number), None):
        title = f"What does line {number} mean?"
        meaning = await ask_meaning(title, doubt, text, context, now)
    else:
        meaning = await ask_retyped(text, number, now)
    if meaning is not None:
        desk.read_line(at, number, meaning)


async def waive(desk: Desk, at: int, finding: Finding | None = None) -> None:
    """Or withdraws the waiver, if the finding has one."""
    finding = finding or await _finding_to_waive(desk[at])
    if finding and finding.waived:
        if await confirm("Withdraw the waiver?", finding.message, "Withdraw"):
            desk.withdraw(at, finding)
    elif finding:
        text = f"{finding.message}\n\nWhy? The reports, the reply and the roster will show it."
        if reason := await Prompt("Waive", text=text, check=checked_reason).ask():
            desk.waive(at, finding, reason)


async def _finding_to_waive(result: Result) -> Finding | None:
    found = [each for each in result.findings if can_be_waived(each) or each.waived]
    if not found:
        advice = "A list must first be read and priced: pick a line's meaning, or enter it."
        raise InputError(advice if result.errors else "This list has no error to waive.")
    if len(found) == 1:
        return found[0]
    return await Choose("Which finding?", [(each.message, each) for each in found]).ask()


async def enter(app: App[Any], desk: Desk, at: int) -> None:
    from fleetforge.tui.builder.embedded_builder import enter_list

    result = desk[at]
    start = result.report.fleet if result.report else None
    player = (result.player or "")[:200]
    if fleet := await enter_list(app, desk.batch.context, start, player=player):
        desk.enter(at, fleet)


async def say_whose(desk: Desk, at: int) -> None:
    result = desk[at]
    present = {fold(each.player): each.player for each in desk.batch.results if each.player}
    absent = [name for key, name in desk.batch.expected.players.items() if key not in present]
    choices: list[tuple[str | Text, str]] = [
        *((Text.assemble(plain(name), ("  no list yet", QUIET)), name) for name in absent),
        *((present[key], present[key]) for key in sorted(present)),
        ("Someone else...", ""),
    ]
    title = f"Whose is {result.source.base_name}?"
    player = await Choose(title, choices).ask() if len(choices) > 1 else ""
    if player == "":
        player = await Prompt(title, result.player or "", text="The player's name:").ask()
    if player:
        desk.assign(at, player)


async def find_list_of(desk: Desk, player: str) -> int | None:
    """For a player with no list: lists that belong to no expected player come first."""
    expected, results = desk.batch.expected.players, list(enumerate(desk.batch.results))
    results.sort(key=lambda each: fold(each[1].player or "") in expected)
    choices = [(f"{r.label}  {r.player or ''}", n) for n, r in results]
    at = await Choose(f"Which list is {player}'s?", choices).ask() if choices else None
    if at is not None:
        desk.assign(at, player)
    return at


async def pick_version(desk: Desk, at: int) -> None:
    versions = desk.versions(at)
    if len(versions) == 1:
        raise InputError("This is the player's only list. Press p to say whose a list is.")
    choices = [(_version_label(desk[n]), n) for n in versions]
    chosen = await Choose(
        "Which version counts?",
        choices,
        text="The others are set aside.",
        current=max(versions, key=lambda n: _likelihood(desk[n])),
        preview=lambda n: _differences(desk[n], [desk[o] for o in versions[:5] if o != n]),
        wide=True,
    ).ask()
    if chosen is not None:
        desk.count_only(chosen)


def _likelihood(result: Result) -> tuple[bool, float, bool]:
    sent = result.source.sent.timestamp() if result.source.sent else 0
    return result.counts, sent, result.status == "legal"


def _version_label(result: Result) -> Text:
    sent = f"  sent {result.source.sent:%Y-%m-%d %H:%M}" if result.source.sent else ""
    return Text.assemble(plain(f"{result.label}  "), headline(result), (sent, QUIET))


def _differences(result: Result, others: list[Result]) -> str:
    lines = []
    for other in others:
        both = (other.report, result.report)
        found = changes(both[0], both[1]) if both[0] and both[1] else ["One cannot be read."]
        lines += [
            f"Against {other.label}:",
            *(f"  {each}" for each in found or ["No change."]),
        ]
    return "\n".join(lines)
