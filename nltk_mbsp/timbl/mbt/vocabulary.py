"""What MBT knows of words: their tags and ambitags, and which are frequent."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

THRESHOLD = 5
FREQUENT_WORDS = 100
RARE_COUNT = 5


@dataclass(frozen=True)
class TagCounts:
    """Both dicts have their words in order of falling frequency, then of spelling."""

    totals: dict[str, int]
    tags: dict[str, dict[str, int]]

    @classmethod
    def of(cls, words: Sequence[str], tags: Sequence[str], counts: Sequence[int]) -> "TagCounts":
        totals: dict[str, int] = {}
        by_word: dict[str, dict[str, int]] = {}
        for word, tag, count in zip(words, tags, counts):
            if (seen := by_word.get(word)) is None:
                by_word[word], totals[word] = {tag: count}, count
            else:
                seen[tag] = seen.get(tag, 0) + count
                totals[word] += count
        order = sorted(sorted(totals), key=totals.__getitem__, reverse=True)
        return cls({w: totals[w] for w in order}, {w: by_word[w] for w in order})

    def ambitags(self, threshold: float) -> dict[str, str]:
        """Each word's tags that make up ``threshold`` percent of it, most frequent first."""
        return {
            word: _ambitag(tags, threshold) if len(tags) > 1 else next(iter(tags))
            for word, tags in self.tags.items()
        }

    def lines(self) -> Iterator[str]:
        """Those of the lexicon file."""
        for word, tags in self.tags.items():
            line = f"{self.totals[word]} {word} "
            for tag in sorted(tags):
                line += f"{tag}:{tags[tag]} "
            yield line

    def frequent(self, count: int) -> list[str]:
        return list(self.totals)[:count]

    def rare(self, most: int) -> list[str]:
        """The words seen at most that often. 0 means every word."""
        return [word for word, total in self.totals.items() if total <= most or not most]


def _ambitag(tags: dict[str, int], threshold: float) -> str:
    ranked = sorted(sorted(tags), key=tags.__getitem__, reverse=True)
    least = threshold * sum(tags.values())
    return ";".join([tag for tag in ranked if 100 * tags[tag] >= least]) or ranked[0]


@dataclass(frozen=True)
class Vocabulary:
    """With no ``frequent`` words, every word stands for itself.

    A ``bytewise`` vocabulary is the real Mbtg's: it reads a word as bytes of ``byte_encoding``, in
    which only A to Z are capitals and only 0 to 9 digits. A ``normalized`` one has words in NFC.
    """

    ambitags: Mapping[str, str]
    frequent: frozenset[str]
    bytewise: bool = False
    normalized: bool = False
    byte_encoding: str = "utf-8"

    def normalize(self, text: str) -> str:
        """Return ``text`` in the Unicode normal form of this vocabulary."""
        return normalize_text(text) if self.normalized else text


def normalize_text(text: str) -> str:
    return unicodedata.normalize("NFC", text)
