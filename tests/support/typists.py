"""Random fleets, typed with random habits."""

from fleetforge.systems.firestorm15.catalogue.wings import WingType
from fleetforge.systems.firestorm15.fleet.model import Entry, Fleet, Flight, Squadron
from fleetforge.systems.firestorm15.fleet.pricing import price
from fleetforge.systems.firestorm15.rules.squadrons import is_mixable

NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"]
NICKNAMES = [
    "Long Patience",
    "Screen One",
    "Anvil Squadron",
    "Dart Thrower",
    "Hammer of Dawn",
    "Zoë's Own",
]
OPENINGS = ["", "Hi,\n\nhere is my list for Saturday.\n", "Third Line\n", "Hello all!\nMy fleet:"]
CLOSINGS = [
    "",
    "\nThanks,\nSam",
    "\nTotal: {total}",
    "TOTAL POINTS: {total}\n\nCheers",
    "\nAny thoughts?",
]


def random_fleet(rng, catalogue):
    faction = rng.choice([each for each in catalogue.factions.values() if len(each.cards) > 2])
    main = [key for key, card in faction.cards.items() if not card.is_escort]
    squadrons = [_squadron(rng, faction, rng.choice(main)) for _ in range(rng.randint(2, 6))]
    return Fleet(game="tournament", mfv=800, faction=faction.id, squadrons=squadrons)


def _squadron(rng, faction, key):
    card = faction.cards[key]
    ships, escorts = [_entry(rng, key, card)], []
    mates = [k for k, each in faction.cards.items() if is_mixable(each) and k != key]
    guards = [k for k, each in faction.cards.items() if each.is_escort]
    if is_mixable(card) and mates and rng.random() < 0.4:
        ships.append(Entry(card=rng.choice(mates), count=rng.randint(1, 2)))
    if card.is_large and guards and rng.random() < 0.5:
        escorts.append(Entry(card=rng.choice(guards), count=rng.randint(1, 3)))
    return Squadron(ships=ships, escorts=escorts)


def _entry(rng, key, card):
    count = rng.randint(card.squadron.min, min(8, card.squadron.max))
    distinct = [each for each in card.options if len(card.options_named(each.name)) == 1]
    options = rng.sample(distinct, min(len(distinct), rng.choice([0, 0, 1, 2])))
    kinds = rng.sample(list(WingType), rng.randint(0, 2)) if card.stats.wings else []
    return Entry(
        card=key,
        count=count,
        admiral=card.is_large and count == 1 and rng.random() < 0.4,
        options=[each.id for each in options],
        flights=[Flight(type=each, wings=rng.randint(1, 6)) for each in kinds],
    )


class Typist:
    def __init__(self, rng, catalogue):
        self.pick, self.rng, self.catalogue = rng.choice, rng, catalogue
        self.bullet = self.pick(["", "", "- ", "* ", "• ", "{n}. ", "{n}) "])
        self.child = self.pick(["  ", "\t", "  - ", "    * ", "  • ", "   + "])
        self.quoting = self.pick(["", "", "", "> ", ">> "])
        self.emphasis = self.pick(["{}", "{}", "[b]{}[/b]", "**{}**"])
        self.case = self.pick([str, str, str.lower, str.upper])
        self.gap = self.pick(["", "\n"])

    def type(self, fleet):
        priced = price(fleet, self.catalogue)
        body = "\n".join(self.squadron(each) + self.gap for each in priced.squadrons)
        header = self.pick([f"Faction: {priced.faction.name}", f"{priced.faction.name} - 800 pts"])
        closing = self.pick(CLOSINGS).format(total=priced.points)
        text = "\n".join([self.pick(OPENINGS), header, "", body, closing])
        return "\n".join(self.quoting + line for line in text.split("\n"))

    def squadron(self, squadron):
        first, *mates = squadron.ships
        head, kit = self.ship(first), self.kit(first)
        escorts = [self.ship(each) for each in squadron.escorts]
        others = [self.ship(each) for each in mates]
        children = []
        if self.rng.random() < 0.5:
            children = self.rng.sample(kit + escorts, len(kit + escorts)) + others
        else:
            head += (
                self.pick([", {}", " w/ {}", " with {}", " ({})"]).format(", ".join(kit))
                if kit
                else ""
            )
            head += "".join(self.pick([" + ", ", ", " and "]) + each for each in others + escorts)
        nickname = self.pick(NICKNAMES)
        head = self.pick(["{0}", "{0}", "{0}", "{1}: {0}", '"{1}" {0}', "{1} ({0})"]).format(
            head, nickname
        )
        costed = [
            "{0}",
            "{0} - {1}pts",
            "{0} ({1})",
            "{0} [{1} points]",
            "{1} - {0}",
            "{0} = {1}",
            "{0}\t{1}",
        ]
        head = self.emphasis.format(self.pick(costed).format(head, squadron.points))
        lines = [
            self.bullet.format(n=squadron.number) + head,
            *(self.child + each for each in children),
        ]
        return self.case("\n".join(lines))

    def ship(self, entry):
        card = entry.card
        names = [
            each
            for each in (card.name, *card.aliases)
            if self.catalogue.cards_named(each, entry.listing.faction.id) == [entry.listing]
        ]
        name = self.pick(names or [f"{{{entry.listing.id}}}"])
        name = self.pick(["{0}", "{0}", "{0} {1}", "{0} Class {1}"]).format(name, card.type_label)
        return self.counted(name, entry.count, may_omit=True)

    def kit(self, entry):
        kit = [each.name for each in entry.options]
        kit += [self.counted(each.type.title(), each.wings) for each in entry.entry.flights]
        kit += [self.pick(["Admiral", "Star Admiral", "flagship"])] * entry.entry.admiral
        return self.rng.sample(kit, len(kit))

    def counted(self, name, count, may_omit=False):
        if count == 1 and may_omit and self.rng.random() < 0.7:
            return name
        many = name if count == 1 or not name[-1].isalpha() or name.endswith("s") else f"{name}s"
        forms = [
            f"{count} {many}",
            f"{NUMBERS[count]} {many}",
            f"{count}x {name}",
            f"{count} x {name}",
        ]
        return self.pick([*forms, f"{name} x{count}", f"{name} ×{count}"])


SCRAPS = [
    *"()[]{}\"':,;+-*x×|\t\n\\/&>#~.0129",
    *("999999999999", "0", "101", "pts", "admiral", "squadrons", "flights", "wings", "class", "on"),
    *("Bastion", "Pickets", "Aerie", "bombers", "Extra Shield", "cruisers", "escorts", "named"),
    *(
        "Total",
        "Faction:",
        "MFV",
        "Catalogue:",
        "[list]",
        "[*]",
        "\n  ",
        "\x1b",
        "²",
        "٣",
        "\u0301",
    ),
    *("Ship\tQty\n", "Name,Class\n", "\\ud800", "2x3", "each", "with", "{dart}", "Azure", "800"),
]


def mangled(rng, text):
    for _ in range(rng.randint(1, 6)):
        at = rng.randrange(len(text) + 1)
        scrap = rng.choice(["", " "]).join(["", *rng.choices(SCRAPS, k=rng.randint(0, 3)), ""])
        text = text[:at] + scrap + text[at + rng.choice([0, 0, 1, 3, 12]) :]
    return text
