"""The commands that change the selected squadron. One that does not apply says why."""

from collections.abc import Iterator
from functools import partial

from fleetforge.app import choices
from fleetforge.app.editor import Cursor, ListEditor
from fleetforge.app.offers import in_order
from fleetforge.systems.firestorm15.fleet import edits
from fleetforge.systems.firestorm15.fleet.model import Fleet, Role
from fleetforge.systems.firestorm15.fleet.pricing import (
    AnyEntry,
    Place,
    PricedEntry,
    PricedSquadron,
)
from fleetforge.systems.firestorm15.rules.models import admirals, can_carry_admiral
from fleetforge.systems.firestorm15.rules.squadrons import can_share_squadron, can_take_escorts
from fleetforge.tui.builder.quantity_dialog import QuantityDialog
from fleetforge.tui.common.dialogs import Choose, Prompt
from fleetforge.tui.common.look import QUIET, line


def selected(editor: ListEditor) -> tuple[PricedSquadron, AnyEntry]:
    assert editor.squadron and editor.entry, "these commands are offered only with a selection"
    return editor.squadron, editor.entry


def has_options(editor: ListEditor) -> bool:
    entry = editor.entry
    on_card = isinstance(entry, PricedEntry) and entry.card.options
    return bool(entry and (on_card or entry.entry.options))


def has_wings(editor: ListEditor) -> bool:
    entry = editor.entry
    on_card = isinstance(entry, PricedEntry) and entry.card.stats.wings
    return bool(entry and (on_card or entry.entry.flights))


def has_escorts(editor: ListEditor) -> bool:
    return bool(editor.squadron and (can_take_escorts(editor.squadron) or editor.squadron.escorts))


def can_mix(editor: ListEditor) -> bool:
    return (
        bool(editor.squadron)
        and len(choices.mixable_cards(editor.report, editor.cursor.squadron)) > 1
    )


def is_a_flagship(editor: ListEditor) -> bool:
    entry = editor.entry
    able = isinstance(entry, PricedEntry) and can_carry_admiral(entry.card)
    return bool(entry and (able or entry.entry.admiral))


async def recount(by: int, editor: ListEditor) -> None:
    _, entry = selected(editor)
    fleet = edits.set_count(editor.fleet, entry.place, entry.count + by)
    editor.apply(fleet, f"{'Added' if by > 0 else 'Removed'} one {entry.name}")


async def remove(editor: ListEditor) -> None:
    squadron, entry = selected(editor)
    if editor.cursor.place:
        fleet, what = edits.remove_entry(editor.fleet, entry.place), entry.name
    else:
        fleet, what = edits.remove_squadron(editor.fleet, squadron.index), squadron.label
    orphans = bool(squadron.escorts) and (not editor.cursor.place or squadron.ships == (entry,))
    editor.apply(fleet, f"Removed {what}{'; its escorts stay' if orphans else ''}")


async def duplicate(editor: ListEditor) -> None:
    squadron, _ = selected(editor)
    fleet = edits.duplicate_squadron(editor.fleet, squadron.index)
    editor.apply(fleet, f"Copied {squadron.label}", Cursor(squadron.index + 1))


async def reorder(by: int, editor: ListEditor) -> None:
    squadron, _ = selected(editor)
    if 0 <= (to := squadron.index + by) < len(editor.fleet.squadrons):
        fleet = edits.move_squadron(editor.fleet, squadron.index, to)
        editor.apply(fleet, f"Moved {squadron.label} {'down' if by > 0 else 'up'}", Cursor(to))


async def rename(editor: ListEditor) -> None:
    squadron, _ = selected(editor)
    prompt = Prompt("Name the squadron", squadron.squadron.name or "", text=squadron.contents)
    if (name := await prompt.ask()) is not None:
        fleet = edits.rename_squadron(editor.fleet, squadron.index, name)
        editor.apply(fleet, f"Renamed squadron {squadron.number}")


async def split(editor: ListEditor) -> None:
    squadron, entry = selected(editor)
    if entry.count > 1:
        fleet = edits.change_one(editor.fleet, entry.place, lambda each: each)
        editor.apply(fleet, f"Set one {entry.name} apart", Cursor.at(entry.place))
    else:
        editor.say(f"This {entry.name} has a row of its own already")
        editor.apply(
            edits.merge_alike(editor.fleet, squadron.index), "Joined the models that are alike"
        )


async def admiral(editor: ListEditor) -> None:
    """On a ship that cannot carry the Admiral, the first that can takes the post if it is free."""
    _, entry = selected(editor)
    priced = editor.report.priced
    if entry.entry.admiral and sum(each.count for each in admirals(priced)) == 1:
        editor.apply(edits.remove_admiral(editor.fleet), "The Star Admiral stands down")
        return
    able = [each for each in priced.known if can_carry_admiral(each.card)]
    vessel = (
        entry if is_a_flagship(editor) else None if admirals(priced) else next(iter(able), None)
    )
    if vessel is None:
        editor.say("The Admiral needs a Large Capital model")
    else:
        fleet = edits.place_admiral(editor.fleet, vessel.place)
        editor.apply(fleet, f"The Star Admiral boards the {vessel.name}")


async def options(editor: ListEditor) -> None:
    _, entry = selected(editor)
    if not has_options(editor):
        return editor.say(f"{entry.name} has no options")
    rows = partial(choices.option_steps, entry.place)
    return await _count(editor, f"Options for {entry.name}", rows, entry.place)


async def wings(editor: ListEditor) -> None:
    _, entry = selected(editor)
    if not has_wings(editor):
        return editor.say(f"{entry.name} has no room for Wings")
    rows = partial(choices.wing_steps, entry.place)
    return await _count(editor, f"Wings for {entry.name}", rows, entry.place)


async def escorts(editor: ListEditor) -> None:
    squadron, entry = selected(editor)
    if not has_escorts(editor):
        if isinstance(entry, PricedEntry) and entry.card.is_escort:
            return await move(editor)
        return editor.say("Escorts attach to one Large model")
    return await _count_models(editor, "escorts", f"Escorts for {squadron.label}")


async def mix(editor: ListEditor) -> None:
    squadron, _ = selected(editor)
    if not can_mix(editor):
        return editor.say("No other class may join this squadron")
    return await _count_models(editor, "ships", f"Ships of squadron {squadron.number}")


async def _count_models(editor: ListEditor, role: Role, title: str) -> None:
    squadron, _ = selected(editor)
    report = editor.report
    held = [each.listing for each in squadron.known if each.place.role == role]
    more = (
        choices.mixable_cards(report, squadron.index)
        if role == "ships"
        else choices.escort_cards(report)
    )
    if cards := list({each.id: each for each in (*held, *more)}.values()):
        await _count(editor, title, partial(choices.model_steps, squadron.index, role, cards))
    else:
        editor.say("This catalogue has no Escorts")


async def _count(
    editor: ListEditor, title: str, rows: choices.Choices, place: Place | None = None
) -> None:
    fleet = await QuantityDialog(title, editor, rows, place).ask()
    if fleet and fleet.squadrons != editor.fleet.squadrons:
        editor.apply(edits.merge_alike(fleet, editor.cursor.squadron), title)


async def move(editor: ListEditor) -> None:
    _, entry = selected(editor)
    if not (choices := list(_destinations(editor))):
        return editor.say(f"No other squadron can take {entry.name}")
    if chosen := await Choose(f"Move {entry.count} × {entry.name}", choices).ask():
        editor.apply(chosen[0], f"Moved {entry.name}", chosen[1])
    return None


def _destinations(editor: ListEditor) -> Iterator[tuple[str, tuple[Fleet, Cursor]]]:
    home, entry = selected(editor)
    known = entry if isinstance(entry, PricedEntry) else None
    is_escort = known.card.is_escort if known else entry.place.role == "escorts"
    for each in editor.report.priced.squadrons:
        ships = [x.listing for x in each.known if x.place.role == "ships"]
        role: Role = "escorts" if is_escort else "ships"
        fits = (
            can_take_escorts(each)
            if is_escort
            else known and can_share_squadron([*ships, known.listing])
        )
        if fits and (each.index, role) != entry.place[:2]:
            fleet = edits.move_models(editor.fleet, entry.place, each.index, role)
            closed_up = (
                len(fleet.squadrons) < len(editor.fleet.squadrons) and home.index < each.index
            )
            label = f"{'Attach to' if is_escort else 'Join'} {each.number}: {each.label}"
            yield label, (fleet, Cursor(each.index - closed_up))
    if (alone := edits.detach(editor.fleet, entry.place)) is not editor.fleet:
        yield "Detach, as a squadron of its own", (alone, Cursor(home.index + 1))


async def swap(editor: ListEditor) -> None:
    """Also the cure for an unknown card, whose near names come first."""
    from fleetforge.tui.firestorm15.terminal_card import TerminalCard

    _, entry = selected(editor)
    cards = in_order(editor.report, editor.catalogue.cards.values())
    if isinstance(entry, PricedEntry):
        kind = (entry.listing.faction.id, entry.card.designation)
        cards.sort(key=lambda each: (each.faction.id, each.card.designation) != kind)
    else:
        near = editor.catalogue.closest_cards(entry.name)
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
        fleet = edits.replace_entry(editor.fleet, entry.place, swapped)
        editor.apply(fleet, f"{chosen.card.name} in place of {entry.name}")
