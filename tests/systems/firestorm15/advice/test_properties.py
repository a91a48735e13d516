"""The adviser on seeded random lists, held against a brute force."""

from random import Random

import pytest

from fleetforge.systems.firestorm15.advice.fill import fill
from fleetforge.systems.firestorm15.advice.fix import fix
from fleetforge.systems.firestorm15.catalogue.catalogue import FleetCatalogue
from fleetforge.systems.firestorm15.rules.report import check
from support.adviser import brute_force, cards_in, models_of, random_case, spoilt, within
from support.fleets import fleet

FEW = {"bastion", "aerie", "warden", "herald", "kite", "dart", "picket"}


@pytest.fixture(scope="module")
def few_cards(cards):
    azure = cards.factions["azure"]
    kept = {key: card for key, card in azure.cards.items() if key in FEW}
    return FleetCatalogue(cards.info, [azure.but(cards=kept)])


def test_each_repair_is_legal_and_a_legal_list_needs_none(cards):
    repaired = 0
    for seed in range(70):
        report, owned = random_case(Random(seed), cards, squadrons=4)
        advice = fix(report, owned, work=25_000)
        is_fine = report.legal and within(report, owned)
        assert is_fine == (not advice.proposals and not advice.remarks), seed
        for each in advice.offered:
            again = check(each.fleet, cards, report.event)
            assert again.legal, seed
            assert within(again, owned), seed
            assert not fix(again, owned).proposals, seed
        repaired += bool(advice.proposals)
    assert repaired > 35


def test_brute_force_finds_no_fewer_edits_and_keeps_no_more(few_cards):
    sizes = []
    for seed in range(60):
        report, owned = random_case(Random(seed), few_cards, squadrons=2)
        proposals = fix(report, owned, work=100_000).proposals
        if not proposals or len(models_of(report.fleet)) > 5:
            continue
        best = proposals[0]
        depth = 2 if best.edits > 1 and len(models_of(report.fleet)) <= 2 else 1
        found = brute_force(report, owned, depth)
        assert (found and found[0]) == (best.edits if best.edits <= depth else None), seed
        if found and best.edits == 1:
            assert found[1] == max(0, report.points - best.report.points), seed
        sizes.append(best.edits)
    assert {1, 2, 3} <= set(sizes)


@pytest.mark.parametrize("game", ["open", "friendly", "tournament"])
def test_a_list_spoilt_in_so_many_edits_is_mended_in_no_more(game, cards):
    whole = fill(check(fleet(game=game, faction="azure", mfv=900), cards)).proposals
    reports = [(n, spoilt(p.report, n, Random(n))) for p in whole for n in (2, 3, 4, 5, 6)]
    mended = [(n, fix(each)) for n, each in reports if not each.legal]
    assert len(mended) > 10
    assert all(advice.proven and advice.proposals[0].edits <= n for n, advice in mended)


def test_each_filled_fleet_is_legal_and_keeps_what_was_chosen(cards):
    filled = 0
    for seed in range(40):
        report, owned = random_case(Random(seed), cards, squadrons=1)
        for each in fill(report, owned, seed, work=30_000).proposals:
            again = check(each.fleet, cards, report.event)
            assert again.legal, seed
            assert within(again, owned), seed
            assert cards_in(report) <= cards_in(again), seed
            assert again.points >= report.points, seed
            filled += 1
    assert filled > 12
