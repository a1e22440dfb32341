"""Dates, times, money and percentages, found by patterns over tokens.

Each token becomes one letter, for its class, and the patterns are regular expressions over those
letters. Every repetition is bounded, so the time is linear.
"""

import re
from itertools import repeat

from nltk_mbsp.utils.parallel import spans_of

_MONTHS = "January February March April May June July August September October November December"
_SHORT_MONTHS = "Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_WORDS = {
    "M": f"{_MONTHS} {_MONTHS.upper()} {_MONTHS.lower()} {_SHORT_MONTHS} "
    + " ".join(f"{month}." for month in _SHORT_MONTHS.split()),
    "W": f"{_DAYS} {_DAYS.lower()} {_DAYS.upper()}",
    "R": "yesterday today tomorrow",
    "L": "last next this",
    "U": "week weekend month quarter year decade century",
    "V": "days weeks months years decades centuries day",
    "A": "ago",
    "w": "one two three four five six seven eight nine ten eleven twelve",
    "n": "thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty "
    "sixty seventy eighty ninety",
    "B": "hundred thousand million billion trillion bn mln",
    "$": "$ US$ C$ A$ HK$ NZ$ S$ ₹ ₩ ₽",
    "I": "USD EUR GBP JPY CHF CAD AUD CNY INR",
    "C": "dollar dollars cent cents euro euros yen yuan franc francs peso pesos rupee rupees "
    "ruble rubles pence bucks sterling",
    "%": "% percent pct",
    "p": "per",
    "P": "a.m. p.m. a.m p.m pm A.M. P.M. AM PM o'clock",
    "a": "am",
    "N": "noon midnight tonight",
    "Z": "GMT UTC EST EDT CST CDT MST MDT PST PDT CET BST",
    "i": "in since until by from during before after till through between early late",
    "o": "of",
    ",": ",",
}
_CLASSES = {
    form: letter
    for letter, words in _WORDS.items()
    for word in words.split()
    for form in (word, word.capitalize() if word.islower() else word)
}
# These are also words or first names, so they are months only beside a number or after "in".
_CLASSES |= dict.fromkeys(["May", "MAY", "March", "April", "June", "August", "Jan", "Mar"], "m")
_CLASSES |= {"cent": "c", "may": "x", "march": "x", "august": "x"}

# "in May Street" and "by 2000 soldiers" are no dates.
_BY_TAG = {"NNP": "X", "NNS": "s"}

# h: an hour or a day; d: a day; y: a year; O: an ordinal; D, T, Q: a whole date or time; n: any
# other number; k: a number such as 5m; G, E: a whole percentage or sum.
_DIGITS = re.compile(
    r"(?P<h>0?[1-9]|1[0-2])|(?P<d>1[3-9]|2\d|3[01])|(?P<y>1[5-9]\d\d|20\d\d)"
    r"|(?P<O>[0-3]?\d(?:st|nd|rd|th))"
    r"|(?P<D>\d{4}-[01]\d-[0-3]\d|(?:1[5-9]|20)\d0'?s"
    r"|[0-3]?\d(?P<mark>[/-])[0-3]?\d(?P=mark)(?:\d\d){1,2}|[0-3]?\d\.[01]?\d\.\d{4})"
    r"|(?P<T>[0-2]?\d(?::[0-5]\d){1,2})|(?P<Q>[01]?\d(?:[:.][0-5]\d)?(?i:[ap]\.?m\.?))"
    r"|(?P<n>[-+]?[\d.][\d,./-]{0,30}(?<=\d))|(?P<k>\d[\d,.]{0,30}(?i:k|m|b|bn|mm))"
    r"|(?P<G>[-+]?\d[\d,.]{0,30}%)|(?P<E>[$£€¥]\d[\d,.]{0,30}(?i:k|m|bn)?)"
)
_NUMBER = "[hdynw][hdynwB]{0,5}"
_PATTERNS = re.compile(
    f"(?P<MONEY>[$I](?:[hdynwk]B{{0,2}})|EB?|{_NUMBER}[CcI]|k[CI]|[hdyn]\\$(?![hdynk]))"
    f"|(?P<PERCENT>{_NUMBER}(?:%|pc)|G)"
    "|(?P<TIME>(?:[hwT]P|[hT]a|[TQ])Z?|N)"
    "|(?P<DATE>(?:W,?)?(?:[Mm][hdO](?![%B])(?:,?y)?|[hdO]o?[Mm](?:,?y)?|D)|[Mm][,o]?y|L[MmWU]"
    f"|{_NUMBER}[UV]A|[MWR]|(?<=i)m(?!X)|(?<=i)y(?![sB]))"
)


def add_patterns(labels: list[str], forms: list[str], tags: list[str], ends: list[int]) -> None:
    """Write IOB2 labels for what the patterns find, unless that is a name or cuts through one."""
    letters = list(map(_CLASSES.get, forms, repeat("x")))
    for i, (form, tag) in enumerate(zip(forms, tags)):
        if letters[i] == "x":
            if form[:1].isalpha():
                letters[i] = _BY_TAG.get(tag, "x")
            elif match := _DIGITS.fullmatch(form):
                letters[i] = str(match.lastgroup)
    text = "".join(letters)
    for first, last in spans_of(ends):
        for match in _PATTERNS.finditer(text[first:last]):
            start, stop = first + match.start(), first + match.end()
            cuts_name = any(label[0] == "I" for label in [labels[start], *labels[stop : stop + 1]])
            # A name that is only a part of the match, as in "USD 100", is a mistake.
            if "O" in labels[start:stop] and not cuts_name:
                labels[start:stop] = [f"I-{match.lastgroup}"] * (stop - start)
                labels[start] = f"B-{match.lastgroup}"
