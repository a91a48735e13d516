"""The organiser's own changes to the latest round: swaps, a late arrival's seat, and the clock."""

from collections.abc import Iterable
from datetime import timedelta

from fleetforge.errors import InputError
from fleetforge.files.words import fold
from fleetforge.organiser.rounds.standings import shown, standings
from fleetforge.organiser.rounds.stored import PairedGame, PairedRound, now
from fleetforge.organiser.rounds.tournament import Tournament


def swap(tournament: Tournament, first: str, second: str) -> list[str]:
    """Exchanges two players' places, and says what that breaks. One may have no place yet."""
    latest = tournament.round()
    if first == second or not {first, second} & set(latest.seated):
        raise InputError("A swap needs two players, of whom one at least is in this round.")
    affected = [game for game in latest.games if {first, second} & set(game.players)]
    for game in affected:
        if game.result:
            raise InputError(f"Table {game.table} has a result. Clear it before you swap.")
    tournament.keep_history(affected)
    exchange = {first: second, second: first}

    def swapped(names: Iterable[str]) -> tuple[str, ...]:
        return tuple(exchange.get(name, name) for name in names)

    games = [
        game.but(players=swapped(game.players), earlier=()) if game in affected else game
        for game in latest.games
    ]
    changed = latest.but(
        games=tuple(games), byes=swapped(latest.byes), bracket=swapped(latest.bracket)
    )
    return _replace_latest(tournament, changed, [first, second])


def seat(tournament: Tournament, name: str) -> list[str]:
    """Puts a late arrival into the latest round: against the player with the bye, or on a bye."""
    latest = tournament.round()
    if name in latest.seated or latest.bracket:
        raise InputError(f"{name} is in this round already, or it is part of the knockout.")
    if latest.byes:
        table = max((game.table for game in latest.games), default=0) + 1
        game = PairedGame(table=table, players=(latest.byes[-1], name))
        changed = latest.but(games=(*latest.games, game), byes=latest.byes[:-1])
    else:
        changed = latest.but(byes=(name,))
    tournament.update(name, dropped=False)
    return _replace_latest(tournament, changed, [name])


def _replace_latest(tournament: Tournament, changed: PairedRound, moved: list[str]) -> list[str]:
    before = {*breaches(tournament), *_discomforts(tournament)}
    tournament.rounds[-1] = changed
    places = []
    for name in moved:
        if game := changed.game_of(name):
            places.append(f"{name} plays {game.opponent_of(name)} at table {game.table}.")
        else:
            places.append(f"{name} {'has the bye' if name in changed.byes else 'sits out'}.")
    broken = [
        each for each in (*breaches(tournament), *_discomforts(tournament)) if each not in before
    ]
    return [
        " ".join(places),
        *([f"Warning: {e}" for e in broken] or ["It breaks no pairing rule."]),
    ]


def breaches(tournament: Tournament) -> list[str]:
    """The rematches, second byes and first-round clubmates of the latest round."""
    *earlier, latest = tournament.rounds
    if latest.bracket:
        return []
    met = {frozenset(g.players): n for n, each in enumerate(earlier, 1) for g in each.games}
    byes = {name: n for n, each in enumerate(earlier, 1) for name in each.byes}
    found = [f"{n} has a second bye, after round {byes[n]}." for n in latest.byes if n in byes]
    for game in latest.games:
        both = " and ".join(game.players)
        first, second = (tournament.players[name].club or "" for name in game.players)
        if number := met.get(frozenset(game.players)):
            found.append(f"{both} have a rematch of round {number}.")
        if not earlier and first and fold(first) == fold(second):
            found.append(f"{both} are clubmates, of {first}.")
    return found


def _discomforts(tournament: Tournament) -> list[str]:
    """Unequal scores, tables that a player has had, and places out of the knockout's seeding."""
    latest = tournament.round()
    if latest.bracket:
        return [f"{' v '.join(g.players)} is not as the knockout was seeded." for g in latest.games]
    earlier = tournament.copy()
    earlier.rounds.pop()
    points = {row.player: shown(row.points) for row in standings(earlier)}
    tables = {(name, game.table): n for n, game in earlier.games() for name in game.players}
    found = []
    for game in latest.games:
        (first, own), (second, other) = ((n, points.get(n, 0)) for n in game.players)
        if own != other and latest.stage == "swiss":
            found.append(f"{first} has {own} points and {second} has {other}.")
        found += [
            f"{name} was at table {game.table} in round {tables[name, game.table]}."
            for name in game.players
            if (name, game.table) in tables
        ]
    lowest = min((points.get(name, 0) for name in latest.seated), default=0)
    return found + [
        f"{name} has the bye on {points[name]} points, and the lowest player has {lowest}."
        for name in latest.byes
        if points.get(name, lowest) > lowest
    ]


def set_clock(tournament: Tournament, minutes: int | None = None) -> list[str]:
    """Gives the latest round so many minutes from now; by default the event's, and 0 for none."""
    latest = tournament.round()
    if minutes is None and (minutes := tournament.event.round_minutes) is None:
        raise InputError("The event has no round_minutes, so say how many minutes the round has.")
    if not 0 <= minutes <= 10_000:
        raise InputError("A round has from 1 to 10,000 minutes.")
    ends = now() + timedelta(minutes=minutes) if minutes else None
    tournament.rounds[-1] = latest.but(ends=ends)
    return [f"The round ends at {ends:%H:%M}." if ends else "The clock is stopped."]
