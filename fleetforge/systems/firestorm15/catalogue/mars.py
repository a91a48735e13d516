"""The 53 Model Assigned Rules: their ids, names, and a reminder of each in our own words."""

from typing import Annotated, Any, NamedTuple

from pydantic import Field, GetJsonSchemaHandler, field_validator, model_serializer

from fleetforge.files.record import Record
from fleetforge.files.text import slug
from fleetforge.files.words import did_you_mean


class MarRule(NamedTuple):
    name: str
    reminder: str
    on_weapon: bool = False
    has_value: bool = False


_RULES = (
    MarRule("Agile", "Needs no Manoeuvre Test for moving fast in asteroids."),
    MarRule("Assault Blitz", "Anti-boarding fire against it re-rolls its hits."),
    MarRule(
        "Bigger Batteries", 'PD attacks and anti-boarding reach 8"; past 4" needs Clear sight.'
    ),
    MarRule("Biohazard Ammo", "Hits that reach DR also cost 1 CP or AP.", on_weapon=True),
    MarRule("Combustible Cargo", 'When destroyed, hits all within 4" with twice its starting HP.'),
    MarRule("Counter Measures", 'Puts one enemy squadron within 4" Out of Command for the turn.'),
    MarRule("Deck Crews", "Once a game, restores D3 lost Wings to a Flight aboard."),
    MarRule("Dirty Secrets", "Once a game, in an End Phase, see the enemy's hand and discard one."),
    MarRule("Disengage Freight", "Once a game, regains 1 HP and becomes Vulnerable."),
    MarRule("Disruption Cannon", "Hits that reach CR add a damage-free critical.", on_weapon=True),
    MarRule("Disruptor", "After combat, may knock out a system of one enemy in Clear sight."),
    MarRule("Double Mines", "Drops two mines in an activation."),
    MarRule("Drone Mines", 'Its mines may move 2" in each End Phase.'),
    MarRule("Elite Crew", "+1 to hit in a Boarding Assault."),
    MarRule("Elusive Target", "Capital models hit it on 6 only, others on 5 or 6."),
    MarRule("Energy Transfer", "For a turn, +2 dice on one primary weapon and -1 on the rest."),
    MarRule("Espionage", "One more Game Card in hand; without cards, +1 initiative."),
    MarRule("Experienced Engineers", "Repairs succeed on 1 to 4."),
    MarRule("Firing Solution", "May link with the ship's other primary weapons.", on_weapon=True),
    MarRule("Hidden Killer", "With engines cut, cannot be targeted in bands 3 and 4."),
    MarRule("Impervious", "Boarders that survive anti-boarding fire are halved."),
    MarRule("Large Mass", "Attacks on it get +1 to hit."),
    MarRule("Launch Tubes", 'Boards at up to 8".'),
    MarRule("Limited Resources", "-1 to hit in a Boarding Assault that it starts."),
    MarRule("Lots of Guns", "Ignores the effect of Weapon Damage criticals."),
    MarRule("Manoeuverable", 'Turn Limit is 1" less; from 0 it turns freely.'),
    MarRule("Medical Shuttles", 'It and friends within 8" regain 1 CP and 1 AP on a 5 or 6.'),
    MarRule(
        "Minefields", 'After deployment, lays three 5-dice mines within 12" of the centre line.'
    ),
    MarRule(
        "Mine Launchers", 'Instead of firing, throws mines up to 8" dead ahead.', on_weapon=True
    ),
    # No MAR of the book's: it marks a card that prints no AP at all, as against an AP of 0 (p43).
    MarRule("No AP Value", "Has no Assault Point value, and so cannot be boarded."),
    MarRule("No FSD", "Cannot shunt, in or out."),
    MarRule("Pack Hunters", "+1 die for each further ship with it, up to +2.", on_weapon=True),
    MarRule("Point Defence Barrage", "Its PD can attack Small models, hitting on 4 or more."),
    MarRule("Pride of the Fleet", "A Magazine Explosion only costs it 2 HP."),
    MarRule("Protected Systems", "Shrugs off a critical's effect on 4 or more; a 1 adds another."),
    MarRule("Quick Launch", "Its Flights may activate in the turn that they launch."),
    MarRule("Reinforced Fore", "+1 CR against attacks wholly from its fore arc."),
    MarRule("Reinforced Port/Starboard", "+1 CR against attacks wholly from a side arc."),
    MarRule(
        "Repair Shuttles",
        'That many friends within 8" clear their critical effects on a 5 or 6.',
        has_value=True,
    ),
    MarRule("Scatter Cannon", "In band 1, one roll hits every enemy in its arc.", on_weapon=True),
    MarRule("Scout", "The fleet with most Scouts may redeploy one squadron."),
    MarRule("Sector Shielding", "For a turn, +1 Shield in one arc and -1 in the others."),
    MarRule("Secured Bulkheads", "Boarders score 2 fewer hits on it."),
    MarRule("Shield Projector", 'Its shields cover any attack into or through 4" around it.'),
    MarRule("Shunt Matrix", "May jump 2 to 8 D6 inches in a straight line instead of moving."),
    MarRule("Special Forces", "In boarding, re-rolls its misses or has attackers re-roll hits."),
    MarRule("Split Berth", "The squadron's Wings launch as one Flight and cannot land on it."),
    MarRule("Stealth Systems", "Attacks from band 3 or 4 re-roll their hits."),
    MarRule("Superior Design", "Criticals cost it half the CP and AP, and start no fires."),
    MarRule("Systems Network", 'Shares its cloak with networked squadron-mates within 4".'),
    MarRule("Target Resolution", 'Its parent gets +1 to hit targets within 8" of this escort.'),
    MarRule("Torpedo Spook", "Defensive Fire against its torpedoes re-rolls its successes."),
    MarRule("Uncommon Class", "A squadron may hold only one such model."),
    MarRule("Vulnerable", "The enemy may re-roll criticals against it."),
)

MARS = {slug(rule.name): rule for rule in _RULES}
OTHER_SPELLINGS = {
    "maneuverable": "manoeuverable",
    "manoeuvrable": "manoeuverable",
    "minefield": "minefields",
    "packhunter": "pack-hunters",
    "pointdefensebarrage": "point-defence-barrage",
    "reinforcedstarboardport": "reinforced-port-starboard",
    "systemnetwork": "systems-network",
}
"""Ids by other names that people write, in lower-case letters alone."""


class Mar(Record):
    """A MAR on a card, a weapon or an option: `"agile"`, or `{ id = "...", value = 2 }`."""

    id: Annotated[str, Field(json_schema_extra={"enum": list(MARS)})]
    value: Annotated[int, Field(strict=True, ge=0, le=100)] | None = None

    @classmethod
    def _expanded(cls, shorthand: Any) -> Any:
        return {"id": shorthand} if isinstance(shorthand, str) else shorthand

    @field_validator("id")
    @classmethod
    def _known(cls, given: str) -> str:
        if given in MARS:
            return given
        if slug(given) not in MARS:
            raise ValueError(f'"{given}" is not a MAR of this edition.{did_you_mean(given, MARS)}')
        return slug(given)

    @model_serializer(mode="wrap")
    def _shortest(self, table: Any) -> Any:
        plain = self.value is None and self.notes is None and not self.model_extra
        return self.id if plain else table(self)

    @classmethod
    def __get_pydantic_json_schema__(cls, core: Any, handler: GetJsonSchemaHandler) -> Any:
        schema = handler(core)
        table = handler.resolve_ref_schema(schema)
        if "anyOf" not in table:
            either = [{"enum": list(MARS)}, dict(table)]
            table.clear()
            table["anyOf"] = either
        return schema

    @property
    def label(self) -> str:
        name = MARS[self.id].name
        return name if self.value is None else f"{name} ({self.value})"
