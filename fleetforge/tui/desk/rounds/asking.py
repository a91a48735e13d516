"""What the rounds screen asks before a change. Each gives the lines that say what was done."""

import asyncio
import os
import re
from pathlib import Path
from typing import Any

from textual.app import App

from fleetforge.core.finished_game import is_result_code
from fleetforge.errors import InputError, SaveError
from fleetforge.files.atomic import write_atomic
from fleetforge.files.text import read_bytes
from fleetforge.files.words import counted, fold
from fleetforge.organiser.rounds import pairing, register, scores, seating, wording
from fleetforge.organiser.rounds.result_files import SealError, results_in
from fleetforge.organiser.rounds.sign_up import read_sign_ups
from fleetforge.organiser.rounds.store import RoundsStore
from fleetforge.organiser.rounds.stored import TYPED
from fleetforge.tui.common.dialogs import Ask, Choose, Message, Prompt, confirm
from fleetforge.tui.desk.rounds.dialogs import PlayerDialog, ResultDialog


async def pair(store: RoundsStore, cut: int | None = None) -> list[str]:
    """Asks only if someone would be left out."""
    tournament, answer = store.read(), "Pair"
    is_knockout = cut or tournament.next_stage == "knockout"
    if not is_knockout and tournament.next_stage and (absent := pairing.absentees(tournament)):
        title = f"Pair {counted(len(tournament.field), 'player')}?"
        choices = ["Pair", "Include them", "Cancel"]
        if len(tournament.field) < 2:
            title, choices = "Too few to pair", choices[1:]
        answer = await Ask(title, "\n".join(absent), *choices).ask() or ""
    if answer not in ("Pair", "Include them"):
        return []
    return await asyncio.to_thread(
        store.change, lambda each: pairing.pair(each, None, cut, answer != "Pair")
    )


async def cut(store: RoundsStore) -> list[str]:
    tournament = store.read()
    pairing.stage_to_pair(tournament, cut=2)
    sizes = [(f"The top {n}", n) for n in range(2, min(256, len(tournament.field)) + 1)]
    size = await Choose("Start a knockout", sizes, current=tournament.event.cut or 4).ask()
    return await pair(store, size) if size else []


async def unpair(store: RoundsStore) -> list[str]:
    pairing.unpair(store.read())  # On a copy, for its refusal.
    agreed = await confirm("Unpair the round?", "Its pairings are removed.", "Unpair")
    return store.change(pairing.unpair) if agreed else []


async def result(store: RoundsStore, number: int, typed: str) -> list[str]:
    shown = store.read()
    if (text := await ResultDialog(shown, number, typed).ask()) is None:
        return []
    if is_result_code(text):
        return await results_from(store, text)
    # The game as it was shown: another desk may have swapped its players since.
    game, score = scores.read_typed(shown, number, text)
    reason: str | None = ""
    if game.result and number < len(shown.rounds):
        reason = await Prompt("A correction", text="Why? This may be left empty.").ask()
    if reason is None:
        return []
    try:
        return store.change(lambda each: scores.enter(each, number, game, score, TYPED, reason))
    except SaveError as error:  # A full disk, say. What was typed comes back, to be tried again.
        await Message("The result is not saved", str(error), error=True).ask()
    return await result(store, number, text)


async def results_file(app: App[Any], store: RoundsStore) -> list[str]:
    from fleetforge.tui.common.pickers import pick_file

    path = await pick_file(app, "A sheet of results, or a tracker's file", store.path.parent)
    return await results_from(store, str(path)) if path else []


async def results_from(store: RoundsStore, given: str) -> list[str]:
    system = store.read().event.system
    try:
        return store.change(results_in(given, system))
    except SealError as error:
        if await Ask("Another list was played", str(error), "Cancel", "Take it").ask() != "Take it":
            return []
    return store.change(results_in(given, system, any_seal=True))


async def swap(store: RoundsStore, players: tuple[str, ...]) -> list[str]:
    """Shows, for each other player, what the swap would break."""
    tournament, first = store.read(), players[0]
    latest = tournament.round()
    if len(players) > 1:
        first = await Choose("Who moves?", [(name, name) for name in players]).ask() or ""
    free = {*tournament.field, *latest.seated} - {*players}
    free -= {name for game in latest.games if game.result for name in game.players}

    def outcome(second: str) -> str:
        try:
            return "\n".join(seating.swap(tournament.copy(), first, second))
        except InputError as error:
            return str(error)

    if first and not free:
        raise InputError("Every other table has its result.")
    others = [(name, name) for name in sorted(free, key=fold)]
    second = first and await Choose(f"Swap {first} with", others, preview=outcome).ask()
    return store.change(lambda each: seating.swap(each, first, second)) if second else []


async def clock(store: RoundsStore) -> list[str]:
    usual, text = store.read().event.round_minutes or "", "Minutes left from now; 0 stops it:"
    typed = await Prompt("The round's clock", str(usual), text=text, check=_number).ask()
    return store.change(lambda each: seating.set_clock(each, int(_number(typed)))) if typed else []


def _number(typed: str) -> float:
    if not re.fullmatch(r"[0-9]{1,5}([.,][0-9]{1,2})?", typed):
        raise ValueError("Type a number.")
    return float(typed.replace(",", "."))


async def add_player(store: RoundsStore) -> list[str]:
    def save(name: str, club: str, address: str) -> list[str]:
        return store.change(lambda each: register.add(each, name, club, address))

    said = await PlayerDialog("A new player", ["", "", ""], save).ask() or []
    tournament = store.read()
    if said and tournament.rounds and tournament.round().unfinished:
        said += await seat(store, next(reversed(tournament.players)))
    return said


async def seat(store: RoundsStore, name: str) -> list[str]:
    outcome = "\n".join(seating.seat(store.read(), name))  # On a copy.
    if await Ask(f"Put {name} into this round?", outcome, "Yes", "Not yet").ask() != "Yes":
        return []
    return store.change(lambda each: seating.seat(each, name))


async def edit_player(store: RoundsStore, name: str) -> list[str]:
    def save(new_name: str, club: str, address: str) -> list[str]:
        return store.change(lambda t: register.amend(t, t.find(name), new_name, club, address))

    player = store.read().players[name]
    values = [name, player.club or "", player.address or ""]
    return await PlayerDialog("The player", values, save).ask() or []


async def sign_ups(app: App[Any], store: RoundsStore) -> list[str]:
    from fleetforge.tui.common.pickers import pick_file

    if not (path := await pick_file(app, "A list of names, or a sheet", store.path.parent)):
        return []
    found = read_sign_ups(read_bytes(path), str(path))
    return store.change(lambda each: register.take_sign_ups(each, found))


async def penalty(store: RoundsStore, name: str) -> list[str]:
    if earlier := [each for each in store.read().penalties if each.player == name]:
        text = "\n".join(f"{each.points}: {each.reason}" for each in earlier)
        answer = await Ask(f"{name}'s penalties", text, "Add another", "Withdraw the last").ask()
        if answer != "Add another":
            return store.change(lambda each: register.pardon(each, name)) if answer else []
    title, text = f"A penalty for {name}", "Points to take off; 0 for a warning:"
    points = await Prompt(title, text=text, check=_number).ask()
    if not (points and (reason := await Prompt(title, text="The reason:").ask())):
        return []
    return store.change(lambda each: register.penalise(each, name, _number(points), reason))


async def pages(store: RoundsStore) -> list[str]:
    tournament, text = store.read(), "To the folder, which then follows every change:"
    usual = str(store.pages_folder(tournament))
    if not (typed := await Prompt("The pages", usual, text=text, max_length=1000).ask()):
        return []
    return store.publish(Path(os.path.expanduser(typed)))  # noqa: PTH111  (Path's can raise.)


async def reveal(store: RoundsStore) -> list[str]:
    wanted, text = not store.read().lists_revealed, "Anyone who sees the pages can then read them."
    if wanted and not await confirm("Reveal the accepted lists?", text, "Reveal"):
        return []
    return store.change(lambda each: register.reveal_lists(each, wanted))


async def export(app: App[Any], store: RoundsStore) -> list[str]:
    from fleetforge.tui.common.pickers import pick_new_file

    if not (
        path := await pick_new_file(app, "The standings", store.path.with_name("standings.csv"))
    ):
        return []
    store.protect(path)
    write_atomic(path, wording.standings_csv(store.read()))
    return [f"Wrote {path}."]
