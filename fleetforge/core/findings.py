"""What a rule reports. Code goes by a finding's rule, path and facts; the message is for people."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

ListPath = tuple[int | str, ...]
"""The way to one row of a list's outline. It is empty for the list as a whole."""

Facts = Mapping[str, int | float | str]
"""The names and numbers behind a finding. Some keys mean the same in every game:

`count` is what the list has, and `limit` what is allowed or needed. `over` is how much too much,
and `short` how much is missing. `card` is a card's name, and `gauge` the id of the gauge at fault.
"""


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


@dataclass(frozen=True, slots=True)
class Finding:
    rule: str
    severity: Severity
    squadron: int | None  # Counted from 1.
    message: str
    waived: str | None = None  # The organiser's reason for letting an error pass.
    # These two stay out of `==`, as in release 1.0.0.
    path: ListPath = field(default=(), compare=False)
    facts: Facts = field(default_factory=dict, compare=False)

    @property
    def key(self) -> tuple[object, ...]:
        """What tells this finding from any other, however it is worded."""
        return self.rule, self.path, *sorted(self.facts.items())

    @property
    def is_error(self) -> bool:
        return self.severity is Severity.ERROR


def excess(count: int, limit: int) -> dict[str, int]:
    """The facts of a number that is over its limit."""
    return {"count": count, "limit": limit, "over": count - limit}
