"""Readable names for word clusters, which a word list stores as one letter each."""

from collections.abc import Iterable
from itertools import islice

# Cluster n is the letter FIRST_CLUSTER_LETTER + n, so that a view such as char2 can select one
# of several clusterings.
FIRST_CLUSTER_LETTER = 0x4E00
_CLUSTER_LETTERS = frozenset(map(chr, range(FIRST_CLUSTER_LETTER, FIRST_CLUSTER_LETTER + 1000)))
_SAMPLE_SIZE = 3


def are_cluster_letters(classes: Iterable[str]) -> bool:
    """Return whether a word list's classes are cluster letters, which count up from the first."""
    letters = set("".join(classes))
    return chr(FIRST_CLUSTER_LETTER) in letters and letters <= _CLUSTER_LETTERS


def format_cluster(letters: str, members: Iterable[str]) -> str:
    """Spell a cluster as its number and its first few ``members``, as in ``#17(cat,dog,owl)``."""
    numbers = "-".join(str(ord(letter) - FIRST_CLUSTER_LETTER) for letter in letters)
    samples = ",".join(islice(members, _SAMPLE_SIZE))
    return f"#{numbers}({samples})" if samples else f"#{numbers}"
