"""A squadron's size as people write it, or as the date that a spreadsheet made of it."""

import re

from fleetforge.systems.firestorm15.catalogue.notation.values import plain, quoted

_RANGE = re.compile(r"(\d{1,3})(?:\.0)?(?: ?(?:-|to|or|/|\.\.) ?(\d{1,3}))?(?: models?| ships?)?")
_DATE = re.compile(r"(?:(?:\d{1,4}|[^\W\d_]{1,12})(?:[-/., ]+|$)){2,3}")
_SERIAL_DAY = re.compile(r"\d{5}([.,]0+)?")
_MONTHS = (
    "jan|ene|gen|sty|tammi|led|янв",
    "feb|fev|lut|helmi|uno|фев",
    "mar(?!ras)|mrz|mrt|maa|bre|мар",
    "apr|avr|abr|kwi|huhti|dub|апр",
    "ma[yigj]|mei|touko|kve|ма[ия]",
    "jun|juin|giu|cze|kesa|cvn|июн",
    "jul|juil|lug|lip|heina|cvc|июл",
    "aug|aou|ago|sie|elo|srp|авг",
    "sep|set|wrz|syys|zar|сен",
    "o[ckt]t|out|paz|loka|rij|окт",
    "nov|lis|marras|ноя",
    "de[czs]|dic|gru|joulu|pro|дек",
)
# Chinese, Japanese and Korean mark each number of a date as year, month or day.
_UNITS = re.compile(plain("[年月日]|년|월|일"))


def read_squadron(text: str) -> dict[str, int]:
    """`2-3`, `2 to 3`, `1`, `03-Feb`."""
    if found := _RANGE.fullmatch(plain(text)):
        least, most = int(found[1]), int(found[2] or found[1])
        if least > most:
            raise ValueError(f"{quoted(text)} has the larger number first.")
    elif recovered := undated(text):
        least, most = recovered
    elif _SERIAL_DAY.fullmatch(plain(text)) or _date_parts(text):
        raise ValueError(f'the spreadsheet turned this size into the date {text}; write "2 to 3".')
    else:
        advice = ' If the spreadsheet made a date of it, write "2 to 3".' * bool(_as_date(text))
        raise ValueError(f"{quoted(text)} is not a squadron size such as 1, 2-3 or 2 to 3.{advice}")
    return {"min": least, "max": most}


def undated(text: str) -> tuple[int, int] | None:
    """3 February and 2 March were both `2-3`, since the smaller number is written first."""
    parts = _date_parts(text)
    if parts is None or _RANGE.fullmatch(plain(text)):
        return None
    least, most = sorted(parts[:2])
    # A spreadsheet adds the current year. Any other may have been typed: `2-15` can become the
    # first of February 2015, and `26-02-03` starts with its year.
    is_year_in_doubt = parts[2] is not None and not 2020 <= parts[2] < 2100
    if is_year_in_doubt and (least == 1 or most > 12):
        return None
    return (least, most) if 1 <= least <= 12 and most <= 31 else None


def _as_date(text: str) -> str | None:
    date = re.sub(r"[ t]\d{1,2}:\d\d.*", "", plain(text))
    date = re.sub(r"\bde\b", " ", _UNITS.sub(" ", date))
    return date if _DATE.fullmatch(date) and re.search(r"\d", date) else None


def _date_parts(text: str) -> tuple[int, int, int | None] | None:
    """Day and month in either order, and the year."""
    date = _as_date(text) or ""
    numbers, names = re.findall(r"\d+", date), re.findall(r"[^\W\d_]+", date)
    months = [n for name in names for n, month in enumerate(_MONTHS, 1) if re.match(month, name)]
    year = None
    if len(numbers) + len(months) == 3 and numbers:
        year = int(numbers.pop(0 if len(numbers[0]) == 4 else -1))
        year += 2000 if year < 100 else 0
    parts = [*months, *map(int, numbers)]
    return (parts[0], parts[1], year) if len(parts) == 2 and len(months) == len(names) else None
