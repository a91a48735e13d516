"""What the shape of an entry says about it, in any game: a model, a wrapper, a fixed part."""

from functools import lru_cache

from fleetforge.rosters.offerings import Offering

REMEMBERED = 1 << 15
"""How many offerings an answer is kept for."""


def stated_limit(offering: Offering, kind: str) -> int | None:
    """Its `min` or `max` for each holder, before any condition."""
    values = [
        int(each.value)
        for each in offering.constraints
        if (each.kind, each.query.field, each.query.scope) == (kind, "selections", "parent")
        and each.value >= 0
    ]
    return (max if kind == "min" else min)(values, default=None)


def is_required(offering: Offering) -> bool:
    """Whether its holder always has it: it has a minimum, or is alone in a group with one."""
    alone = [each for each in offering.groups[-1:] if len(each.members) == 1]
    return any(stated_limit(each, "min") for each in (offering, *alone))


@lru_cache(REMEMBERED)
def is_fixed(offering: Offering) -> bool:
    """Whether its holder always has it and a player has nothing to decide about its number."""
    if not is_required(offering):
        return False
    limited = (offering, *offering.groups[-1:])
    if any(stated_limit(e, "min") == stated_limit(e, "max") is not None for e in limited):
        return True
    return not (offering.infos or offering.offers or any(offering.costs.values()))


@lru_cache(REMEMBERED)
def counted_within(offering: Offering) -> Offering | None:
    """What an option is only a container of, as a token is of its Wings."""
    if any(offering.costs.values()) or len(offering.offers) != 1:
        return None
    only = offering.offers[0]
    return only if is_required(only) and not is_fixed(only) else None


@lru_cache(REMEMBERED)
def has_profile(offering: Offering) -> bool:
    """Whether it has figures of its own, as against only rules."""
    targets = (offering.view.infos.get(e.link, e) if e.link else e for e in offering.infos)
    return any(each.kind == "profile" for each in targets)


def is_model(offering: Offering) -> bool:
    """Whether it is a miniature, or a unit of them, as against an upgrade or a token."""
    is_stated = offering.traits.get("is_model", offering.kind != "upgrade")
    return bool(is_stated and (offering.card or offering.cost or has_profile(offering)))


@lru_cache(REMEMBERED)
def wraps_a_model(offering: Offering) -> bool:
    """Whether it is nothing but the holder of one kind of model."""
    if any(offering.costs.values()) or offering.infos or len(offering.offers) != 1:
        return False
    return is_model(only := offering.offers[0]) and is_required(only)
