"""Whether words that no reader used could bear on the list.

A sentence is first put in outline: what is plainly harmless goes, and names and counts become
capitals. "Sorry, the Pilgrims should be 6" is `sorry , the LISTED should be N`.

    LISTED    a card or option that the list holds     N      a count
    UNLISTED  one that it could hold, but does not     COST   a larger number
    FOREIGN   a card of another faction                PART   `squadron`, `frigate`, `wing`
    Name      an unknown word with a capital           ABSENT a part that the list lacks
    SLIP      nearly a model's name
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cached_property

from fleetforge.core.catalogue import Catalogue
from fleetforge.core.document import Purpose, Use
from fleetforge.files.words import NUMBER_WORDS, fold
from fleetforge.reading.mentions import Word, key_of, names_of


class Where(Enum):
    BEFORE = auto()  # The list that follows is the last word.
    TITLE = auto()  # Before it too, and set apart from it.
    AMONG = auto()
    AFTER = auto()
    SIGNATURE = auto()
    BESIDE = auto()  # In a covering note, or above a forwarded list.


_ABOVE = (Where.BEFORE, Where.TITLE)


def _any(words: str) -> str:
    return rf"\b(?:{'|'.join(words.split())})\b".replace("_", " ")


LARGEST_COUNT = 24
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)\b"
)
_HARMLESS = re.compile(
    rf"\S{{1,60}}@\S+|\bwww\.\S+|\d+[/.:-]\d+[/.:-]\d+|\b\d+ ?(?:[ap]\.?m|o'clock|ish|h\d*)\b"
    rf"|\b\d\d?[:.]\d\d\b|\b\d\d?/\d\d?\b|\b(?:19|20)[1-9]\d\b|\+?\(?\d[\d ()./-]{{7,}}\d"
    rf"|\b\d+(?:st|nd|rd|th|\.)?(?: of)? {_MONTH}|\b{_MONTH} \d+|[£$€] ?[\d.,]+|[\d.,]+ ?[%€]"
    r"|\b(?:page|turn|unit|no|table|round|version|v|rev|draft|day|room|tier|edition|ext|flat"
    r"|week|season|post"
    r"|part|mk|mark|take|attempt|windows|iphone|galaxy|armada|fsa?)\.? ?#?\d+(?:\.\d+)?(?: of \d+)?"
    r"(?! ?x)(?! (?-i:[A-Z])\w+s\b)\b|\b\d\.\d\b|#\d+|\b\d{5,}\b|\b[346] ?x ?[346](?= (?:table"
    r"|mat|board))"
    r"|\b\d+\w?,? (?:\w+ ){1,3}(?:street|st|road|rd|lane|avenue|ave|close|way|drive|court|place)\b"
    r"|\b(?-i:[A-Z]{1,2}\d\w? \d[A-Z]{2})\b",
    re.I,
)
_PARTS = re.compile(
    r"(?:squadron|sqn|squad|ship|model|unit|escort|wing|flight|token|upgrade|option|hardpoint)s?"
)
GREETING = re.compile(
    _any("hi hello hey hiya dear morning evening afternoon greetings hallo bonjour hola"), re.I
)
FAREWELL = re.compile(
    r"(?:\w+ ){0,2}"
    + _any(
        "thanks thank thx ta cheers regards best sincerely yours bye sent_from get_outlook "
        "see_you luck "
        "created exported generated welcome thoughts comments feedback appreciated merci danke "
        "gruss gruß grüße cordialement saludos"
    ),
    re.I,
)
_COUNTING = _any("both twice double doubled another second third again each apiece")
_MANY = re.compile(_any("each both apiece twice doubled again"))
_CHANGING = _any(
    "add adding also plus too as_well drop dropping remove removing swap swapping switch replace "
    "replacing change changing make should instead rather actually correction typo mistake meant "
    "edit forgot forgotten forget missed missing extra more fewer less minus only except either "
    "alternative alternatively backup reserve reserves sideboard optional maybe might ignore "
    "scratch scrap delete cancel cut lose ditch leave give gets put move bump increase reduce "
    "at_home maximum maxed full_strength minimum upgrade downgrade amend update out off up_to "
    "down_to becomes now wrong oops needs? spares"
)
_CHANGED = _any(
    "added dropped removed swapped switched replaced changed cut ditched gave moved upgraded "
    "updated corrected amended fixed traded left sold shelved"
)
_NEGATION = r"\b(?:no|not|none|never|without|cannot|\w+n't|dont|wont|cant)\b"
_TAKING = _any(
    "ally allying allies bring bringing take taking field fielding include including run running "
    "use using"
)
_THING = r"\b(?:LISTED|UNLISTED|PART|SLIP)\b"
_SOME = r"(?:(?:the|my|a|an|both|all|N|of|in|old|usual|second) )*"

# What a sentence may say without bearing on the list. Each is cut out of its outline.
_IDLE = re.compile(
    "|".join(
        (
            # the Pilgrims are not painted yet; one of the Wardens is a proxy
            rf"(?:N of )?(?:{_NEGATION}|only|might|needs?|now)? ?(?:(?:be|been|yet|fully|all|quite"
            r"|a|still|being|to) )*\b(?:(?:un)?paint\w*|based|primed|undercoated|assembled|glued"
            r"|varnished|prox\w+|magnetised)\b",
            r"(?<!only )(?<!just )\b(?:N|both) of (?:the|my|them)\b(?=.*\b(?:paint|prox|borrow"
            r"|conver))",
            # let me know if anything needs to change
            r"\b(?:(?:let me know|shout|tell me|say) )?if (?:any\w*|there|i|i've|it|you|that"
            r"|some\w+)"
            r"\b(?:(?!LISTED|N\b|,).)*$",
            r"\b(?:not sure|no idea|can't wait|cannot wait|no worries|no changes?|not changed"
            r"|looking forward|don't know|make it (?:to|on|by|for|in)|turns? out|(?:try|tried"
            r"|trying)"
            r"(?: \w+)? out|thanks again|see you again"
            r""
            r"|(?:first|second|third) (?:time|event|tournament|game|attempt|try|go|post|list))\b",
            r"\bshould (?:all )?be (?:done|fine|ok|okay|legal|ready|fun|good|right|interesting)\b",
            r"\b(?:too (?:few|many|much|\w+y)|(?:more|less) than|N of us|never (?:used|played|run)"
            r"|(?:don't|do not) (?:own|have) (?:any )?(?:more|other|else))\b",
            # at 9; 2 exams
            r"\b(?:at|by|until|till|before|after|around|from|aged?) N\b(?! (?:x|[A-Z]))",
            r"\b(?:N|both|another) (?!(?:x|of|more|extra|less|fewer|not|instead|rather|in|for"
            r"|and|or"
            r"|to|please|now|then|each|too|as|is|are|will|should|with|on|but|so|sorry|thanks"
            r"|actually|times|strong|it|i)\b)[a-z]+\b(?! (?:LISTED|UNLISTED|FOREIGN|PART|SLIP))",
        )
    )
)
# I dropped the Paragon; the Aerie stays at home
_LEFT_OUT = re.compile(
    rf"(?:\b(?:dropped|ditched|cut|removed|swapped(?: out)?|replaced|sold|left|shelved|traded|no"
    rf"|without|instead of|rather than|(?:room|points) for|against|facing|face|fit|afford)\b"
    rf"|{_NEGATION} (?:be )?{_TAKING}) {_SOME}(?:UNLISTED|FOREIGN|ABSENT)\b"
    rf"|\b(?:UNLISTED|FOREIGN) (?:\w+ ){{0,2}}(?:at home|in the post|{_NEGATION}(?! forget))"
)
_WITHDRAWAL = re.compile(
    r"\b(?:withdraw\w*|(?:drop|pull)(?:ping|ing)? out|cancel my|count me out|take me off"
    r"|(?:can't|cannot|won't|not|no longer|unable)(?: be able| going)?(?: to| be)? "
    r"(?:make it|come|coming|attend\w*|play(?:ing)?)(?! (?:until|till|before|by|to the|for))"
    r"|change of plan|(?:don't|do not) use (?:this|it|that)|send (?:you )?(?:a new|another)"
    r"|wrong (?:file|attachment)|(?:ignore|disregard|scratch|scrap) (?:that|this|the (?:above"
    r"|attach\w+|list above))(?! (?:if|N))|same again|ditto)\b"
)
_POINTER = _any(r"them those these (?:last|first|top|bottom)_(?:N|line|row|entry|lot|item)")
# 3 squadrons, 8 models; number of squadrons: 3
_SUMMARY = re.compile(
    r"(?=.*(?:N PART.*N |total|COST))(?:N (?:PART|activations|drops)|COST|total|in|all|and|of|\W)+"
    r"|(?:Name of|total) (?:PART|activations) : N"
)
_OF_THE_LIST = re.compile(
    _any(
        "lists? fleets? army roster games? mfv max limit event entry tournament open total left "
        "remaining spare unspent"
    )
)
_OF_TALK = re.compile(
    _any(
        "i me my we you your it is are was were be am have has had will would can could should do "
        "this that these they there here to for but if so not at from please hope sorry thanks all"
    ),
    re.I,
)
_COMMANDS = re.compile(r"\b(?:admiral|flagship|commander)\b", re.I)


def is_sentence(text: str) -> bool:
    """Whether it is worded as talk is, and not as an item or a title."""
    words = re.findall(r"[^\W\d_][\w']*", text)
    lower = sum(each.islower() for each in words)
    is_ended = text.rstrip(" :;)(").endswith((".", "!", "?", ",")) or text.endswith(":")
    is_long = len(words) >= 4 and lower >= 3 and bool(_OF_TALK.search(text))
    return is_long or (is_ended and len(words) > 1 and lower > 0)


def without_dates(text: str) -> str:
    """The text without dates, times, addresses, telephone numbers and the like."""
    return _HARMLESS.sub(" ", text[:3000])


def sets_aside(label: str) -> bool:
    """Whether a label says that its ships are not simply more of the list, as `Old list:` does.

    A name may hold such a word among others, as `Old Guard` does.
    """
    words = re.findall(r"[^\W\d_][\w']*", label)
    marked = [each for each in words if _ASIDE.fullmatch(fold(each))]
    marked = [each for each in marked if fold(each) != "own" or "I" in words]
    others = [each for each in words if each not in marked and not _PLAIN.fullmatch(fold(each))]
    return bool(marked) and not (others and all(each[0].isupper() for each in words[-1:] + others))


def leftover(use: Use) -> str:
    """The line without the names that the reader took from it."""
    text, nickname = use.line.text, use.nickname if use.purpose is Purpose.ENTRY else ""
    for name in sorted((*use.names, nickname), key=len, reverse=True):
        if name[:1].isdigit() or name[-1:].isdigit():
            text = re.sub(rf"(?<!\d){re.escape(name)}(?!\d)", " ; ", text, count=1)
        elif name:
            text = text.replace(name, " ; ", 1)
    return text


class Talk:
    """Judges words beside one list."""

    def __init__(self, catalogue: Catalogue, entries: Sequence[Use]) -> None:
        self.catalogue, self.entries = catalogue, entries

    @cached_property
    def _counts(self) -> dict[str, set[int]]:
        """For each card that is listed, the counts that talk could rightly give it."""
        counts: dict[str, list[int]] = defaultdict(list)
        for use in self.entries:
            for card in use.cards:
                counts[card].append(max(use.counts, default=1))
        return {card: {*each, sum(each)} for card, each in counts.items()}

    @cached_property
    def _factions(self) -> set[str]:
        index = self.catalogue.index
        return {"", *(index[each].faction for each in self._counts if each in index)}

    @cached_property
    def _listed_text(self) -> str:
        return key_of(" ".join(name for each in self.entries for name in each.names))

    @cached_property
    def _parts(self) -> str:
        """The words for what the list holds: `squadron`, `heavy cruiser`, `option`."""
        index = self.catalogue.index
        kinds = " ".join(fold(index[each].kind) for each in self._counts if each in index)
        words = (each for use in self.entries for each in self.words(use.line.text))
        is_fitted = any(each.kind == "fitting" for each in words)
        fittings = "wing flight token upgrade option hardpoint" * is_fitted
        return f"squadron sqn ship model unit {kinds} {fittings}"

    @cached_property
    def _flagships(self) -> set[str]:
        found: set[str] = set()
        above: Sequence[str] = ()
        for use in self.entries:
            above = use.cards or above
            found.update(above if _COMMANDS.search(use.line.text) else ())
        return found

    def words(self, text: str) -> list[Word]:
        return list(names_of(self.catalogue).words(text))

    def in_entry(self, use: Use) -> str | None:
        """Why a line that was read holds more than was read from it."""
        text = leftover(use)
        if use.nickname:
            is_quoted = re.search(f"[\"']{re.escape(use.nickname)}[\"']", use.line.text)
            if not is_quoted and NAMES_SEVERAL.search(use.nickname):
                return f'"{use.nickname}" may stand for more than one of these'
            if not is_quoted and "class" not in fold(text) and sets_aside(use.nickname):
                return f'"{use.nickname}" may mean that it is not taken, or replaces another line'
        if "?" in text:
            return "it has a question mark"
        taken = {*use.counts, *use.costs, 0, 1}
        if all(each.isdecimal() and int(each[:9]) in taken for each in re.findall(r"\w+", text)):
            return None
        words = self.words(_SHARE_OR_LABEL.sub(" ", text))
        is_restated = bool(re.search(r"[:(\[]", use.line.text))
        for before, word in zip([Word(" "), *words], words, strict=False):
            number, folded = _number(word), fold(word.text)
            is_own = any(each.id in use.cards for each in word.cards)
            is_a_label = is_restated or (use.counts and _number(before) is None)
            is_another = word.cards and not (is_own and is_a_label)
            is_a_change = not word.kind and (_MANY.fullmatch(folded) or _UNSURE.fullmatch(folded))
            if is_another or is_a_change or not (number is None or number in taken):
                return f'"{word.text}" was not read, and may change the list'
        return None

    def in_remark(self, text: str, where: Where, figures: Sequence[float] = ()) -> str | None:
        """Why words that were not read may bear on the list. `figures` have been read."""
        text = _SHARE_OR_LABEL.sub(" ; ", without_dates(text)).replace("×", " x ")
        is_talk = is_sentence(text)
        for sentence in re.split(r"(?<=[a-z)]{2}[.!?]) +", text):
            words = self.words(sentence)
            outline = " ".join(self._outline(words, is_talk, figures))
            if reason := self._in_sentence(outline, words, where, is_talk):
                return reason
        return None

    def _in_sentence(self, said: str, words: list[Word], where: Where, is_talk: bool) -> str | None:
        def has(pattern: str) -> bool:
            return bool(re.search(pattern, said))

        if _WITHDRAWAL.search(said) and not (where in _ABOVE and has("(?:ignore|disregard) that")):
            return "it may withdraw or change the list"
        if _SUMMARY.fullmatch(said.replace("ABSENT", "PART")):
            return None
        is_old_news = where in _ABOVE and has(_CHANGED)
        said = _LEFT_OUT.sub(";", said).replace("ABSENT", "PART")
        said = _IDLE.sub(";", said) if is_talk or where is not Where.AMONG else said
        if has(r"\bN (?:x )?(?:FOREIGN|SLIP)|\bx N\b|\bN x\b") or (
            not is_talk and has(r"\btwice\b")
        ):
            return "it counts something that is not in the list"
        if not is_talk and not has(f"{_CHANGING}|{_COUNTING}|{_NEGATION}"):
            return _in_label(said, where)
        if has("UNLISTED") or has(rf"(?:{_TAKING}|add|plus|and|for) {_SOME}(?:FOREIGN|SLIP)"):
            return "it names something that is not in the list"
        cards = {e.id for word in words if not word.is_plural for e in word.cards if e.is_model}
        if has(_COMMANDS.pattern) and has("LISTED") and cards - self._flagships:
            return "it may say which ship is the flagship"
        is_counted = has(rf"\bN\b|{_COUNTING}|(?:add|plus|and) an? Name")
        is_counted = is_counted or (where not in _ABOVE and has(r"\ban? (?:\w+ )?LISTED"))
        is_changed = has(f"{_CHANGING}|{_CHANGED}|{_NEGATION}")
        if is_old_news and not has(rf"\bN\b|{_ALTERS.pattern}"):
            return None
        if has(_THING) and (is_counted or is_changed):
            return "it may change the list"
        is_altered = has(_ALTERS.pattern) and (has(_POINTER) or where is Where.AMONG)
        if is_altered or has(r"(?:\b(?:add|plus|drop|remove|swap|replace) |^and )(?:an?|the) Name"):
            return "it may change the list"
        is_terse = len(words) < 9 and where not in _ABOVE and not said.endswith("?")
        if has(r"\bN\b") and (is_terse or is_changed or has(f"N Name|{_POINTER}")):
            return "it gives a number that was not read"
        return None

    def _outline(self, words: list[Word], is_talk: bool, figures: Sequence[float]) -> Iterator[str]:
        for at, word in enumerate(words):
            before = fold(words[at - 1].text) if at else ""
            number, after = _number(word), words[at + 1 : at + 3]
            if number is not None:
                yield self._figure(word, number, before, after, figures)
            elif word.kind in ("card", "fitting"):
                yield self._thing(word, before, is_talk)
            elif word.kind == "faction":
                yield "faction"
            elif word.kind or _PARTS.fullmatch(fold(word.text)):
                is_held = fold(word.text).removesuffix("s") in self._parts
                yield "PART" if is_held else "ABSENT"
            else:
                yield self._unknown(word.text, before, is_talk)

    def _figure(
        self, word: Word, number: int, before: str, after: list[Word], figures: Sequence[float]
    ) -> str:
        following = [fold(each.text) for each in after[:1]]
        if number in figures or following in (["st"], ["nd"], ["rd"], ["th"]):
            return ";"
        if number > LARGEST_COUNT or following in (["pts"], ["pt"], ["points"], ["point"]):
            return "COST"
        named = [card.id for each in after[:1] for card in each.cards]
        is_known = before in ("the", "my", "those", "all", "added", "painted")
        if is_known and any(number in self._counts.get(each, ()) for each in named):
            return "the"  # The 3 Sentinels, of which the list has three.
        is_a_pronoun = word.text.isalpha() and number <= 2 and not any(e.kind for e in after)
        is_a_pronoun &= fold(word.text) != "two" and following not in (["more"], ["of"], ["less"])
        return "one" if is_a_pronoun and before not in ("drop", "add", "remove", "be") else "N"

    def _thing(self, word: Word, before: str, is_talk: bool) -> str:
        if any(each.id in self._counts for each in word.cards):
            return "LISTED"
        if not word.cards and key_of(word.text).removesuffix("s") in self._listed_text:
            return "LISTED"
        is_picked = before in ("a", "an", "the", "my", "another", "add", "plus", "and", "with", "x")
        is_picked = is_picked or _number(Word(before)) is not None or " " in word.text
        if word.text.islower() and is_talk and not (word.is_plural or is_picked):
            return word.text  # It would be poetic justice.
        is_foreign = word.cards and not any(each.faction in self._factions for each in word.cards)
        if is_foreign and word.text.islower() and before in ("the", "a", "an", "my", "and"):
            return word.text
        return "FOREIGN" if is_foreign and self.entries else "UNLISTED"

    def _unknown(self, text: str, before: str, is_talk: bool) -> str:
        is_counted = before == "x" or _number(Word(before)) is not None
        is_name = text[0].isupper() and len(text) > 2
        if len(text) > 4 and (is_counted or not is_talk or (is_name and before in ("a", "the"))):
            near = names_of(self.catalogue).near(text)
            if any(each.faction in self._factions or not self.entries for each in near):
                return "SLIP"
        is_english = _ENGLISH.fullmatch(folded := fold(text))
        return "Name" if is_name and not is_english and (before or not is_talk) else folded


_ALTERS = re.compile(
    _any(
        "add drop remove swap switch replace instead correction typo edit forgot actually ignore "
        "scratch delete minus except alternatively alternative backup reserves? sideboard optional "
        "or not without maybe either own wishlist spares double lose"
    )
)
_UNSURE = re.compile(rf"{_ALTERS.pattern}|{_NEGATION}|\b(?:if|home|spare|dropped|removed)\b")
_ASIDE = re.compile(
    f"{_UNSURE.pattern}|{_CHANGED}|"
    + _any("old previous earlier original was sorry oops update meant unused alt wish bench")
)
_PLAIN = re.compile(_any(r"list fleet version ships? models? at the i my out taken taking for"))
_ENGLISH = re.compile(
    "|".join(
        (
            *(_CHANGING, _CHANGED, _NEGATION, _COUNTING, _TAKING, _ALTERS.pattern),
            *(GREETING.pattern, _OF_THE_LIST.pattern, _COMMANDS.pattern),
            _any("subject the and for with pts points withdraw same ditto"),
        )
    )
)
_SHARE_OR_LABEL = re.compile(
    r"[\d.,]+ ?%|\b(?:squadron|sqn|sqd|squad|group|unit|tier|flight|wing) ?#?\d+\b"
    r"|(?<=\d)[.,]0+\b|\b\d+(?:st|nd|rd|th)\b",
    re.I,
)
# `Squadrons 4 and 5`, `Sqn 2/3`, `Both flanks`, `Screen x2`.
NAMES_SEVERAL = re.compile(
    r"\b(?:squadrons|sqns|squads|units|groups|both|each|twice)\b|\d(?:\w\w)? ?(?:and|&|\+|/|,"
    r"|to) ?\d"
    r"|\b(?:first|second|third|fourth|fifth|one|two|three|four) (?:and|&) |\bx ?\d|\d ?x\b",
    re.I,
)


def _in_label(said: str, where: Where) -> str | None:
    """Judges a few words that are no sentence: a title, a signature, or an item that was missed."""
    is_of_the_list = bool(_OF_THE_LIST.search(said))
    is_a_name = bool(re.search("Name|faction", said)) and not re.search(
        r"[(,+]|PART|\bwith\b|w /", said
    )
    is_set_apart = where in (Where.TITLE, Where.SIGNATURE, Where.BESIDE)
    is_named = (is_a_name and is_set_apart) or (is_of_the_list and where is not Where.AMONG)
    is_named = (
        is_named or said.startswith("subject") or (where is Where.SIGNATURE and said == "SLIP")
    )
    is_named = is_named or (is_a_name and where in _ABOVE and "UNLISTED" not in said)
    is_counted = re.search(r"\bN (?:x |[-:|,] )?(?:[A-Z]|$)|(?:LISTED|PART) \W*(?:x )?N\b", said)
    is_counted = is_counted or re.search(r"(?:^|and |plus |with )an? (?:[A-Z]\w+|\w+$)", said)
    is_numbered = where in (*_ABOVE, Where.SIGNATURE) and re.search(r"\w .*N$", said)
    is_numbered = is_numbered or re.fullmatch(r"Name N", said)
    is_counted = is_counted or re.search(rf"\bN\b.*{_POINTER}|^N ;", said)
    if is_counted and (not is_numbered or re.search(r"LISTED|x N", said)):
        return "it counts something that was not read"
    is_addressed = GREETING.match(said) and "," not in said.rstrip(" ,")
    is_named = is_named and (is_of_the_list or not GREETING.match(said))
    if re.search("LISTED|SLIP|FOREIGN", said) and not (is_named or is_addressed):
        return "it names something that was not read"
    if where is Where.AFTER and re.fullmatch(r"(?:Name ){1,2}(?:class )?(?:PART|COST)", said):
        return "it may be a ship that was not read"
    is_priced = re.search(r"COST (?:pts?|points?|\))|^COST|[-:] COST$", said)
    is_harmless = where is Where.BESIDE or "faction" in said or is_of_the_list
    if is_priced and "Name" in said and not is_harmless:
        return "it gives a cost for something that was not read"
    return None


def _number(word: Word) -> int | None:
    if word.kind:
        return None
    return int(word.text[:9]) if word.text.isdecimal() else NUMBER_WORDS.get(fold(word.text))
