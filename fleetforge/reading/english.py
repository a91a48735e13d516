"""The English by which talk is judged. Capitals such as LISTED stand for what `talk.py` says."""

import re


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
HARMLESS = _either(
    r"\S{1,60}@\S+|\bwww\.\S+",
    r"\d+[/.:-]\d+[/.:-]\d+|\b\d\d?/\d\d?\b|\b(?:19|20)[1-9]\d\b",  # 12/12/2026
    rf"\b\d+(?:st|nd|rd|th|\.)?(?: of)? {_MONTH}|{_MONTH} \d+",
    r"\b\d+ ?(?:[ap]\.?m|o'clock|ish|h\d*)\b|\b\d\d?[:.]\d\d\b",
    r"\+?\(?\d[\d ()./-]{7,}\d|\b\d{5,}\b|#\d+",  # A telephone number, a reference.
    r"\b\d+(?:st|nd|rd|th) (?:out )?of \d+|\b\d+[hdw]\b",  # A placing; a post's age.
    r"\b(?:age|ticket|year|seen by|id|ref|member(?:ship)?|booking|seat|rank)\W{1,3}\d+\b(?! ?x)",
    r"^(?:models|ships)\W+(?:[7-9]|\d\d)$",  # More than a squadron holds, so the whole fleet's.
    r"\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6} \d\d? ?- ?\d\d?\b",
    r"[£$€] ?[\d.,]+|[\d.,]+ ?[%€]",
    rf"(?:{_NUMBERED}\.? ?#?|\bv)\d+(?:\.\d+)?(?: of \d+)?(?! ?x| \w\w\w+s\b)\b|\b\d\.\d\b",
    r"\b[346] ?x ?[346](?=(?: or \dx\d)? (?:table|mat|board))",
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
    "feedback appreciated merci danke gruss gruß grüße cordialement saludos"
)
FAREWELL = re.compile(rf"(?:\w+ ){{0,2}}{_FAREWELLS}", re.I)
OF_TALK = re.compile(
    _any(
        "i me my we you your it is are was were be am have has had will would can could should do "
        "this that these they there here to for but if so not at from please hope sorry thanks all"
    ),
    re.I,
)
OF_THE_SENDER = re.compile(_any("i me my we you will hope sorry here"), re.I)
A_TOTAL = re.compile(r"\b(?:[5-9]\d\d|1\d{3})(?!\d)")  # More than a squadron costs.
OF_THE_LIST = _any(
    "lists? fleets? army roster games? mfv max limit event entry tournament open total left "
    "remaining spare unspent difference allowed budget balance"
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
COUNTING = f"{MANY}|{_any('double another second third')}"
TAKING = _any(
    "ally allying allies bring bringing take taking field fielding include including run running "
    "use using taken"
)
# These alter a list with little else said; those of CHANGING, only beside something of the list.
ALTERING = _any(
    "add drop remove swap switch replace instead correction typo edit forgot actually ignore "
    "scratch delete minus except alternatively alternative backup reserves? sideboard optional "
    "or not without maybe either own wishlist spares double lose"
)
CHANGING = _any(
    "add adding also plus too as_well drop dropping remove removing swap swapping switch replace "
    "replacing change changing make should instead rather actually correction typo mistake meant "
    "edit forgot forgotten forget missed missing extra more fewer less minus only except either "
    "alternative alternatively backup reserve reserves sideboard optional maybe might ignore "
    "scratch scrap delete cancel cut lose ditch\\w* leave bin bench\\w* "
    "stay\\w*_home give gets? put "
    "move bump increase reduce "
    "at_home maximum maxed full_strength minimum upgrade downgrade amend update out off up_to "
    "down_to becomes now wrong oops needs? spares want duplicated matching trade strike "
    "full_(?:size|PART) something_else since_lost to_be_confirmed tbc"
)
_ONE = "(?:one|same|single|mixed|N)_PART"
SHARING = _any(f"{_ONE}_(?:as|with|together) (?:are|form|as|in)_(?:the_|a_|all_|each_)?{_ONE}")
CHANGED = _any(
    "added dropped removed swapped switched replaced changed cut ditched gave moved upgraded "
    "updated corrected amended fixed traded left sold shelved"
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
    *(CHANGING, CHANGED, NEGATION, COUNTING, TAKING, ALTERING, OF_THE_LIST, COMMANDS),
    *(GREETING.pattern, _any("subject the and for with pts points withdraw same ditto i'm rest")),
)
SOME = r"(?:(?:the|my|a|an|both|all|N|of|in|old|usual|second|any|faction) )*"

_PAINTED = _any(r"(?:un)?paint\w* based primed undercoated assembled glued varnished prox\w+")
# Above a list, a sentence that names no card and holds none of these only introduces it.
BEYOND_A_PREFACE = "|".join(
    [
        r"LISTED|SLIP|(?:N|an?|the) Name|\bN\b(?! (?:\w+ )?PART)|N PART PART|\b(?:is|are) wrong",
        rf"(?:{NEGATION})(?: \w+){{0,4}} PART",
        r"PART(?: \w+){0,2} (?:not|\w+n't|should|needs?|gets?)\b",
        *(POINTER, MANY, CHANGED, COMMANDS, _any("double another")),
        re.sub(r"\|(?:only|now|needs\?|might|should|gets\?|wrong)(?=\|)", "", CHANGING),
    ]
)
_NO_NOUN = _any(
    "x of more extra less fewer not instead rather in for and or to please now then each too as "
    "is are will should with on but so sorry thanks actually times strong it i"
)
# What a sentence may say without bearing on the list. Each is cut out of its outline.
IDLE = _either(
    # the LISTED are not painted yet; N of the LISTED is a proxy
    rf"(?:N of )?(?:{NEGATION}|only|might|needs?|now)? ?"
    rf"(?:(?:be|been|yet|fully|all|quite|a|still|being|to) )*{_PAINTED}",
    r"(?<!only )(?<!just )\b(?:N|both) of (?:the|my|them)\b(?=.*\b(?:paint|prox|borrow|conver))",
    r"\bwhether .* or not\b|\b(?:always|usually|often) forget",
    r"(?:N of )?(?:the|my) (?:LISTED|PART) is (?:a conversion|missing its \w+)",
    # if anything needs to change
    r"\bif (?:any\w*|there|i|i've|it|you|that|some\w+)\b(?:(?!LISTED|N\b|,).)*$",
    _any(
        "not_sure no_idea can't_wait cannot_wait no_worries no_changes? not_changed don't_know "
        r"make_it_(?:to|on|by|for|in) turns?_out (?:try|tried|trying)(?:_\w+){0,2}_out "
        r"thanks_again "
        r"see_you_again too_(?:few|many|much|\w+y) (?:more|less)_than N_of_us "
        "one_more_(?:thing|question) point_(?:it|them)_out "
        "N_times give_(?:\\w+_)?a_lift N_spare_(?![A-Z])\\w+ "
        "(?:tell_me|let_me_know|shout)_if_not my_(?:son|daughter)_Name_\\(_N "
        "(?:like|love)_the_PART (?:room|space)_for_N_more(?!_[A-Z]) "
        "no_PART_(?:on_anything|anywhere|at_all) "
        "never_(?:used|played|run) (?:don't|do_not)_(?:own|have)_(?:any_)?(?:more|other|else) "
        "(?:first|second|third)_(?:time|event|tournament|game|attempt|try|go|post|list) "
        "should_(?:all_)?be_(?:done|fine|ok|okay|legal|ready|fun|good|right|interesting)"
    ),
    # at N; N exams
    r"\b(?:at|by|until|till|before|after|around|from|aged?) N\b(?! (?:x|[A-Z]))",
    rf"\b(?:N|both|another) (?!{_NO_NOUN})[a-z]+\b(?! (?:LISTED|UNLISTED|FOREIGN|PART|SLIP))",
)
_LEAVING = _any(
    "dropped ditched cut removed swapped(?:_out)? replaced sold left shelved traded no without "
    "instead_of rather_than (?:room|points)_for against facing face meet fit afford "
    "bother(?:ed|ing)?_with"
)
# dropped the UNLISTED; the UNLISTED stays at home
LEFT_OUT = _either(
    rf"(?:(?:{NEGATION} (?:to )?)?{_LEAVING}|{NEGATION} (?:be )?{TAKING}) "
    rf"{SOME}(?:UNLISTED|FOREIGN|ABSENT)\b",
    r"\b(?:UNLISTED|FOREIGN) (?:\w+ ){0,2}(?:at home|in the post"
    rf"|{NEGATION} (?:be )?(?:ready|coming|make|fit|arrive\w*|painted|finished))",
)
_ORDERS = _any("add adding also plus drop dropping remove swap replace make minus without forgot")
# plus a UNLISTED; drop the LISTED; the LISTED should be N; make that N
AMENDMENT = _either(
    rf"(?:{_ORDERS}|\+|\b(?:and|with|takes?|taking) (?:an?|N)) {SOME}(?:x )?(?:UN)?LISTED",
    r"LISTED (?:should be|are now|is now|to) N|\bmake (?:that|it|them) N",
    r"\b(?:add|drop|remove|swap|replace) (?:an?|the) Name",
)
# oh and the ABSENT; a couple of ABSENT; and a behemoth; drop the last one
AFTERTHOUGHT = _either(
    rf"^(?:oh )?(?:, )?(?:and|plus) (?:{SOME}ABSENT|an? \w+)\W*$",
    r"\b(?:couple|pair|few|N|one) of ABSENT|\bfew ABSENT",
    r"^N (?:, )?sorry\W*$|^(?:that'?s|it'?s) N(?: i think)?\W*$",
    r"\b(?:drop|remove|lose|scratch|bin|cut|double) the (?:last|first|top|bottom) (?:one|PART)\b",
    r"\b(?:want|would like|'d like) the LISTED (?:to have|moved)",
    r"^(?:an?|my|the) \w+ (?:too|as well)\W*$",
    r"^(?:Name ){1,2}(?:ABSENT|class)$|^(?:ABSENT|allies) : (?:Name ?)+$|\bbut with an? ABSENT",
    r"\b(?:rest|remaining)\b.* (?:on|in) (?:ABSENT|PART|UNLISTED)|(?:ABSENT|PART) as last\b",
    r"\bN of the last\b|\b(?:strike|knock off) the (?:last|first)|\badmiral\b.* the ABSENT",
)
FITTED = (
    r"(\w+) on (?:the |all |my )*(?:PART|LISTED|everything|big one)"
    r"|(?:PART|LISTED) (?:all )?ha(?:ve|s) (\w+)"
)
# do ABSENT count towards the minimum ?
RULES_QUESTION = re.compile(r"(?:do|does|are|is|can)\b(?!.*(?:LISTED|SLIP|\b(?:N|i|my|you)\b)).*\?")
WITHDRAWAL = _either(
    _any(
        r"withdraw\w* (?:drop|pull)(?:ping|ing)?_out cancel_my count_me_out take_me_off ditto "
        "change_of_plan (?:don't|do_not)_use_(?:this|it|that) "
        "send_(?:you_)?(?:a_new|another|the_real) "
        "wrong_(?:file|attachment|list) same_again i'm_out(?!_of) remove_me my_name_off bail "
        "to_cancel out_of_date (?:that's|is)_the_old_list use_the_(?:second|other)_(?:tab|sheet) "
        "(?:list|rest|more|ABSENT|PART)_to_follow for_the_rest"
    ),
    r"\b(?:can't|cannot|won't|not|no longer|unable)(?: be able| going)?(?: to| be)? "
    r"(?:make it|come|coming|attend\w*|play(?:ing)?)\b(?! (?:until|till|before|by|to the|for))",
    r"\b(?:ignore|disregard|scratch|scrap) (?:that|this|the (?:above|attach\w+|list above))\b"
    r"(?! (?:if|N))",
)
# Above a quoted list, any of these may take it back.
TAKES_BACK = _either(
    NEGATION, _any(r"cancel\w* remove ignore disregard wrong out withdraw\w* switch\w*"), flags=re.I
)
# N PART , N PART; number of PART : N
SUMMARY = _either(
    r"(?=.*(?:N PART.*N |total|COST))"
    r"(?:N (?:PART|activations|drops)|COST|pts|points|total|in|all|and|of|\W)+",
    r"(?:Name of|total) (?:PART|activations) : N",
)
