"""The errors that a user can cause, and so must be able to read."""


class FleetforgeError(Exception):
    """Something went wrong that the user can mend. Each problem names its place and cause."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)


class InputError(FleetforgeError):
    """A file, a name or a value cannot be read."""


class SaveError(FleetforgeError):
    """A file could not be written. What was there before is untouched."""


def placed(error: InputError, place: str) -> InputError:
    """The same problems, each under the name of its file."""
    return InputError(*(f"{place}: {problem}" for problem in error.problems))
