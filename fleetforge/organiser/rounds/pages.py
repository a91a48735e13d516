"""The event's public pages: one folder for the wall, the projector and the web."""

from pathlib import Path
from typing import Any

from fleetforge.exports.pages import render
from fleetforge.files.words import fold
from fleetforge.organiser.report_folder import replace_report
from fleetforge.organiser.rounds import wording
from fleetforge.organiser.rounds.sign_up import ADDRESS
from fleetforge.organiser.rounds.tournament import Tournament


def write_pages(tournament: Tournament, folder: Path) -> list[str]:
    """Replaces the folder's pages. Gives a line for each that someone had edited."""
    backups = replace_report(folder, page_files(tournament))
    return [f"A page had been edited; it is kept as {each}." for each in backups]


def page_files(tournament: Tournament) -> dict[str, bytes]:
    """Every file of the folder, by name. Until the lists are revealed, none tells of them."""
    players = sorted(tournament.players.values(), key=lambda each: fold(each.name))
    lists = [each for each in players if each.accepted and tournament.lists_revealed]
    links = {"index": "Pairings", "tables": "Tables", "standings": "Standings"}
    links |= {"lists": "Lists"} if lists else {}
    values: dict[str, Any] = {
        "tournament": tournament,
        "event": tournament.event,
        "wording": wording,
        "links": links,
        "number": len(tournament.rounds),
        "latest": tournament.rounds[-1] if tournament.rounds else None,
        "standings": wording.standings_data(tournament),
        "field": sorted(tournament.field, key=fold),
        "lists": lists,
        "anchors": {each.name: f"list-{n}" for n, each in enumerate(lists, 1)},
    }
    texts = {
        f"{page}.html": render(__package__, f"{page}.html.j2", page=page, **values)
        for page in (*links, "slips", "projector")
    }
    texts["standings.csv"] = wording.standings_csv(tournament).decode()
    return {name: _without_addresses(text).encode() for name, text in texts.items()}


def _without_addresses(text: str) -> str:
    """No template shows an address, but a fleet's or a player's name could hold one."""
    return "\n".join(ADDRESS.sub("…", each) if "@" in each else each for each in text.split("\n"))
