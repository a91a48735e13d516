"""The samples of tests/contract, and a way to build a list through the protocol alone."""

from functools import cache

from fleetforge.core.catalogue import is_catalogue
from fleetforge.core.context import Context
from fleetforge.core.library import Library, open_folder
from fleetforge.core.outline import walk
from fleetforge.core.registry import OWN_GAME, REGISTRY
from fleetforge.core.system import system_of
from fleetforge.reading.loading import load
from fleetforge.rosters.battlescribe.sources import in_folder
from support.paths import ROOT

SAMPLES = ROOT / "tests" / "contract"
PAPER_BOATS = ROOT / "tests" / "formats-1.1" / "paper-boats"


@cache
def catalogue_in(system_id, folder):
    if is_catalogue(folder):
        return open_folder(folder)
    return system_of(system_id).convert(in_folder(folder), folder.name).catalogue


def sample_files(system_id):
    """A small game's sample is its bundled example, and an own game's is the stored format's."""
    if REGISTRY[system_id].cards:
        return [ROOT / "examples" / "small-games" / f"{system_id}.toml"]
    folder = PAPER_BOATS if system_id == OWN_GAME else SAMPLES / system_id
    return sorted(folder.glob("*.toml"))


def sample_cards(system_id):
    folder = sample_files(system_id)[0].with_name("cards")
    return catalogue_in(system_id, folder) if folder.exists() else Library().default(system_id)


def sample_lists(system_id):
    context = Context(sample_cards(system_id))
    return [load(each, context).report for each in sample_files(system_id)]


class Player:
    """Builds a list by the labels of its menus."""

    def __init__(self, catalogue, **terms):
        self.catalogue, self.system = catalogue, system_of(catalogue.info.system)
        self.judge(self.system.with_terms(None, catalogue, terms))

    def judge(self, fleet):
        self.report = self.system.check(fleet, self.catalogue, None)

    def change_terms(self, **terms):
        self.judge(self.system.with_terms(self.report.fleet, self.catalogue, terms))

    def menu(self, menu_id, at=()):
        return next(each for each in self.system.menus(self.report, at) if each.id == menu_id)

    def choice(self, menu_id, label=None, at=(), nth=0):
        return [e for e in self.menu(menu_id, at).choices if label in (None, e.label)][nth]

    def edit(self, menu_id, label=None, at=(), number=None, nth=0, **more):
        edit = self.choice(menu_id, label, at, nth).edit
        return edit.but(**more, **({} if number is None else {"number": number}))

    def make(self, *args, **kwargs):
        """Makes a choice, and returns the path that it selects."""
        edited = self.system.apply(self.report, self.edit(*args, **kwargs))
        self.judge(edited.fleet)
        self.said = edited.words
        return edited.path

    def add(self, label, number=0):
        return self.make("add", label, number=number)

    def refusal(self, *args, **kwargs):
        return self.system.refusal(self.report, self.edit(*args, **kwargs))

    def row(self, label):
        return next(e for e in walk(self.report.outline) if e.label == label and e.card)

    @property
    def words(self):
        return [each.words for each in self.report.outline]

    @property
    def errors(self):
        return sorted(each.rule for each in self.report.errors)
