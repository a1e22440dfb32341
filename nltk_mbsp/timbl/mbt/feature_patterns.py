"""MBT's feature patterns, such as ``ddfa``, as feature templates.

>>> pattern_features("dwFaps")
['first1[0]', 'word[-1]', 'label[-1]', 'ambitag[1]', 'last1[0]']
"""

import re

KNOWN_PATTERN = "ddfa"
UNKNOWN_PATTERN = "dFapsss"
BOUNDARY = "=="

_LONGEST = 100
_MARKS = {"h": "hyphen", "c": "capital", "n": "number"}


def pattern_features(pattern: str) -> list[str]:
    """The templates, in the order of MBT's instance files."""
    if not isinstance(pattern, str):
        raise TypeError(f"a pattern is a string such as {KNOWN_PATTERN!r}, not {pattern!r:.80}")
    if len(pattern) > _LONGEST:
        raise _refused(pattern, f"has more than {_LONGEST} letters")
    if strange := re.search("[^dawfFWpshcn]", pattern):
        raise _refused(pattern, f"has the letter {strange[0]!r}; use d a w f F W p s h c n")
    shape = re.fullmatch("([^fFW]*)([fFW])([^fF]*)", pattern)
    if shape is None:
        raise _refused(pattern, "needs one focus: f or F, with any W after it")
    left, focus, right = shape.groups()
    if "d" in right:
        raise _refused(pattern, "has d after the focus, where no tag is given yet; use a")
    words = [*range(-left.count("w"), 0), *[0][: "W" in pattern], *range(1, right.count("w") + 1)]
    tags = ["label" if letter == "d" else "ambitag" for letter in left if letter in "da"]
    features = [
        *(f"first{place}[0]" for place in range(1, pattern.count("p") + 1)),
        *(f"word[{offset}]" for offset in words),
        *(f"{name}[{offset}]" for offset, name in enumerate(tags, -len(tags))),
        *["ambitag[0]"][: focus == "f"],
        *(f"ambitag[{offset}]" for offset in range(1, right.count("a") + 1)),
        *(f"last{place}[0]" for place in range(pattern.count("s"), 0, -1)),
        *(f"{name}[0]" for letter, name in _MARKS.items() if letter in pattern),
    ]
    if not features:
        raise _refused(pattern, "gives no feature")
    return features


def _refused(pattern: str, problem: str) -> ValueError:
    return ValueError(f"the pattern {pattern!r:.60} {problem}")
