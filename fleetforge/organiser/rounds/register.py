"""Changes to the register. Each gives the lines that tell the organiser what it did."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from fleetforge.errors import InputError
from fleetforge.files.documents import validated
from fleetforge.files.words import counted, fold, listed
from fleetforge.organiser.rounds.sign_up import ADDRESS, SignUps, new_player
from fleetforge.organiser.rounds.stored import (
    AcceptedList,
    PairedGame,
    Penalty,
    RegisteredPlayer,
    ReportedScore,
)
from fleetforge.organiser.rounds.tournament import Tournament, bare_name, free_name

if TYPE_CHECKING:
    from fleetforge.organiser.batch import Batch
    from fleetforge.organiser.results import Result


def add(tournament: Tournament, name: str, club: str = "", address: str = "") -> list[str]:
    """Registers someone who is at the desk, and so needs no check-in and no list."""
    player = _typed_player(name, club, address)
    _check_address(tournament, player)
    name = _registered(tournament, player.but(needs_no_list=True))
    tournament.update(name, checked_in=any(p.checked_in for p in tournament.players.values()))
    said = [f"{name} is registered."]
    if name != player.name:
        said.append(f"There is another {player.name}. If this is the same player, drop {name}.")
    return said


def _typed_player(name: str, club: str, address: str) -> RegisteredPlayer:
    if address and not ADDRESS.search(address):
        raise InputError(f'"{address}" is no mail address.')
    return new_player(name, club, address, "the register")


def _check_address(tournament: Tournament, player: RegisteredPlayer) -> None:
    for name in tournament.matching(player.name) if player.address else ():
        if fold(tournament.players[name].address or "") == fold(player.address or ""):
            raise InputError(f"{name} is registered already, with this address.")


def _registered(tournament: Tournament, player: RegisteredPlayer) -> str:
    taken = {fold(form(name)): name for name in tournament.players for form in (str, bare_name)}
    name = free_name(player.name, taken)
    tournament.players[name] = player.but(name=name)
    return name


def take_sign_ups(tournament: Tournament, sign_ups: SignUps) -> list[str]:
    """Registers those who are new, and completes the others. A longer sheet can follow."""
    new, claimed = 0, set()
    for each in sign_ups.players:
        names = [*tournament.matching(each.name), *tournament.matching(bare_name(each.name))]
        free = [tournament.players[name] for name in names if name not in claimed]
        same = [p for p in free if each.address and fold(p.address or "") == fold(each.address)]
        if known := next(iter(same or [p for p in free if not (p.address and each.address)]), None):
            claimed.add(known.name)
            club, address = each.club or known.club, each.address or known.address
            tournament.update(known.name, club=club, address=address)
        else:
            claimed.add(_registered(tournament, each))
            new += 1
    total = len(tournament.players)
    return [f"{counted(new, 'new player')}; the register has {total}.", *sign_ups.remarks]


def check_in(tournament: Tournament, name: str, present: bool = True) -> list[str]:
    tournament.update(name, checked_in=present)
    said = [f"{name} is {'checked in' if present else 'not checked in'}."]
    if present and (reason := tournament.left_out.get(name)):
        said.append(f"Still left out of the pairing: {reason}.")
    return said


def admit(tournament: Tournament, name: str, admitted: bool = True) -> list[str]:
    """Lets a player be paired without an accepted list."""
    tournament.update(name, needs_no_list=admitted)
    return [f"{name} {'may play without' if admitted else 'needs'} an accepted list."]


def admit_everyone(tournament: Tournament) -> None:
    """Takes in all who lack only a check-in or a list."""
    checks_in = any(each.checked_in for each in tournament.players.values())
    for name in tournament.left_out:
        if not tournament.players[name].dropped:
            tournament.update(name, checked_in=checks_in, needs_no_list=True)


def drop(tournament: Tournament, name: str, dropped: bool = True) -> list[str]:
    """Leaves a player out of later rounds, or with `dropped` false brings them back."""
    tournament.update(name, dropped=dropped)
    if not dropped:
        return [f"{name} is back in the event."]
    game = tournament.rounds[-1].game_of(name) if tournament.rounds else None
    if game and game.result is None:
        return [f"{name} has dropped.", f"Table {game.table} still needs a result or a concession."]
    return [f"{name} has dropped."]


def amend(
    tournament: Tournament, name: str, new_name: str | None, club: str | None, address: str | None
) -> list[str]:
    """Corrects a player's particulars. None leaves one as it is, and an empty one removes it."""
    old = tournament.players[name]
    new = _typed_player(
        name if new_name is None else new_name,
        (old.club or "") if club is None else club,
        (old.address or "") if address is None else address,
    )
    if any(fold(other) == fold(new.name) for other in tournament.players if other != name):
        raise InputError(f"There is another {new.name} already.")
    tournament.update(name, club=new.club, address=new.address)
    if new.name != name:
        _rename(tournament, name, new.name)
    return [", ".join(filter(None, (new.name, new.club, new.address))) + "."]


def _rename(tournament: Tournament, old: str, new: str) -> None:
    def names(given: Iterable[str]) -> tuple[str, ...]:
        return tuple(new if each == old else each for each in given)

    def score(each: ReportedScore) -> ReportedScore:
        winner = new if each.winner == old else each.winner
        return each.but(winner=winner, conceded=names(each.conceded))

    def game(each: PairedGame) -> PairedGame:
        result, earlier = each.result and score(each.result), tuple(map(score, each.earlier))
        return each.but(players=names(each.players), result=result, earlier=earlier)

    tournament.update(old, name=new)
    tournament.players = {each.name: each for each in tournament.players.values()}
    tournament.penalties = [p.but(player=names([p.player])[0]) for p in tournament.penalties]
    tournament.unpaired = [each.but(game=game(each.game)) for each in tournament.unpaired]
    tournament.rounds = [
        r.but(games=tuple(map(game, r.games)), byes=names(r.byes), bracket=names(r.bracket))
        for r in tournament.rounds
    ]


def penalise(tournament: Tournament, name: str, points: float, reason: str) -> list[str]:
    """Takes tournament points off a player. 0 records a warning."""
    data = {"player": name, "points": int(points) if points % 1 == 0 else points, "reason": reason}
    number = len(tournament.rounds) or None
    tournament.penalties.append(validated(Penalty, data | {"round": number}, "the penalty"))
    return [f"{name} loses {points:g}: {reason}" if points else f"{name} is warned: {reason}"]


def pardon(tournament: Tournament, name: str) -> list[str]:
    """Withdraws a player's latest penalty."""
    for at, each in reversed(list(enumerate(tournament.penalties))):
        if each.player == name:
            del tournament.penalties[at]
            return [f"{name}'s penalty is withdrawn: {each.reason}"]
    raise InputError(f"{name} has no penalty.")


def reveal_lists(tournament: Tournament, revealed: bool = True) -> list[str]:
    tournament.lists_revealed = revealed
    return [f"The accepted lists are {'shown on' if revealed else 'kept off'} the pages."]


def take_lists(tournament: Tournament, batch: "Batch") -> list[str]:
    """Gives each player the one legal list that counts. A batch leaves other players' alone."""
    is_open, said = not tournament.players, []
    by_player: dict[str, list[Result]] = defaultdict(list)
    for each in batch.results:
        name = (each.player or "").strip()[:200]
        if is_open and name and each.counts and not (tournament.matching(name) or "@" in name):
            _registered(tournament, RegisteredPlayer(name=name))
        if len(found := tournament.matching(each.player or "\0")) == 1:
            by_player[found[0]].append(each)
        elif each.standing == "legal":
            said.append(f"{each.label} is legal, but is no registered player's.")
    for name, results in by_player.items():
        counting = [each for each in results if each.counts]
        legal = {each.seal: each for each in counting if each.status == "legal"}
        if len(legal) > 1:
            said.append(f"{name} has {len(legal)} legal lists. Say at the desk which counts.")
        elif legal and any(each.status != "legal" for each in counting):
            said.append(f"{name} sent several lists; the legal one is taken.")
        accepted = _accepted(tournament, *legal.values()) if len(legal) == 1 else None
        old = tournament.players[name]
        if old.accepted and old.accepted.seal != (accepted and accepted.seal):
            said.append(f"{name}'s list {old.accepted.seal} is no longer the accepted one.")
        addresses = (ADDRESS.search(each.source.address or "") for each in counting)
        address = old.address or next((found[0] for found in addresses if found), None)
        tournament.update(name, accepted=accepted, address=address)
    players = tournament.players.values()
    lacking = [each.name for each in players if not (each.accepted or each.dropped)]
    count = sum(each.accepted is not None for each in players)
    said += [f"No accepted list: {some(lacking)}."] if lacking and count else []
    return [f"{count} of {counted(len(players), 'player')} have an accepted list.", *said]


def _accepted(tournament: Tournament, result: "Result") -> AcceptedList:
    assert result.report is not None
    return AcceptedList(
        seal=result.seal,
        name=result.name,
        faction=result.faction[:200],
        points=result.report.points,
        rows=tuple((each.words or each.label, each.points) for each in result.report.outline),
        late=tournament.event.is_late(result.source.sent),
    )


def some(names: list[str], most: int = 8) -> str:
    """The first names of a long list, and how many more there are."""
    return listed([*names[:most], f"{len(names) - most} more"] if len(names) > most + 1 else names)
