"""The commands that change the selected squadron. One that does not apply says why."""

from collections.abc import Iterator
from functools import partial

from fleetforge.fleet import edits
from fleetforge.fleet.model import Fleet, Role
from fleetforge.fleet.pricing import AnyEntry, Place, PricedEntry, PricedSquadron
from fleetforge.legality.rules.models import admirals, can_carry_admiral
from fleetforge.legality.rules.squadrons import can_share_squadron, can_take_escorts
from fleetforge.tui.builder import steps
from fleetforge.tui.builder.bench import Bench, Cursor
from fleetforge.tui.builder.counting import CountingDialog
from fleetforge.tui.builder.offers import in_order
from fleetforge.tui.common.dialogs import Choose, Prompt
from fleetforge.tui.common.look import QUIET, line


def selected(bench: Bench) -> tuple[PricedSquadron, AnyEntry]:
    assert bench.squadron and bench.entry, "these commands are offered only with a selection"
    return bench.squadron, bench.entry


def has_options(bench: Bench) -> bool:
    entry = bench.entry
    on_card = isinstance(entry, PricedEntry) and entry.card.options
    return bool(entry and (on_card or entry.entry.options))


def has_wings(bench: Bench) -> bool:
    entry = bench.entry
    on_card = isinstance(entry, PricedEntry) and entry.card.stats.wings
    return bool(entry and (on_card or entry.entry.flights))


def has_escorts(bench: Bench) -> bool:
    return bool(bench.squadron and (can_take_escorts(bench.squadron) or bench.squadron.escorts))


def can_mix(bench: Bench) -> bool:
    return (
        bool(bench.squadron) and len(steps.mixable_cards(bench.report, bench.cursor.squadron)) > 1
    )


def is_a_flagship(bench: Bench) -> bool:
    entry = bench.entry
    able = isinstance(entry, PricedEntry) and can_carry_admiral(entry.card)
    return bool(entry and (able or entry.entry.admiral))


async def recount(by: int, bench: Bench) -> None:
    _, entry = selected(bench)
    fleet = edits.set_count(bench.fleet, entry.place, entry.count + by)
    bench.apply(fleet, f"{'Added' if by > 0 else 'Removed'} one {entry.name}")


async def remove(bench: Bench) -> None:
    squadron, entry = selected(bench)
    if bench.cursor.place:
        fleet, what = edits.remove_entry(bench.fleet, entry.place), entry.name
    else:
        fleet, what = edits.remove_squadron(bench.fleet, squadron.index), squadron.label
    orphans = bool(squadron.escorts) and (not bench.cursor.place or squadron.ships == (entry,))
    bench.apply(fleet, f"Removed {what}{'; its escorts stay' if orphans else ''}")


async def duplicate(bench: Bench) -> None:
    squadron, _ = selected(bench)
    fleet = edits.duplicate_squadron(bench.fleet, squadron.index)
    bench.apply(fleet, f"Copied {squadron.label}", Cursor(squadron.index + 1))


async def reorder(by: int, bench: Bench) -> None:
    squadron, _ = selected(bench)
    if 0 <= (to := squadron.index + by) < len(bench.fleet.squadrons):
        fleet = edits.move_squadron(bench.fleet, squadron.index, to)
        bench.apply(fleet, f"Moved {squadron.label} {'down' if by > 0 else 'up'}", Cursor(to))


async def rename(bench: Bench) -> None:
    squadron, _ = selected(bench)
    prompt = Prompt("Name the squadron", squadron.squadron.name or "", text=squadron.contents)
    if (name := await prompt.ask()) is not None:
        fleet = edits.rename_squadron(bench.fleet, squadron.index, name)
        bench.apply(fleet, f"Renamed squadron {squadron.number}")


async def split(bench: Bench) -> None:
    squadron, entry = selected(bench)
    if entry.count > 1:
        fleet = edits.change_one(bench.fleet, entry.place, lambda each: each)
        bench.apply(fleet, f"Set one {entry.name} apart", Cursor.at(entry.place))
    else:
        bench.say(f"This {entry.name} has a row of its own already")
        bench.apply(
            edits.merge_alike(bench.fleet, squadron.index), "Joined the models that are alike"
        )


async def admiral(bench: Bench) -> None:
    """On a ship that cannot carry the Admiral, the first that can takes the post if it is free."""
    _, entry = selected(bench)
    priced = bench.report.priced
    if entry.entry.admiral and sum(each.count for each in admirals(priced)) == 1:
        bench.apply(edits.remove_admiral(bench.fleet), "The Star Admiral stands down")
        return
    able = [each for each in priced.known if can_carry_admiral(each.card)]
    vessel = entry if is_a_flagship(bench) else None if admirals(priced) else next(iter(able), None)
    if vessel is None:
        bench.say("The Admiral needs a Large Capital model")
    else:
        fleet = edits.place_admiral(bench.fleet, vessel.place)
        bench.apply(fleet, f"The Star Admiral boards the {vessel.name}")


async def options(bench: Bench) -> None:
    _, entry = selected(bench)
    if not has_options(bench):
        return bench.say(f"{entry.name} has no options")
    rows = partial(steps.option_steps, entry.place)
    return await _count(bench, f"Options for {entry.name}", rows, entry.place)


async def wings(bench: Bench) -> None:
    _, entry = selected(bench)
    if not has_wings(bench):
        return bench.say(f"{entry.name} has no room for Wings")
    rows = partial(steps.wing_steps, entry.place)
    return await _count(bench, f"Wings for {entry.name}", rows, entry.place)


async def escorts(bench: Bench) -> None:
    squadron, entry = selected(bench)
    if not has_escorts(bench):
        if isinstance(entry, PricedEntry) and entry.card.is_escort:
            return await move(bench)
        return bench.say("Escorts attach to one Large model")
    return await _count_models(bench, "escorts", f"Escorts for {squadron.label}")


async def mix(bench: Bench) -> None:
    squadron, _ = selected(bench)
    if not can_mix(bench):
        return bench.say("No other class may join this squadron")
    return await _count_models(bench, "ships", f"Ships of squadron {squadron.number}")


async def _count_models(bench: Bench, role: Role, title: str) -> None:
    squadron, _ = selected(bench)
    report = bench.report
    held = [each.listing for each in squadron.known if each.place.role == role]
    more = (
        steps.mixable_cards(report, squadron.index)
        if role == "ships"
        else steps.escort_cards(report)
    )
    if cards := list({each.id: each for each in (*held, *more)}.values()):
        await _count(bench, title, partial(steps.model_steps, squadron.index, role, cards))
    else:
        bench.say("This catalogue has no Escorts")


async def _count(bench: Bench, title: str, rows: steps.Steps, place: Place | None = None) -> None:
    fleet = await CountingDialog(title, bench, rows, place).ask()
    if fleet and fleet.squadrons != bench.fleet.squadrons:
        bench.apply(edits.merge_alike(fleet, bench.cursor.squadron), title)


async def move(bench: Bench) -> None:
    _, entry = selected(bench)
    if not (choices := list(_destinations(bench))):
        return bench.say(f"No other squadron can take {entry.name}")
    if chosen := await Choose(f"Move {entry.count} × {entry.name}", choices).ask():
        bench.apply(chosen[0], f"Moved {entry.name}", chosen[1])
    return None


def _destinations(bench: Bench) -> Iterator[tuple[str, tuple[Fleet, Cursor]]]:
    home, entry = selected(bench)
    known = entry if isinstance(entry, PricedEntry) else None
    is_escort = known.card.is_escort if known else entry.place.role == "escorts"
    for each in bench.report.priced.squadrons:
        ships = [x.listing for x in each.known if x.place.role == "ships"]
        role: Role = "escorts" if is_escort else "ships"
        fits = (
            can_take_escorts(each)
            if is_escort
            else known and can_share_squadron([*ships, known.listing])
        )
        if fits and (each.index, role) != entry.place[:2]:
            fleet = edits.move_models(bench.fleet, entry.place, each.index, role)
            closed_up = (
                len(fleet.squadrons) < len(bench.fleet.squadrons) and home.index < each.index
            )
            label = f"{'Attach to' if is_escort else 'Join'} {each.number}: {each.label}"
            yield label, (fleet, Cursor(each.index - closed_up))
    if (alone := edits.detach(bench.fleet, entry.place)) is not bench.fleet:
        yield "Detach, as a squadron of its own", (alone, Cursor(home.index + 1))


async def swap(bench: Bench) -> None:
    """Also the cure for an unknown card, whose near names come first."""
    from fleetforge.formats.terminal_card import TerminalCard

    _, entry = selected(bench)
    cards = in_order(bench.report, bench.catalogue.cards.values())
    if isinstance(entry, PricedEntry):
        kind = (entry.listing.faction.id, entry.card.designation)
        cards.sort(key=lambda each: (each.faction.id, each.card.designation) != kind)
    else:
        near = bench.catalogue.closest_cards(entry.name)
        cards.sort(key=lambda each: not {each.id, each.card.name, *each.card.aliases} & {*near})
    choices = [
        (
            line(f"{x.card.name}  ")
            + line(f"{x.faction.name} {x.card.type_label}, {x.card.cost}", QUIET),
            x,
        )
        for x in cards
    ]
    title = f"Another class in place of {entry.name}"
    if chosen := await Choose(title, choices, preview=lambda x: TerminalCard(x.card)).ask():
        found = (chosen.card.options_named(each) for each in entry.entry.options)
        kept = tuple(each[0].id for each in found if len(each) == 1)
        swapped = entry.entry.but(card=chosen.id, options=kept)
        fleet = edits.replace_entry(bench.fleet, entry.place, swapped)
        bench.apply(fleet, f"{chosen.card.name} in place of {entry.name}")
