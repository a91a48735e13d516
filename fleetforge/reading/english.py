"""The English that talk is known by. Capitals such as LISTED stand for what `outlines.py` says."""

import re
from functools import lru_cache


def _any(words: str) -> str:
    """A pattern for any of these words. An underscore is a space within a phrase."""
    return rf"\b(?:{'|'.join(words.split())})\b".replace("_", " ")


def _either(*patterns: str, flags: int = 0) -> re.Pattern[str]:
    return re.compile("|".join(patterns), flags)


_MONTH = _any(
    "jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)? sep(?:t|tember)? "
    "oct(?:ober)? (?:nov|dec)(?:ember)?"
)
_NUMBERED = _any(
    "page turn no table round version rev draft day room edition ext flat week season post mk "
    "attempt windows iphone galaxy armada fsa?"
)
_STREET = _any("street st road rd lane avenue ave close way drive court place")
_HARMLESS = _either(
    r"\S{1,60}@\S+|\bwww\.\S+",
    r"\d+[/.:-]\d+[/.:-]\d+|\b\d\d?/\d\d?\b|\b(?:19|20)[1-9]\d\b",  # 12/12/2026
    rf"\b\d+(?:st|nd|rd|th|\.)?(?: of)? {_MONTH}|{_MONTH} \d+",
    r"\b\d+ ?(?:[ap]\.?m|o'clock|ish|h\d*)\b|\b\d\d?[:.]\d\d\b",
    r"\+?\(?\d[\d ()./-]{7,}\d|\b\d{5,}\b|#\d+",  # A telephone number, a reference.
    r"\b\d+(?:st|nd|rd|th) (?:out )?of \d+|\b\d+[hdw]\b",  # A placing; a post's age.
    r"\b(?:age|ticket|year|seen by|id|ref|member(?:ship)?|booking|seat|rank)(?: no)?\W{1,3}\d+\b"
    r"(?! ?x)",
    r"^(?:models|ships)\W+(?:[7-9]|\d\d)$",  # More than a squadron holds, so the whole fleet's.
    r"\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6} \d\d? ?- ?\d\d?\b",
    r"[£$€] ?[\d.,]+|[\d.,]+ ?[%€]",
    rf"(?:{_NUMBERED}\.? ?#?|\bv)\d+(?:\.\d+)?(?: of \d+)?(?! ?x| \w\w\w+s\b)\b|\b\d\.\d\b",
    r"\b[346] ?x ?[346](?=(?: or \dx\d)? (?:table|mat|board))",
    r"\b(?:table|mat)s?\b\W*(?:\w+\W+)?[346]x[346]",
    r"^\d+\w?,? [a-z ,]{5,50}(?= (?-i:[A-Z]{1,2}\d\w? \d[A-Z]{2})$)",  # Before a postcode.
    rf"\b\d+\w?,? (?:\w+ ){{1,3}}{_STREET}|\b(?-i:[A-Z]{{1,2}}\d\w? \d[A-Z]{{2}})\b",
    flags=re.I,
)
# Numbers that count nothing: `Squadron 2`, `22%`, `3rd`. The first group is the word to keep.
NO_COUNT = _either(
    r"\b(squadron|sq|sqn|sqd|squad|group|unit|tier|flight|wing) ?#?\d+\b",
    r"[\d.,]+ ?%|(?<=\d)[.,]0+\b|\b\d+(?:st|nd|rd|th)\b",
    flags=re.I,
)
_IN_A_SERIES = (
    "(?-i:[A-H]|I{1,3}|IV|VI?)|alpha|bravo|beta|charlie|gamma|delta|red|blue|green|gold|port|"
    "starboard|left|right"
)
NAMES_TWO = re.compile(
    rf"\b(?:{_IN_A_SERIES}) ?(?:and|&|\+|/) ?(?:{_IN_A_SERIES})\b|\b(?:twin|pair of) .*squadrons",
    re.I,
)
# `Squadrons 4 and 5`, `Sqn 2/3`, `Both flanks`, `Screen x2`.
NAMES_SEVERAL = _either(
    NAMES_TWO.pattern,
    _any("squadrons sqns squads units groups both each twice"),
    r"\d(?:\w\w)? ?(?:and|&|\+|/|,|to) ?\d|\bx ?\d|\d ?x\b",
    _any("first second third fourth fifth one two three four") + " (?:and|&) ",
    flags=re.I,
)

GREETING = re.compile(
    _any("hi hello hey hiya dear morning evening afternoon greetings hallo bonjour hola"), re.I
)
_FAREWELLS = _any(
    "thanks thank thx ta ty cheers regards rgds best sincerely yours bye sent_from sent_with "
    "get_outlook see_(?:you|u|ya) cya luck created exported generated welcome thoughts comments "
    "greetings feedback appreciated merci danke gruss gruß grüße cordialement saludos"
)
FAREWELL = re.compile(rf"(?:\w+ ){{0,2}}{_FAREWELLS}", re.I)
_OF_TALK = re.compile(
    _any(
        "i me my we you your it is are was were be am have has had will would can could should do "
        "this that these they there here to for but if so not at from please hope sorry thanks all"
    ),
    re.I,
)
A_TOTAL = re.compile(r"\b(?:[5-9]\d\d|1\d{3})(?!\d)")  # More than a squadron costs.
OF_THE_LIST = _any(
    "lists? fleets? army roster games? mfv max limit event entry tournament open total left "
    "remaining rest spare unspent difference allowed budget balance"
)
PARTS = _any("(?:squadron|sqn|squad|ship|model|unit|escort|wing|flight|token|upgrade|option)s?")
COMMANDS = _any("admiral flagship commander")
POINTER = _any(
    "them those(?!_of) these ones (?:last|first|top|bottom)_(?:N|line|row|entry|lot|item)"
)
NEGATION = _any(r"no not none never without cannot \w+n't dont wont cant")
# `Squadron 4: as above`
REPEATED = rf"^PART ; .*{_any('same identical as_above as_PART duplicate copy repeat')}"
MANY = _any("each both apiece twice doubled again")
ALTERING = _any(
    "add drop remove swap switch replace instead correction typo edit forgot actually ignore "
    "scratch delete minus except alternatively alternative backup reserves? sideboard optional "
    "or not without maybe either own wishlist spares double lose"
)
CHANGED = _any(
    "added dropped removed swapped switched replaced changed cut ditched gave moved upgraded "
    "updated corrected amended fixed traded left sold shelved"
)
# Any of these may take a list back, or alter it with little else said.
CORRECTING = _any(
    r"add(?:ing)? drop(?:ping|out)?(?!_me_a|_\w+_off) remov(?:e|ing|al) swap(?:ping)? "
    r"switch(?:ing)? replac\w+ forgot_(?:my|the|an?) "
    r"instead correction typo edit ignore disregard scratch scrap delete change minus withdr\w+ "
    r"cancel\w* retract\w* supersed\w+ obsolete outdated out_of_date draft provisional meant ditto "
    "(?:pull|pulling|me|i'?m)_out (?:can'?t|cannot|won'?t)_(?:make|come) same_again for_the_rest "
    "(?:more|rest|list)_to_follow old_list"
)
# These do so only beside something of the list.
CHANGING = f"{ALTERING}|{CHANGED}|{NEGATION}|{MANY}|" + _any(
    "also plus too as_well make should rather mistake missed missing extra more fewer less only "
    r"forget might cut ditch\w* leave bin bench\w* home give gets? put move bump increase reduce "
    "maximum maxed full minimum upgrade downgrade amend update out off up_to down_to becomes now "
    "wrong oops needs? want duplicated matching trade strike another second third same as_last"
)
UNSURE = f"{ALTERING}|{NEGATION}|{_any('if home spare dropped removed')}"
_FORMER = _any(
    "old previous earlier original was sorry oops update meant unused alt wish bench alternate "
    "dropping replacing swapping less change another again"
)
SETTING_ASIDE = f"{UNSURE}|{CHANGED}|{_FORMER}"
NOT_TAKEN = _any(
    "alternat\\w+ backup drop(?:ped|ping)? instead maybe not optional removed? replac\\w+ "
    "reserves? sideboard swap\\w* revised amend\\w* erratum whoops possibly subs to_buy "
    "to_paint unpainted proxies borrowed"
)
OF_A_LABEL = _any("list fleet version ships? models? at the i my out taken taking for")
KNOWN = _either(
    *(SETTING_ASIDE, MANY, OF_THE_LIST, COMMANDS, GREETING.pattern),
    _any("subject the and also plus make for with pts points same ditto i'm allies everything"),
)
_SOME = r"(?:(?:the|my|a|an|both|all|N|OWN|of|in|old|usual|second|any|faction) )*"
_ORDERS = _any("add adding also plus drop dropping remove swap replace make minus without forgot")
# plus a UNLISTED; drop the LISTED; the LISTED should be N; make that N
AMENDMENT = _either(
    rf"(?:{_ORDERS}|\+|\b(?:and|with|takes?|taking) (?:an?|N|OWN)) {_SOME}(?:x )?(?:UN)?LISTED",
    r"LISTED (?:are now|is now|to) N|should be N\b",
    r"\bmake (?:that|it|them) N\b(?! [a-z]+s\b)",
    r"\b(?:add|plus|drop|remove|swap|replace|also \w+) (?:an?|the|my) Name",
    r"^(?:and|plus) an? (?:Name|\w+\W*$)",
)
# the LISTED and the LISTED are one PART; the same PART as the LISTED
_ONE = r"(?:one|same|single|mixed|N) PART\b"
SHARING = (
    rf"(?:LISTED|PART) (?:.* )?(?:are|form|as|in|make) (?:\w+ )?{_ONE}|{_ONE} (?:as|with|together)"
)
# OPTION on the PART; the LISTED all have OPTION
_ANY_SHIP = "(?:PART|LISTED|everything|big one)"
FITTED = rf"OPTION on (?:the |all |my )*{_ANY_SHIP}|{_ANY_SHIP} (?:all )?ha(?:ve|s) OPTION"
# dropped the UNLISTED; without a FOREIGN
LEFT_OUT = re.compile(rf"(?:{_any('dropped ditched swapped replaced without')}) {_SOME}UNLISTED")
# Above a quoted list, any of these may take it back.
TAKES_BACK = _either(
    NEGATION, _any(r"cancel\w* remove ignore disregard wrong out withdraw\w* switch\w*"), flags=re.I
)
# N PART , N PART; number of PART : N
SUMMARY = _either(
    r"(?=.*(?:N (?:PART|ABSENT).*N |total|COST))"
    r"(?:(?:OW)?N (?:PART|ABSENT|activations|drops)|COST|pts|points|total|in|all|and|of|\W)+",
    r"(?:Name of|total) (?:PART|activations) : N",
)
AN_EXAMPLE = re.compile(r"\b(?:e\.?g|as in|for example|for instance|such as)\b\W*[^,.]*", re.I)
SENTENCE_END = re.compile(r"(?<=[a-z)]{2}[.!?]) +")


@lru_cache(maxsize=1024)
def is_sentence(text: str) -> bool:
    """Whether it is worded as talk is, and not as an item or a title."""
    words = re.findall(r"[^\W\d_][\w']*", text)
    lower = sum(each.islower() or (text.isupper() and len(words) > 7) for each in words)
    is_ended = text.rstrip(" :;)(").endswith((".", "!", "?", ",")) or text.endswith(":")
    is_long = len(words) >= 4 and lower >= 3 and bool(_OF_TALK.search(text))
    return is_long or (is_ended and len(words) > 1 and lower > 0)


def without_dates(text: str) -> str:
    """The text without dates, times, addresses, telephone numbers and the like."""
    return _HARMLESS.sub(" ", text[:3000])
